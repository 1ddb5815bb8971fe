"""Conveniences over querysets. Pages that must be quick use `common.db.rows` instead."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple

from django.db.models import Model, Prefetch, QuerySet, Value, prefetch_related_objects

Arguments = TypeVarTuple("Arguments")
Row = TypeVar("Row")


@dataclass(frozen=True)
class Slot:
    """A place among a query's arguments."""

    argument: int
    place: int


def prepared(build: Callable[[*Arguments], QuerySet[Any, Row]]) -> Callable[[*Arguments], list[Row]]:
    """Turns a function that builds a queryset into one that returns its rows.

    Texts reach `build` as expressions, which it may hand to lookups and functions.
    """

    @wraps(build)
    def rows(*arguments: *Arguments) -> list[Row]:
        values: Any = [Value(each) if isinstance(each, str) else each for each in arguments]
        return list(build(*values))

    return rows


def preload(instance: Model, **related: list[Any]) -> None:
    """Prefetches those rows of each relation."""
    for name, found in related.items():
        chosen = getattr(instance, name).model.objects.filter(pk__in=[row.pk for row in found])
        prefetch_related_objects([instance], Prefetch(name, chosen))
