"""Plain SQL, for the pages where building a queryset would take ten times as long as answering it."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import UTC
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections

Row = dict[str, Any]


def rows(sql: str, *arguments: str | int | Collection[str | int]) -> list[Row]:
    """Each `%s` takes one argument. Write `IN (%s)` for a collection, which may be empty.

    Name a column of times `at` or `…_at`, and it comes back in UTC from either database.
    """
    groups = [[each] if isinstance(each, str | int) else each for each in arguments]
    if groups and not any(groups):
        return []
    places = tuple(", ".join(["%s"] * len(group)) or "NULL" for group in groups)
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql % places, [value for group in groups for value in group])
        if not (found := cursor.fetchall()):
            return []
        names = [column[0] for column in cursor.description]
    named = [dict(zip(names, row, strict=True)) for row in found]
    for name in names:
        if name == "at" or name.endswith("_at"):
            for row in named:
                row[name] = row[name] and row[name].replace(tzinfo=UTC)
    return named


def columns(table: str, names: Iterable[str]) -> str:
    """For a SELECT. Quoted, because “order”, “group” and “where” are all names of columns here."""
    return ", ".join(f'{table}."{name}"' for name in names)


def grouped(found: Iterable[Row], by: str) -> defaultdict[Any, list[Row]]:
    """The rows under each value of that column, which is taken out of them."""
    groups = defaultdict(list)
    for row in found:
        groups[row.pop(by)].append(row)
    return groups
