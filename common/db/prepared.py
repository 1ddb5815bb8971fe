"""Queries whose SQL is worked out once.

Django takes about ten times as long to build and compile a small query as the database takes to answer it. On the
pages that readers ask for most, that would be over half of the work.
"""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from functools import cache, wraps
from typing import Any, TypeVar, TypeVarTuple

from django.db import connections
from django.db.models import Model, QuerySet
from django.db.models.expressions import RawSQL

Arguments = TypeVarTuple("Arguments")
Row = TypeVar("Row")


@dataclass(frozen=True)
class Slot:
    """Stands among a query's parameters for a value that is yet to come."""

    argument: int
    place: int


def prepared(build: Callable[[*Arguments], QuerySet[Any, Row]]) -> Callable[[*Arguments], list[Row]]:
    """Turns a function that builds a queryset into one that returns its rows.

    `build` is called once, with placeholders for its numbers, texts and lists of ids, so all it may do with them is
    hand them to lookups and functions. An empty list means no rows. It is given None as it is; and given anything
    else, such as a moment, it is called afresh.
    """

    @wraps(build)
    def rows(*arguments: *Arguments) -> list[Row]:
        if [] in arguments:
            return []
        if not all(isinstance(argument, int | str | list | None) for argument in arguments):
            return list(build(*arguments))
        values = list(map(_values, arguments))
        template, compiler, sql, slots = _compile(build, tuple(map(len, values)))
        parameters = [values[each.argument][each.place] if isinstance(each, Slot) else each for each in slots]

        # Copies, because other threads run the same query, each on its own connection.
        queryset, compiler = template.all(), copy(compiler)
        compiler.connection = connections[queryset.db]
        compiler.as_sql = lambda: (sql, parameters)
        queryset.query.get_compiler = lambda *args, **kwargs: compiler
        return list(queryset)

    return rows


def preload(instance: Model, **related: list[Any]) -> None:
    """Leaves the instance as `prefetch_related` would, with rows that are already to hand."""
    loaded = {name: getattr(instance, name).all() for name in related}
    for name, queryset in loaded.items():
        queryset._result_cache, queryset._prefetch_done = related[name], True
    vars(instance).setdefault("_prefetched_objects_cache", {}).update(loaded)


def _values(argument: object) -> list[Any]:
    if not isinstance(argument, list):
        return [] if argument is None else [argument]
    # Repeating an id up to a power of two changes no answer, and leaves few lengths to compile.
    length = 1 << (len(argument) - 1).bit_length()
    return argument + argument[:1] * (length - len(argument))


@cache
def _compile(build: Callable[..., QuerySet[Any, Any]], lengths: tuple[int, ...]) -> tuple[Any, Any, str, Any]:
    placeholders = [
        RawSQL(", ".join(["%s"] * length), [Slot(argument, place) for place in range(length)]) if length else None
        for argument, length in enumerate(lengths)
    ]
    queryset = build(*placeholders)
    compiler: Any = queryset.query.get_compiler(queryset.db)
    sql, slots = compiler.as_sql()
    converters = compiler.get_converters([column for column, _, _ in compiler.select])
    compiler.get_converters = lambda expressions: converters
    return queryset, compiler, sql, slots
