"""A workbook's sheets as text, and the checks that keep a small file from taking gigabytes."""

import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import reduce
from pathlib import PurePosixPath
from xml.etree import ElementTree

from django.core.exceptions import ValidationError
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from common.imports.files import InputFile, check_size

CELL_LIMIT = 5_000_000
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb'[<:]c r="([A-Z]{1,3})([0-9]{1,9})"[^<>/]*>')
_VALUE = re.compile(rb"[<:]v[\s>]")
_FIRST_CELL = re.compile(r"([A-Z]{1,3})([0-9]{1,9})")

Grid = list[list[str]]


class DateCell(str):
    """A workbook's date, as ISO text. The spreadsheet may have made it out of something else that was typed."""

    __slots__ = ()


class DecimalCell(str):
    """A workbook's number with a decimal point. It has lost any zeros that were typed at either end."""

    __slots__ = ()


@dataclass(frozen=True)
class Sheet:
    name: str
    visible: bool
    values: Sequence[Sequence[object]]

    def text(self, rows: int | None = None) -> Grid:
        return [[_cell_text(value) for value in row] for row in self.values[:rows]]


def is_workbook(file: InputFile) -> bool:
    return file.is_zip or file.data.startswith(_OLD_EXCEL)


def check_cells(file: InputFile, cells: int) -> None:
    if cells > CELL_LIMIT:
        raise ValidationError(f"{file.name} spans more than the limit of {CELL_LIMIT:,} cells.")


def sheets(file: InputFile) -> Iterator[Sheet]:
    """A hidden sheet comes with its name alone."""
    if file.is_zip:
        _check_unpacked(file)
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(file.data))
        for each in workbook.sheets_metadata:
            visible = each.visible == SheetVisibleEnum.Visible
            values = workbook.get_sheet_by_name(each.name).to_python(skip_empty_area=False) if visible else []
            yield Sheet(each.name, visible, values)
    except CalamineError:
        raise _damaged(file) from None


def hyperlinks(file: InputFile) -> dict[tuple[str, int], dict[int, str]]:
    """Where linked cells lead, by sheet and row number and then by column. calamine gives only what they show."""
    members = file.members() if file.is_zip else {}
    paths = {PurePosixPath(path).name: path for path in members}
    if "workbook.xml" not in paths:
        return {}

    def targets(name: str) -> dict[str, str]:
        found = _elements(file, paths[f"{name}.rels"], "Relationship") if f"{name}.rels" in paths else ()
        return {each.get("Id", ""): each.get("Target", "") for each in found}

    links: dict[tuple[str, int], dict[int, str]] = {}
    parts = targets("workbook.xml")
    for sheet in _elements(file, paths["workbook.xml"], "sheet"):
        name = PurePosixPath(parts.pop(_relationship(sheet), "")).name
        addresses = targets(name) if name in paths else {}
        for link in _elements(file, paths[name], "hyperlink") if addresses else ():
            if (cell := _FIRST_CELL.match(link.get("ref", ""))) and (address := addresses.get(_relationship(link))):
                anchor = f"#{link.get('location')}" if link.get("location") else ""
                row = links.setdefault((sheet.get("name", ""), int(cell[2])), {})
                row[_column_number(cell[1].encode()) - 1] = address + anchor
    return links


def _relationship(element: ElementTree.Element) -> str:
    return next((value for name, value in element.items() if name.endswith("}id")), "")


def _check_unpacked(file: InputFile) -> None:
    members = file.members()
    size = sum(members.values())
    check_size(f"Unpacked, {file.name}", size, file.unpacked_limit)
    tables = [path for path in members if path.lower().endswith("sharedstrings.xml")]
    lengths = [sum(map(len, text.itertext())) for path in tables for text in _elements(file, path, "si")]
    worksheets = [path for path in members if "worksheets/" in path and path.endswith(".xml")]
    values = 0
    for path in worksheets:
        data = file.member(path).data
        check_cells(file, _area(data))
        values += sum(1 for _ in _VALUE.finditer(data))
    # A text is stored once however many cells hold it, but each cell is loaded with a copy of its own.
    if size + values * max(lengths, default=0) > file.unpacked_limit:
        for length in (length for path in worksheets for length in _shared_lengths(file, path, lengths)):
            size += length
            check_size(f"With its repeated text written out, {file.name}", size, file.unpacked_limit)


def _area(worksheet: bytes) -> int:
    """A sheet is loaded as a full rectangle, so one far-off cell in a tiny file could take gigabytes."""
    letters, height = b"A", 0
    for cell in _FILLED_CELL.finditer(worksheet):
        if (len(cell[1]), cell[1]) > (len(letters), letters):
            letters = cell[1]
        height = max(height, int(cell[2]))
    return _column_number(letters) * height


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: number * 26 + letter - ord("A") + 1, letters, 0)


def _shared_lengths(file: InputFile, path: str, lengths: Sequence[int]) -> Iterator[int]:
    for cell in _elements(file, path, "c"):
        if cell.get("t") == "s" and lengths:
            place = cell.findtext("{*}v", "").strip()
            yield lengths[int(place) % len(lengths) if place.isdecimal() and len(place) < 10 else 0]


def _elements(file: InputFile, path: str, name: str) -> Iterator[ElementTree.Element]:
    """The elements of that name in one of a workbook's XML files, each emptied once it has been used."""
    try:
        for _, element in ElementTree.iterparse(io.BytesIO(file.member(path).data)):
            tag = element.tag.rpartition("}")[2]
            if tag == name:
                yield element
            if tag in (name, "row"):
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
