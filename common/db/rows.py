"""Plain SQL, for the pages where building a queryset would take ten times as long as answering it."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import UTC
from functools import lru_cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model

Row = dict[str, Any]
Argument = str | int | Collection[str | int]
Plain = TypeVar("Plain", bound=Model)


def rows(sql: str, *arguments: Argument) -> list[Row]:
    """Each `%s` takes one argument. Write `IN (%s)` for a collection, which may be empty.

    Name a column of times `at` or `…_at`, and it comes back in UTC from either database.
    """
    groups = [[each] if isinstance(each, str | int) else each for each in arguments]
    if groups and not any(groups):
        return []
    names, found = _ask(sql, tuple(map(len, groups)), [value for group in groups for value in group])
    named = [dict(zip(names, row, strict=False)) for row in found]
    for name in _times(names):
        for row in named:
            row[name] = row[name] and row[name].replace(tzinfo=UTC)
    return named


def instances(model: type[Plain], rest: str, *arguments: Argument) -> list[Plain]:
    """Of a model whose fields need no converting. `rest` is the SQL that follows the name of its table."""
    table, names = model._meta.db_table, [field.attname for field in model._meta.concrete_fields]
    found = rows(f"SELECT {columns(table, names)} FROM {table} {rest}", *arguments)
    return [model.from_db(DEFAULT_DB_ALIAS, names, list(row.values())) for row in found]


def columns(table: str, names: Iterable[str]) -> str:
    """For a SELECT. Quoted, because “order”, “group” and “where” are all names of columns here."""
    return ", ".join(f'{table}."{name}"' for name in names)


def grouped(found: Iterable[Row], by: str) -> defaultdict[Any, list[Row]]:
    """The rows under each value of that column, which is taken out of them."""
    groups = defaultdict(list)
    for row in found:
        groups[row.pop(by)].append(row)
    return groups


def _ask(sql: str, counts: tuple[int, ...], values: list[str | int]) -> tuple[tuple[str, ...], list[Any]]:
    """The names of the columns, and the rows."""
    database = connections[DEFAULT_DB_ALIAS]
    if database.vendor == "sqlite" and not (database.queries_logged or database.execute_wrappers):
        # SQLite answers in less time than Django's cursor takes, so that is used only when somebody is watching it.
        if database.connection is None:
            database.ensure_connection()
        with database.wrap_database_errors:
            return _answer(database.connection.execute(_with_places(sql, counts, "?"), values))
    with database.cursor() as cursor:
        cursor.execute(_with_places(sql, counts, "%s"), values)
        return _answer(cursor)


def _with_places(sql: str, counts: tuple[int, ...], place: str) -> str:
    return sql % tuple([", ".join([place] * count) or "NULL" for count in counts])


def _answer(cursor: Any) -> tuple[tuple[str, ...], list[Any]]:
    found = cursor.fetchall()
    return tuple([column[0] for column in cursor.description]) if found else (), found


@lru_cache(maxsize=256)
def _times(names: tuple[str, ...]) -> list[str]:
    return [name for name in names if name == "at" or name.endswith("_at")]
