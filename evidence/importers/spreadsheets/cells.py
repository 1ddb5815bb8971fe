"""Turning one cell into the value of one field."""

import re
import unicodedata
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import ProhibitNullCharactersValidator
from django.db.models import Field, Model

from common.imports.grids import DateCell, was_a_year
from common.imports.tables import looks_like_a_date
from common.prose import ProseField, tidy
from evidence.dates import AmbiguousDateError, PartialDate, PartialDateField
from evidence.identity import check_arxiv_id, with_scheme, without_placeholder
from evidence.importers.day_order import CHOOSE
from evidence.importers.spreadsheets import names

_SERIAL_NUMBER = re.compile(r"[0-9]{5}(\.[0-9]+)?")


def field_value(model: type[Model], name: str, cell: str, *, day_first: bool | None = None) -> Any:
    """Validated as the admin's form would validate it."""
    field = model._meta.get_field(name)
    assert isinstance(field, Field)
    if not cell and field.blank:
        return field.get_default()
    if field.choices:
        return names.choices_of(field).find(cell)
    ProhibitNullCharactersValidator()(cell)
    # As it will be saved, so that the preview and the address agree with the draft. A date cell keeps its type.
    cell = cell if cell.isprintable() else tidy(cell)
    if name == "identifier":
        cell = without_placeholder(cell)
        check_arxiv_id(cell)
    if isinstance(field, PartialDateField):
        cell = cell and _date(cell, day_first)
    elif name.endswith("url"):
        cell = with_scheme(cell)
    elif not isinstance(field, ProseField):
        cell = " ".join(line.strip() for line in cell.split("\n") if line.strip())
    return field.clean(cell, None)


def _date(cell: str, day_first: bool | None) -> PartialDate:
    if isinstance(cell, DateCell) and was_a_year(cell):
        raise ValidationError(f"{cell} is probably a year in a cell formatted as a date. Format the column as text.")
    # Data tools write the year 2024 as 2024.0.
    text = unicodedata.normalize("NFKC", cell).removesuffix(".0")
    try:
        return PartialDate.parse(text, day_first=day_first)
    except AmbiguousDateError as error:
        raise ValidationError(f"{error.messages[0]} Or {CHOOSE}.") from None
    except ValidationError as error:
        if _SERIAL_NUMBER.fullmatch(text) or looks_like_a_date(text):
            cause = "A spreadsheet has probably rewritten it: format the column as text."
            raise ValidationError(f"{error.messages[0]} {cause}") from None
        raise
