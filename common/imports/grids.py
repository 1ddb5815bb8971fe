"""What text and workbooks are both read into: rows of cells, as text."""

from collections.abc import Iterator

from django.core.exceptions import ValidationError

from common.imports.files import InputFile

CELL_LIMIT = 5_000_000
# As in Excel.
COLUMN_LIMIT = 16_384

Grid = list[list[str]]
Rows = Iterator[list[str]]


class DateCell(str):
    """A workbook's date, as ISO text. The spreadsheet may have made it out of something else that was typed."""

    __slots__ = ()


class DecimalCell(str):
    """A workbook's number with a decimal point. It has lost any zeros that were typed at either end."""

    __slots__ = ()


def was_a_year(cell: str) -> bool:
    """The numbers 1828 to 2192 fall in 1905 when their cell is formatted as a date."""
    return cell.startswith("1905" if isinstance(cell, DateCell) else "1905-")


def check_cells(file: InputFile, cells: int) -> None:
    if cells > CELL_LIMIT:
        raise ValidationError(f"{file.name} spans more than the limit of {CELL_LIMIT:,} cells.")
