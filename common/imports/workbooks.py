"""A workbook's sheets as text, and the checks that keep a small file from taking gigabytes."""

import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import reduce
from xml.etree import ElementTree

from django.core.exceptions import ValidationError
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from common.imports.files import InputFile, check_size
from common.imports.grids import DateCell, DecimalCell, Rows, check_cells

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb'[<:]c (?:[^<>/]*? )?r="([A-Z]{1,3})([0-9]{1,9})"[^<>/]*>')
_VALUE = re.compile(rb"[<:]v[\s>]")


@dataclass(frozen=True)
class Sheet:
    name: str
    # None if the sheet is hidden.
    values: CalamineSheet | None

    def rows(self) -> Rows:
        """From the sheet's first row and column, though they may be empty."""
        if self.values and self.values.start:
            margin = [""] * self.values.start[1]
            yield from ([*margin, *map(_cell_text, row)] for row in self.values.iter_rows())


def is_workbook(file: InputFile) -> bool:
    return file.is_zip or file.data.startswith(_OLD_EXCEL)


def sheets(file: InputFile) -> Iterator[Sheet]:
    if file.is_zip:
        _check_unpacked(file)
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(file.data))
        for each in workbook.sheets_metadata:
            visible = each.visible == SheetVisibleEnum.Visible
            yield Sheet(each.name, workbook.get_sheet_by_name(each.name) if visible else None)
    except CalamineError:
        raise _damaged(file) from None


def _check_unpacked(file: InputFile) -> None:
    members = file.members()
    size = sum(members.values())
    check_size(f"Unpacked, {file.name}", size, file.limits.unpacked)
    tables = [path for path in members if path.lower().endswith("sharedstrings.xml")]
    worksheets = [path for path in members if "worksheets/" in path and path.endswith(".xml")]
    values = cells = 0
    for path in worksheets:
        data = file.member(path).data
        cells += _area(file, data, before=cells)
        values += sum(1 for _ in _VALUE.finditer(data))
    lengths = [sum(map(len, text.itertext())) for path in tables for text in elements(file, path, "si")]
    # A text is stored once however many cells hold it, but each cell is loaded with a copy of its own.
    if size + values * max(lengths, default=0) > file.limits.unpacked:
        for length in (length for path in worksheets for length in _shared_lengths(file, path, lengths)):
            size += length
            check_size(f"With its repeated text written out, {file.name}", size, file.limits.unpacked)


def _area(file: InputFile, worksheet: bytes, before: int) -> int:
    """A sheet is loaded as a full rectangle, so one far-off cell in a tiny file could take gigabytes."""
    letters, width, height = b"A", 1, 0
    for cell in _FILLED_CELL.finditer(worksheet):
        if (len(cell[1]), cell[1]) > (len(letters), letters):
            letters, width = cell[1], column_number(cell[1])
        height = max(height, int(cell[2]))
        check_cells(file, before + width * height)
    return width * height


def column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: number * 26 + letter - ord("A") + 1, letters, 0)


def _shared_lengths(file: InputFile, path: str, lengths: Sequence[int]) -> Iterator[int]:
    for cell in elements(file, path, "c"):
        if cell.get("t") == "s" and lengths:
            place = cell.findtext("{*}v", "").strip()
            yield lengths[int(place) % len(lengths) if place.isdecimal() and len(place) < 10 else 0]


def elements(file: InputFile, path: str, *names: str) -> Iterator[ElementTree.Element]:
    """The elements of those names in one of a workbook's XML files, each emptied once it has been used."""
    try:
        for _, element in ElementTree.iterparse(io.BytesIO(file.member(path).data)):
            tag = element.tag.rpartition("}")[2]
            if tag in names:
                yield element
            if tag in names or tag == "row":
                element.clear()
    except (ElementTree.ParseError, LookupError, ValueError):
        raise _damaged(file) from None


def _damaged(file: InputFile) -> ValidationError:
    return ValidationError(f"{file.name} is not a workbook, or is damaged or locked with a password.")


def _cell_text(value: object) -> str:
    match value:
        case str():
            return unicodedata.normalize("NFC", value).strip()
        # A workbook holds every number as a float, years and ids included.
        case float():
            return str(int(value)) if value.is_integer() else DecimalCell(value)
        case date():
            return DateCell(value)
        case _:
            return str(value)
