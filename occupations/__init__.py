"""Occupations, their tasks, titles and codes, and the figures published about them."""
