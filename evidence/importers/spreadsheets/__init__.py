"""Records as rows of a spreadsheet, in both directions."""

from evidence.importers.spreadsheets.export import csv_lines
from evidence.importers.spreadsheets.loading import import_records, read_records
