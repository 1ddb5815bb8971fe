"""The one table reader: CSV, TSV and workbooks, as people really save them.

    TITLES = Layout(required=["Code", "Job Title"], aliases={"Alternate Title": "Job Title"})
    for row in read_table(InputFile.from_path(path), TITLES).rows:
        print(row.number, row["Job Title"])

The header is found by its names, which settles the separator, the sheet and how many title rows to pass over.
Every cell comes back as trimmed text.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property, partial, reduce
from itertools import islice

from django.core.exceptions import ValidationError
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from common.imports.files import InputFile, check_size

HEADER_DEPTH = 30
CELL_LIMIT = 5_000_000
_SEPARATORS = "\t,;|"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb'[<:]c r="([A-Z]{1,3})([0-9]{1,9})"[^<>/]*>')
_TOTALS = re.compile(r"(grand)?totals?\d*")
_DATE_LIKE = re.compile(r"[^\W\d]{3,4}\.?[- ]\d{2,4}|\d{1,2}[-. ]+[^\W\d]{3,4}|\d+([-/.])\d+\1\d+( [\d:]+)?|\d{5,7}")

Grid = list[list[str]]


class NoHeaderError(ValidationError):
    """The file is not any of the kinds of table asked for."""


def is_workbook(file: InputFile) -> bool:
    return file.is_zip or file.data.startswith(_OLD_EXCEL)


def looks_like_a_date(cell: str) -> bool:
    """Spreadsheets turn the code 11-2011, or the month 2011-11, into Nov-11, 01/11/2011 or 40848."""
    return bool(_DATE_LIKE.fullmatch(cell))


def fold(name: str) -> str:
    """A name without what varies in the typing: `Event date`, `event_date` and `EVENT-DATE ` are one."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold())


@dataclass(frozen=True, eq=False)
class Layout:
    """The columns of one kind of table. `aliases` maps other headings to them."""

    required: Sequence[str]
    optional: Sequence[str] = ()
    aliases: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def _columns(self) -> dict[str, str]:
        names = {name: name for name in (*self.required, *self.optional)}
        return {fold(heading): column for heading, column in {**self.aliases, **names}.items()}

    def column(self, heading: str) -> str | None:
        return self._columns.get(fold(heading))


class DateCell(str):
    """A workbook's date, as ISO text. The spreadsheet may have made it out of something else that was typed."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Row:
    """`number` is the one that a spreadsheet shows beside the row."""

    number: int
    cells: list[str]
    positions: Mapping[str, int]

    def __getitem__(self, column: str) -> str:
        """Empty where the file lacks the column."""
        position = self.positions.get(column)
        return "" if position is None or position >= len(self.cells) else self.cells[position]

    def place(self, column: str = "") -> str:
        return f"Row {self.number}, column {column}" if column else f"Row {self.number}"


@dataclass(frozen=True)
class Table:
    layout: Layout
    headings: list[str]
    rows: list[Row]

    @property
    def unknown_headings(self) -> list[str]:
        return [heading for heading in self.headings if heading and not self.layout.column(heading)]


@dataclass(frozen=True)
class _Header:
    """A row that may be the header, under one layout and one way of reading the file."""

    layout: Layout
    number: int
    headings: list[str]
    read_all: Callable[[], Grid]

    @cached_property
    def positions(self) -> dict[str, int]:
        return {column: at for at, heading in enumerate(self.headings) if (column := self.layout.column(heading))}

    @property
    def missing(self) -> list[str]:
        return [column for column in self.layout.required if column not in self.positions]


def read_table(file: InputFile, *layouts: Layout) -> Table:
    """The file's rows, under whichever of the layouts its header fits best."""
    header = _find_header(file, layouts)
    for at, heading in enumerate(header.headings):
        if (column := header.layout.column(heading)) and header.positions[column] != at:
            raise ValidationError(f"{file.name} has two columns for “{column}”. Remove one.")

    rows = []
    for number, cells in islice(enumerate(header.read_all(), 1), header.number, None):
        # The header recurs where two exports were pasted together, and a table copied from a chat ends in a fence.
        if not any(cells) or cells in (header.headings, ["```"]):
            continue
        if any(cells[len(header.headings) :]):
            raise ValidationError(
                f"Row {number} of {file.name} has more cells than the header. Put quotes around text that holds the "
                "separator."
            )
        if "\0" in "".join(cells):
            raise ValidationError(f"Row {number} of {file.name} holds a NUL character. Remove it.")
        rows.append(Row(number, cells, header.positions))
    if rows and _TOTALS.fullmatch(fold("".join(rows[-1].cells))):
        rows.pop()
    return Table(header.layout, header.headings, rows)


def _find_header(file: InputFile, layouts: Sequence[Layout]) -> _Header:
    readings = _sheets(file) if is_workbook(file) else _separations(file)
    candidates = [
        _Header(layout, number, cells, read_all)
        for top, read_all in readings
        for number, cells in enumerate(top, 1)
        for layout in layouts
        if any(cells)
    ]
    if not candidates:
        raise ValidationError(f"{file.name} is empty.")
    best = max(candidates, key=lambda each: (not each.missing, len(each.positions), len(each.headings)))
    if not best.missing:
        return best
    if best.positions:
        raise NoHeaderError(f"The header of {file.name}, on row {best.number}, lacks {_listed(best.missing)}.")
    wanted = "; or ".join(_listed(layout.required) for layout in layouts)
    raise NoHeaderError(f"{file.name} has no header in its first {HEADER_DEPTH} rows. It needs one with {wanted}.")


def _listed(columns: Iterable[str]) -> str:
    return ", ".join(f"“{column}”" for column in columns)


def _separations(file: InputFile) -> Iterator[tuple[Grid, Callable[[], Grid]]]:
    """For each separator, the first rows and a way to read them all."""
    text = unicodedata.normalize("NFC", file.text())
    _check_cells(file, max(map(text.count, _SEPARATORS)) + max(map(text.count, "\r\n")))
    for separator in _SEPARATORS:
        top: Grid = []
        with suppress(csv.Error):
            top.extend(islice(_split(text, separator), HEADER_DEPTH))
        yield top, partial(_split_all, file.name, text, separator)


def _split(text: str, separator: str, *, strict: bool = False, quote: str | None = '"') -> Iterator[list[str]]:
    lines = io.StringIO(text, newline=None)
    for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict, quotechar=quote):
        yield [cell.strip() for cell in cells]


def _split_all(name: str, text: str, separator: str) -> Grid:
    grid: Grid = []
    try:
        grid.extend(_split(text, separator, strict=True))
    except csv.Error:
        # Tab-separated text often has no quoting, O*NET's included. If so, each line is a whole row.
        with suppress(csv.Error):
            plain = list(_split(text, separator, quote=None))
            if separator == "\t" and len({len(cells) for cells in plain if any(cells)}) == 1:
                return plain
        raise ValidationError(
            f"Row {len(grid) + 1} of {name} has a quotation mark that is not closed at the end of its cell, or a cell "
            f"of over {csv.field_size_limit():,} characters."
        ) from None
    return grid


def _sheets(file: InputFile) -> Iterator[tuple[Grid, Callable[[], Grid]]]:
    """For each visible sheet, the first rows and a way to read them all."""
    if file.is_zip:
        _check_unpacked(file)
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(file.data))
        for each in workbook.sheets_metadata:
            if each.visible == SheetVisibleEnum.Visible:
                values = workbook.get_sheet_by_name(each.name).to_python(skip_empty_area=False)
                yield _as_text(values[:HEADER_DEPTH]), partial(_as_text, values)
    except CalamineError:
        raise ValidationError(f"{file.name} is not a workbook, or is damaged or locked with a password.") from None


def _check_unpacked(file: InputFile) -> None:
    members = file.members()
    check_size(f"Unpacked, {file.name}", sum(members.values()))
    # A sheet is loaded as a full rectangle, so one far-off cell in a tiny file could take gigabytes.
    for path in members:
        if "worksheets/" in path and path.endswith(".xml"):
            letters, height = b"A", 0
            for cell in _FILLED_CELL.finditer(file.member(path).data):
                if (len(cell[1]), cell[1]) > (len(letters), letters):
                    letters = cell[1]
                height = max(height, int(cell[2]))
            width = reduce(lambda number, letter: number * 26 + letter - ord("A") + 1, letters, 0)
            _check_cells(file, width * height)


def _check_cells(file: InputFile, cells: int) -> None:
    if cells > CELL_LIMIT:
        raise ValidationError(f"{file.name} spans more than the limit of {CELL_LIMIT:,} cells.")


def _as_text(rows: Sequence[Sequence[object]]) -> Grid:
    return [[_cell_text(value) for value in row] for row in rows]


def _cell_text(value: object) -> str:
    match value:
        case str():
            return unicodedata.normalize("NFC", value).strip()
        # A workbook holds every number as a float, years and ids included.
        case float() if value.is_integer():
            return str(int(value))
        case date():
            return DateCell(value)
        case _:
            return str(value)
