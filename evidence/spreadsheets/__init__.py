"""Records as rows of a spreadsheet, in both directions."""

from evidence.spreadsheets.export import csv_lines

__all__ = ["csv_lines"]
