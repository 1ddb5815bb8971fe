"""Splitting text into cells, by each separator that people use. Rows are read only as they are asked for."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from django.core.exceptions import ValidationError

from common.imports.files import InputFile
from common.imports.grids import COLUMN_LIMIT, Grid, Rows, check_cells

_SEPARATORS = "\t,;|"
_LINE = re.compile(r".*\n|.+")
# Publishers write ="13-2011" to stop a spreadsheet from making a date of it.
_GUARDED = re.compile(r'\A="([^"]*)"\Z')


def separations(file: InputFile, depth: int) -> Iterator[tuple[Grid, Callable[[], Rows]]]:
    """For each separator, the first rows and a way to read them all."""
    text = file.text()
    check_cells(file, max(map(text.count, _SEPARATORS)) + text.count("\n"))
    for separator in _SEPARATORS:
        top: Grid = []
        with suppress(csv.Error):
            top.extend(map(_trimmed, islice(_split(file, text, separator), depth)))
        yield top, partial(_split_all, file, text, separator)


def _split(file: InputFile, text: str, separator: str, *, strict: bool = False, quote: str | None = '"') -> Rows:
    def lines() -> Iterator[str]:
        for number, line in enumerate(map(re.Match.group, _LINE.finditer(text)), 1):
            if len(line) > COLUMN_LIMIT and line.count(separator) >= COLUMN_LIMIT:
                raise ValidationError(f"Line {number} of {file.name} is past the limit of {COLUMN_LIMIT:,} columns.")
            yield line

    return csv.reader(lines(), delimiter=separator, skipinitialspace=True, strict=strict, quotechar=quote)


def _trimmed(cells: list[str]) -> list[str]:
    return [(_GUARDED.sub(r"\1", cell.rstrip()) if cell[:1] == "=" else cell).strip() for cell in cells]


def _split_all(file: InputFile, text: str, separator: str) -> Rows:
    quote = None if separator == "\t" and _is_unquoted(file, text) else '"'
    number = 1
    try:
        for cells in _split(file, text, separator, strict=True, quote=quote):
            yield _trimmed(cells)
            number += 1
    except csv.Error:
        raise ValidationError(
            f"Row {number} of {file.name} has a quotation mark that is not closed at the end of its cell, or a cell "
            f"of over {csv.field_size_limit():,} characters."
        ) from None


def _is_unquoted(file: InputFile, text: str) -> bool:
    """Tab-separated text often has no quoting, O*NET files included. If so, each line is a whole row."""

    def first_rows(quote: str | None) -> Rows:
        filled = filter(any, _split(file, text, "\t", strict=True, quote=quote))
        # Far enough to reach the row past the limit, whatever stands above the header.
        return islice(filled, file.limits.entries and 2 * file.limits.entries)

    with suppress(csv.Error):
        deque(first_rows('"') if '"' in text else (), maxlen=0)
        return False
    with suppress(csv.Error):
        return len(set(map(len, first_rows(None)))) == 1
    return False
