"""Bringing work in from outside: reference files, spreadsheets, assessment files, the starter and source checks."""
