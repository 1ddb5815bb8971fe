from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Model

BATCH_SIZE = 2000


def sync_rows(
    model: type[Model], fields: Sequence[str], rows: Iterable[tuple[Any, ...]], **scope: object
) -> dict[str, int]:
    """Makes the model's rows within `scope` equal to `rows`, leaving alone those that already are."""
    manager = model._default_manager
    stored = {row[1:]: row[0] for row in manager.filter(**scope).values_list("pk", *fields)}
    new = [row for row in rows if stored.pop(row, None) is None]
    gone = list(stored.values())
    for start in range(0, len(gone), BATCH_SIZE):
        manager.filter(pk__in=gone[start : start + BATCH_SIZE]).delete()
    for start in range(0, len(new), BATCH_SIZE):
        batch = new[start : start + BATCH_SIZE]
        manager.bulk_create(model(**scope, **dict(zip(fields, row, strict=True))) for row in batch)
    return {"added": len(new), "removed": len(gone)}
