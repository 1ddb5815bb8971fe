"""A table of the bundle, declared once: its rows, its Table Schema and its entry in the dictionary."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse

PARTIAL = "as exactly as it is known: 2024, 2024-03 or 2024-03-15."
_TYPES = {"BooleanField": "boolean", "DateField": "date", "FloatField": "number", "IntegerField": "integer"}


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    description: str
    # A lookup or an expression, where the field is not called `name`. A tuple of fields is converted as a dict.
    source: Any = None
    # The table whose key this is.
    refers_to: str = ""
    choices: Iterable[str] = ()
    convert: Callable[[Any], Any] | None = None

    @property
    def meaning(self) -> str:
        values = f" One of: {', '.join(self.choices)}." if self.choices else ""
        return self.description + values + (f" See {self.refers_to}.csv." if self.refers_to else "")

    def schema(self) -> dict[str, Any]:
        constraints = {"constraints": {"enum": [str(each) for each in self.choices]}} if self.choices else {}
        return {"name": self.name, "type": self.type, "description": self.description, **constraints}

    def cell(self, value: Any) -> Any:
        if self.convert:
            value = self.convert(value)
        if isinstance(value, datetime):
            return value.isoformat(timespec="microseconds")
        return str(value).lower() if isinstance(value, bool) else value


@dataclass(frozen=True)
class Table:
    name: str
    description: str
    queryset: models.QuerySet[Any]
    columns: list[Column]
    # How many of the leading columns identify a row.
    key_length: int = 1
    # Whether it holds other publishers' figures, which are under their licences and not the register's.
    is_others: bool = False

    @property
    def key(self) -> list[str]:
        return [column.name for column in self.columns[: self.key_length]]

    def rows(self) -> Iterator[list[Any]]:
        sources = [column.source or column.name for column in self.columns]
        needed = dict.fromkeys(part for each in sources for part in (each if isinstance(each, tuple) else [each]))
        ordered = self.queryset.order_by(*sources[: self.key_length]).values_list(*needed)
        for row in ordered.iterator(chunk_size=200):
            found = dict(zip(needed, row, strict=True))
            yield [
                column.cell({name: found[name] for name in source} if isinstance(source, tuple) else found[source])
                for column, source in zip(self.columns, sources, strict=True)
            ]


@dataclass(frozen=True)
class ComputedTable(Table):
    """One whose rows are worked out, each as a value for every column's name. Its queryset gives none of them."""

    compute: Callable[[], Iterable[dict[str, Any]]] = list

    def rows(self) -> Iterator[list[Any]]:
        return ([column.cell(row[column.name]) for column in self.columns] for row in self.compute())


def plain(name: str, field: "models.Field[Any, Any]") -> Column:
    """Described as its model describes it."""
    kind, choices = _TYPES.get(field.get_internal_type(), "string"), [value for value, _ in field.flatchoices]
    return Column(name, kind, str(field.help_text), field.name, choices=choices)


def link(name: str, table: str, description: str = "", source: Any = None, type: str = "integer") -> Column:
    return Column(name, type, description or f"The {name.removesuffix('_id')}.", source, refers_to=table)


def unless_later(field: str, moment: datetime) -> models.Case:
    """A time, left empty if it was still to come at that moment."""
    return models.Case(models.When(**{f"{field}__lte": moment}, then=field))


def page_url(route: str) -> Callable[[str], str]:
    # Never the request's host: one bundle serves every request.
    return lambda slug: settings.SITE_URL + reverse(route, args=[slug])
