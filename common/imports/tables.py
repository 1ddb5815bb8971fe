"""The one table reader: CSV, TSV and workbooks, as people really save them.

    TITLES = Layout(required=["Code", "Job Title"], aliases={"Alternate Title": "Job Title"})
    for row in read_table(InputFile.from_path(path), TITLES).rows:
        print(row.number, row["Job Title"])

The header is found by its names, which settles the separator, the sheet and how many title rows to pass over.
Every cell comes back as trimmed text.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice

from django.core.exceptions import ValidationError

from common.imports import workbooks
from common.imports.cell_formats import SheetFormats, cell_formats
from common.imports.delimited import separations
from common.imports.files import InputFile
from common.imports.grids import Grid, Rows
from common.imports.workbooks import is_workbook

HEADER_DEPTH = 30
_TOTALS = re.compile(r"(grand)?totals?\d*")
_DATE_LIKE = re.compile(
    r"[^\W\d]{3,4}\.?[- ]\d{2,4}|\d{1,2}[-. ]+[^\W\d]{3,4}|\d+([-/.])\d+\1\d+( [\d:]+)?|\d{5,7}|\d{4}-(0[1-9]|1[0-2])"
)

# One way of reading a file: the sheet, its first rows (None if it is hidden) and a way to read them all.
_Parsing = tuple[str, Grid | None, Callable[[], Rows]]


class NoHeaderError(ValidationError):
    """The file is not any of the kinds of table asked for."""

    # The one column without which it is not, if it has all the others.
    lacking = ""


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


@dataclass(frozen=True, slots=True)
class Row:
    """`number` is the one that a spreadsheet shows beside the row."""

    number: int
    cells: list[str]
    positions: Mapping[str, int]
    # Named only where the rows come from more than one.
    sheet: str = ""
    links: Mapping[int, str] | None = None

    def __getitem__(self, column: str) -> str:
        """Empty where the file lacks the column."""
        position = self.positions.get(column)
        return "" if position is None or position >= len(self.cells) else self.cells[position]

    def link(self, column: str) -> str:
        """Where a workbook's cell leads when it is clicked."""
        return self.links.get(self.positions.get(column, -1), "") if self.links else ""

    def address(self, column: str) -> str:
        """The cell's link, unless it shows a whole address: a spreadsheet keeps the old link under retyped text."""
        cell = self[column]
        return cell if cell.lower().startswith(("http://", "https://")) else self.link(column) or cell

    def code(self, column: str) -> str:
        """The cell, unless it only holds the words of a link, such as “Full text”."""
        return "" if self.link(column) and not re.search("[0-9]", self[column]) else self[column]

    def place(self, column: str = "") -> str:
        row = f"Sheet “{self.sheet}”, row {self.number}" if self.sheet else f"Row {self.number}"
        return f"{row}, column {column}" if column else row


@dataclass(frozen=True)
class Table:
    layout: Layout
    headings: list[str]
    rows: list[Row]
    # From `read_every_sheet`: the place and fault of each row that could not be split into its columns.
    faults: Sequence[tuple[str, str]] = ()

    @property
    def unknown_headings(self) -> list[str]:
        return [heading for heading in self.headings if heading and not self.layout.column(heading)]


@dataclass(frozen=True)
class _Header:
    """A row that may be the header, under one layout and one way of reading the file."""

    layout: Layout
    number: int
    headings: list[str]
    read_all: Callable[[], Rows]
    sheet: str

    @cached_property
    def positions(self) -> dict[str, int]:
        return {column: at for at, heading in enumerate(self.headings) if (column := self.layout.column(heading))}

    @property
    def missing(self) -> list[str]:
        return [column for column in self.layout.required if column not in self.positions]


def read_table(file: InputFile, *layouts: Layout) -> Table:
    """The file's rows, under whichever of the layouts its header fits best."""
    header = _best_header(file, _headers(_parsings(file), layouts), layouts)
    rows = _rows(file, header)
    for row in rows:
        if fault := _fault(row, header):
            raise ValidationError(f"Row {row.number} of {file.name} {fault}")
    return Table(header.layout, header.headings, rows)


def read_every_sheet(file: InputFile, layout: Layout) -> Table:
    """For a file that somebody has filled in: the rows of each sheet with the header, and a note of any other.

    Faulty rows are left to the caller, which can then list them with the file's other errors.
    """
    parsings = list(_parsings(file))
    candidates = _headers(parsings, [layout])
    best = _best_header(file, candidates, [layout])
    # One heading alone may be a word on a sheet of instructions.
    fitting = [each for each in candidates if not each.missing and len(each.positions) >= min(2, len(best.positions))]
    by_sheet = {each.sheet: each for each in sorted(fitting, key=lambda each: (_fit(each), -each.number))}
    headers = [by_sheet[name] for name in dict.fromkeys(each.sheet for each in fitting)]
    for sheet, top, _ in parsings:
        if sheet not in by_sheet and (top is None or any(map(any, top))):
            cause = "it is hidden" if top is None else "it lacks the header"
            file.note(f"The sheet “{sheet}” is not read: {cause}.")

    read: list[tuple[_Header, list[Row]]] = []
    for header in headers:
        read.append((header, _rows(file, header, before=sum(len(found) for _, found in read))))
    formats, rows, faults = cell_formats(file), [], []
    for header, found in read:
        for at in (at for at, heading in enumerate(header.headings) if not heading):
            if cell := next((row.cells[at] for row in found if any(row.cells[at : at + 1])), ""):
                file.note(f"The column that begins “{cell[:40]}” is not read: it has no heading.")
        for row in found:
            row = _as_shown(replace(row, sheet=header.sheet if headers[1:] else ""), formats.get(header.sheet, {}))
            if fault := _fault(row, header) or _uncalculated(row, formats.get(header.sheet, {})):
                faults.append((row.place(), f"It {fault}"))
            else:
                rows.append(row)
    return Table(layout, list(dict.fromkeys(name for each in headers for name in each.headings)), rows, faults)


def _as_shown(row: Row, formats: SheetFormats) -> Row:
    if not (own := formats.get(row.number)):
        return row
    cells = [own[at].shown(cell) if at in own else cell for at, cell in enumerate(row.cells)]
    return replace(row, cells=cells, links={at: each.link for at, each in own.items()})


def _uncalculated(row: Row, formats: SheetFormats) -> str:
    own = formats.get(row.number, {})
    if column := next((name for name, at in row.positions.items() if at in own and own[at].is_uncalculated), None):
        return f"has a formula with no value under “{column}”. Open the workbook in a spreadsheet, and save it."
    return ""


def _rows(file: InputFile, header: _Header, before: int = 0) -> list[Row]:
    """`before` counts the rows of earlier sheets, towards the limit."""
    for at, heading in enumerate(header.headings):
        if (column := header.layout.column(heading)) and header.positions[column] != at:
            raise ValidationError(f"{file.name} has two columns for “{column}”. Remove one.")
    rows: list[Row] = []
    limit, passed_over = file.limits.entries, (header.headings, ["```"])
    for number, cells in islice(enumerate(header.read_all(), 1), header.number, None):
        # The header recurs where two exports were pasted together, and a table copied from a chat ends in a fence.
        if any(cells) and cells not in passed_over:
            rows.append(Row(number, cells, header.positions))
            if limit is not None and before + len(rows) - _is_total(rows[-1]) > limit:
                raise ValidationError(f"{replace(rows[-1], sheet=header.sheet).place()}: {file.limits.refusal}")
    return rows[:-1] if rows and _is_total(rows[-1]) else rows


def _is_total(row: Row) -> bool:
    return bool(_TOTALS.fullmatch(fold("".join(row.cells))))


def _fault(row: Row, header: _Header) -> str:
    if any(row.cells[len(header.headings) :]):
        return "has more cells than the header. Put quotes around text that holds the separator."
    return "holds a NUL character. Remove it." if "\0" in "".join(row.cells) else ""


def _parsings(file: InputFile) -> Iterator[_Parsing]:
    if is_workbook(file):
        for sheet in workbooks.sheets(file):
            yield sheet.name, list(islice(sheet.rows(), HEADER_DEPTH)) if sheet.values else None, sheet.rows
    else:
        yield from (("", top, read_all) for top, read_all in separations(file, HEADER_DEPTH))


def _headers(parsings: Iterable[_Parsing], layouts: Sequence[Layout]) -> list[_Header]:
    return [
        _Header(layout, number, cells, read_all, sheet)
        for sheet, top, read_all in parsings
        for number, cells in enumerate(top or (), 1)
        for layout in layouts
        if any(cells)
    ]


def _fit(header: _Header) -> tuple[bool, int, int]:
    return not header.missing, len(header.positions), len(header.headings)


def _best_header(file: InputFile, candidates: Sequence[_Header], layouts: Sequence[Layout]) -> _Header:
    if not candidates:
        raise ValidationError(f"{file.name} is empty.")
    best = max(candidates, key=_fit)
    if not best.missing:
        return best
    if best.positions:
        error = NoHeaderError(f"The header of {file.name}, on row {best.number}, lacks {_listed(best.missing)}.")
        error.lacking = best.missing[0] if len(best.missing) == 1 and len(best.positions) > 1 else ""
        raise error
    wanted = "; or ".join(_listed(layout.required) for layout in layouts)
    raise NoHeaderError(f"{file.name} has no header in its first {HEADER_DEPTH} rows. It needs one with {wanted}.")


def _listed(columns: Iterable[str]) -> str:
    return ", ".join(f"“{column}”" for column in columns)
