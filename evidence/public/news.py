"""What happened in the register over some time, for a week's page and for a follower's digest.

A typo fix is not news, nor is a judgement that left its task's direction and basis as they were.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from functools import cached_property
from typing import NamedTuple, Self

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery, TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from evidence.models import Change, Edition, Judgement
from evidence.models.edition import EditionQuerySet
from evidence.public.change_log import changes_to
from evidence.public.weeks import Week
from occupations.models import Occupation


class Topic(TextChoices):
    """In the order in which they are told. What was wrong comes first."""

    RETRACTED = "retracted", _("Retractions")
    CORRECTED = "corrected", _("Corrections")
    MOVED = "moved", _("Judgements that moved")
    RECORDS = "records", _("New records")
    NOTES = "notes", _("New notes")
    UPDATED = "updated", _("Updates and notices")
    JUDGED = "judged", _("Jobs with newly judged tasks")


_TOPICS: dict[str, Topic] = {
    Change.Kind.RETRACTION: Topic.RETRACTED,
    Change.Kind.CORRECTION: Topic.CORRECTED,
    Change.Kind.NOTE: Topic.NOTES,
    Change.Kind.UPDATE: Topic.UPDATED,
    Change.Kind.NOTICE: Topic.UPDATED,
}


class Interest(NamedTuple):
    since: datetime
    # None for the whole register.
    occupations: Collection[Occupation] | None = None


class Happening(NamedTuple):
    change_id: int
    # For a judgement.
    occupation_id: int | None


class News:
    """All that meets any of those interests, of which there must be one, up to and including `until`."""

    def __init__(self, interests: Sequence[Interest], until: datetime) -> None:
        records, changes = Q(), Q()
        for since, occupations in interests:
            about, changed = Q(), Q()
            if occupations is not None:
                about = Q(record__in=Edition.objects.published().filter(occupations__in=occupations).values("record"))
                changed = changes_to(occupations, None)
            records |= Q(published_at__gte=since) & about
            changes |= Q(at__gte=since) & changed
        self._first_editions = _first_editions().filter(records, published_at__lte=until)
        self._changes = _changes().filter(changes, at__lte=until)

    @classmethod
    def of_week(cls, week: Week, moment: datetime | None) -> Self:
        return cls([Interest(week.start)], min(week.end, moment or week.end))

    @cached_property
    def record_count(self) -> int:
        return self._first_editions.count()

    def records(self, start: int, stop: int, moment: datetime | None) -> list[int]:
        """Newest event first. Each is given by its latest edition, so that no corrected headline is passed on."""
        page = list(self._first_editions.order_by("-event_date", "-pk").values_list("record", flat=True)[start:stop])
        editions = _published_by(moment).filter(record__in=page).order_by("number")
        latest = dict(editions.values_list("record", "pk"))
        return [latest[record] for record in page]

    @cached_property
    def changes(self) -> dict[Topic, list[Happening]]:
        """Newest first."""
        found = defaultdict(list)
        columns = ("pk", "kind", "judgement__previous", "judgement__task__occupation")
        for pk, kind, previous, occupation in self._changes.values_list(*columns):
            topic = _TOPICS.get(kind) or (Topic.MOVED if previous else Topic.JUDGED)
            found[topic].append(Happening(pk, occupation))
        return dict(found)


def week_before(week: Week) -> Week | None:
    """The nearest that had any news."""
    times = _nearest_times("lt", week.start, order="-")
    return Week.of(max(times)) if times else None


def week_after(week: Week, moment: datetime | None) -> Week | None:
    """The nearest that had any news by that moment."""
    times = _nearest_times("gt", week.end, order="")
    return Week.of(min(times)) if times and min(times) <= (moment or timezone.now()) else None


def published_last(count: int, moment: datetime | None, *, of_one_age: Collection[int]) -> list[int]:
    """The live editions of the newest records. A later edition does not make a record new again.

    What the contributors `of_one_age` published came all at once, before the rest, and so goes by its events.
    """
    live = Edition.objects.as_of(moment).filter(record=OuterRef("record")).values("pk")
    firsts = _published_by(moment).filter(Exists(live), number=1).annotate(live=Subquery(live[:1]))
    latest = list(firsts.order_by("-published_at", "-pk").values_list("live", "published_by")[:count])
    found = [pk for pk, by in latest if by not in of_one_age]
    if wanted := len(latest) - len(found):
        together = firsts.filter(published_by__in=of_one_age).order_by("-event_date", "-pk")
        found += together.values_list("live", flat=True)[:wanted]
    return found


def _published_by(moment: datetime | None) -> EditionQuerySet:
    return Edition.objects.filter(published_at__lte=moment) if moment else Edition.objects.published()


def _first_editions() -> EditionQuerySet:
    return Edition.objects.filter(number=1)


def _changes() -> QuerySet[Change]:
    moved = Judgement.objects.moves().filter(pk=OuterRef("judgement"))
    return Change.objects.filter(Q(kind__in=list(_TOPICS)) | Exists(moved))


def _nearest_times(comparison: str, moment: datetime, *, order: str) -> list[datetime]:
    """Of the nearest new record and the nearest change, on one side of that moment."""
    tables: dict[str, QuerySet[Edition] | QuerySet[Change]] = {"published_at": _first_editions(), "at": _changes()}
    times: list[datetime] = []
    for column, rows in tables.items():
        on_that_side = rows.filter(**{f"{column}__{comparison}": moment})
        times += on_that_side.order_by(order + column).values_list(column, flat=True)[:1]
    return times
