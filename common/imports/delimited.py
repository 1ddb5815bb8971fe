"""Splitting text into cells, by each separator that people use."""

import csv
import io
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from django.core.exceptions import ValidationError

from common.imports.files import InputFile
from common.imports.workbooks import Grid, check_cells

_SEPARATORS = "\t,;|"


def separations(file: InputFile, depth: int) -> Iterator[tuple[Grid, Callable[[], Grid]]]:
    """For each separator, the first rows and a way to read them all."""
    text = unicodedata.normalize("NFC", file.text())
    check_cells(file, max(map(text.count, _SEPARATORS)) + max(map(text.count, "\r\n")))
    for separator in _SEPARATORS:
        top: Grid = []
        with suppress(csv.Error):
            top.extend(islice(_split(text, separator), depth))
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
        # Tab-separated text often has no quoting, O*NET files included. If so, each line is a whole row.
        with suppress(csv.Error):
            plain = list(_split(text, separator, quote=None))
            if separator == "\t" and len({len(cells) for cells in plain if any(cells)}) == 1:
                return plain
        raise ValidationError(
            f"Row {len(grid) + 1} of {name} has a quotation mark that is not closed at the end of its cell, or a cell "
            f"of over {csv.field_size_limit():,} characters."
        ) from None
    return grid
