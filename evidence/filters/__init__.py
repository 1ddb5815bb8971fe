"""Choosing records by the parameters of an address, alike for readers and for staff."""
