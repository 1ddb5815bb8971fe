"""Writing imported rows by the hundred thousand."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection
from django.db.models import Model

# With up to six columns, a statement stays within the 999 parameters that every SQLite accepts.
BATCH_SIZE = 150


def sync_rows(
    model: type[Model], columns: Sequence[str], rows: Iterable[tuple[Any, ...]], **scope: object
) -> dict[str, int]:
    """Makes the model's rows within `scope` equal to `rows`, leaving alone those that already are."""
    manager = model._default_manager
    stored = {row[1:]: row[0] for row in manager.filter(**scope).values_list("pk", *columns)}
    new = [(*row, *scope.values()) for row in rows if stored.pop(row, None) is None]
    gone = list(stored.values())
    for start in range(0, len(gone), BATCH_SIZE):
        manager.filter(pk__in=gone[start : start + BATCH_SIZE]).delete()
    insert_rows(model, [*columns, *scope], new)
    return {"added": len(new), "removed": len(gone)}


def insert_rows(model: type[Model], columns: Sequence[str], rows: Sequence[tuple[Any, ...]]) -> None:
    """Plain SQL, because `bulk_create` spends most of an import building and unpicking model instances."""
    quote = connection.ops.quote_name
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(map(quote, columns))}) VALUES "
    placeholders = f"({', '.join(['%s'] * len(columns))})"
    with connection.cursor() as cursor:
        for start in range(0, len(rows), BATCH_SIZE):
            batch = rows[start : start + BATCH_SIZE]
            cursor.execute(insert + ", ".join([placeholders] * len(batch)), [cell for row in batch for cell in row])
