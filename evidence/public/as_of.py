"""The register on an earlier day."""

from collections.abc import Collection, Iterable
from datetime import datetime, time
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet
from django.utils import timezone

from common.db.freshness import cached_while_fresh
from evidence.dates import PartialDate
from evidence.models import Contributor, EditionState, Stage, Technology
from occupations.models import Occupation, Task

Worded = TypeVar("Worded", Occupation, Task, Stage)

# Slugs stay as they are today, so that links from a dated page still work.
_WORDING: dict[type[Model], tuple[str, ...]] = {
    Occupation: ("title", "summary", "group"),
    Task: ("title", "description", "order", "retired"),
    Stage: ("name", "definition", "order", "can_move", "on_ladder"),
    Technology: ("name", "definition", "order"),
    Contributor: ("name", "kind"),
}


def end_of(period: PartialDate | None) -> datetime | None:
    """The moment that `as_of` means: the last of that day, month or year. No period means now."""
    return timezone.make_aware(datetime.combine(period.end, time.max)) if period else None


def live_at(moment: datetime | None, table: str = "e") -> tuple[str, list[str]]:
    """`Edition.objects.as_of` as a condition on the edition of that name, with its arguments."""
    if moment is None:
        return f"{table}.state = '{EditionState.LIVE}'", []
    then = str(connection.ops.adapt_datetimefield_value(moment))
    return f"{table}.published_at <= %s AND ({table}.ended_at IS NULL OR {table}.ended_at > %s)", [then, then]


def as_it_stood(model: Any, moment: datetime | None) -> QuerySet[Any]:
    """The rows themselves or, for an earlier moment, each one's last entry in its history by then."""
    rows: QuerySet[Any] = model.objects.all()
    if moment:
        rows = model.history.filter(history_date__lte=moment).latest_of_each().exclude(history_type="-")
    return rows


@cached_while_fresh(size=4)
def occupation_groups(moment: datetime | None) -> dict[int, str]:
    """By occupation, in order of title."""
    return dict(as_it_stood(Occupation, moment).order_by("title", "id").values_list("id", "group"))


def wording(model: Any, ids: Collection[int], moment: datetime) -> dict[int, dict[str, Any] | None]:
    """By id, how each row was worded then, or None if it was added later. One with no history is left out."""
    history = model.history.filter(id__in=ids).order_by("history_date", "history_id")
    found: dict[int, dict[str, Any] | None] = {}
    for pk, changed_at, *words in history.values_list("id", "history_date", *_WORDING[model]):
        found[pk] = dict(zip(_WORDING[model], words, strict=True)) if changed_at <= moment else found.get(pk)
    return found


def as_worded(rows: Iterable[Worded], moment: datetime | None) -> list[Worded]:
    """Puts back, on these instances, the wording that they had then. Returns those that already existed."""
    rows = list(rows)
    if moment is None or not rows:
        return rows
    then = wording(type(rows[0]), [row.pk for row in rows], moment)
    for row in rows:
        vars(row).update(then.get(row.pk) or {})
    return [row for row in rows if then.get(row.pk, {}) is not None]
