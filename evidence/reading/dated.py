"""The register on an earlier day."""

from collections.abc import Iterable
from datetime import datetime, time
from typing import Any, TypeVar

from django.utils import timezone

from evidence.dates import PartialDate
from evidence.models import Stage
from occupations.models import Occupation, Task

Worded = TypeVar("Worded", Occupation, Task, Stage)

# Slugs stay as they are today, so that links from a dated page still work.
_WORDING = {
    Occupation: ("title", "summary"),
    Task: ("title", "description", "order", "retired"),
    Stage: ("name", "definition", "can_move", "on_ladder"),
}


def end_of(period: PartialDate | None) -> datetime | None:
    """The moment that `as_of` means: the last of that day, month or year. No period means now."""
    return timezone.make_aware(datetime.combine(period.end, time.max)) if period else None


def as_worded(rows: Iterable[Worded], moment: datetime | None) -> list[Worded]:
    """Puts back, on these objects, the wording that they had then. Returns those that already existed."""
    rows = list(rows)
    if moment is None or not rows:
        return rows
    model = type(rows[0])
    versions: Any = model.history  # simple-history's manager has no types.
    history = versions.filter(id__in=[row.pk for row in rows]).order_by("history_date", "history_id")
    entries = list(history.values("id", "history_date", *_WORDING[model]))
    then = {entry["id"]: entry for entry in entries if entry["history_date"] <= moment}
    added_later = {entry["id"] for entry in entries} - then.keys()
    for row in rows:
        if row.pk in then:
            for name in _WORDING[model]:
                setattr(row, name, then[row.pk][name])
    return [row for row in rows if row.pk not in added_later]
