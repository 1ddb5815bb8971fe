"""`full_clean()` and `save()`, without asking the database first about what it would refuse anyway.

Django checks each constraint and each foreign key with a query of its own. Here only a row that turns out to be at
fault gets that full check, so that it is refused in Django's words.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Field, Model

from common.db.rows import rows

BATCH = 500


def save_valid(row: Model) -> None:
    _check([row])
    try:
        with transaction.atomic():
            row.save()
    except IntegrityError:
        row.full_clean()
        raise


def insert_valid(model: type[Model], new: Sequence[Model]) -> None:
    """For rows of a model that has no `save()` of its own, and sends no signal."""
    _check(new)
    insert(model, new)


def insert(model: type[Model], new: Sequence[Model]) -> None:
    """For rows whose fields are checked already."""
    for start in range(0, len(new), BATCH):
        batch = new[start : start + BATCH]
        try:
            with transaction.atomic():
                model._default_manager.bulk_create(batch)
        except IntegrityError:
            # One at a time, the row at fault is refused in the same words as it would be alone.
            for row in batch:
                row.full_clean()
                row.save()


def _check(batch: Sequence[Model]) -> None:
    # The database looks at foreign keys only on commit, which is too late to say which field is at fault.
    is_linked = _targets_exist(batch)
    for row in batch:
        found = [field.name for field in _keys(row)] if is_linked else []
        try:
            row.full_clean(exclude=found, validate_unique=False, validate_constraints=False)
        except ValidationError:
            row.full_clean()
            raise


def _keys(row: Model) -> list["Field[Any, Any]"]:
    return [field for field in row._meta.fields if field.is_relation and getattr(row, field.attname) is not None]


def _targets_exist(batch: Sequence[Model]) -> bool:
    ids: dict[Any, set[int]] = defaultdict(set)
    for row in batch:
        for field in _keys(row):
            ids[field.related_model].add(getattr(row, field.attname))
    counts = [f"(SELECT count(*) FROM {model._meta.db_table} WHERE id IN (%s)) = {len(ids[model])}" for model in ids]
    return not ids or bool(rows(f"SELECT 1 WHERE {' AND '.join(counts)}", *ids.values()))
