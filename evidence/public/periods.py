"""Matching an event, which may run from one partial date to another, or a time against a range."""

from datetime import datetime, time

from django.db.models import Q
from django.utils import timezone

from evidence.dates import PartialDate, overlapping


def during(start: PartialDate | None, end: PartialDate | None, *, within: bool = False) -> Q:
    """Matches events that overlap the range or, with `within`, lie wholly inside it. Either end may be open."""
    if not within:
        ends_late = (Q(event_end="") & overlapping("event_date", start, None)) | overlapping("event_end", start, None)
        return overlapping("event_date", None, end) & (ends_late if start else Q())
    ends_inside = (Q(event_end="") & _over_by("event_date", end)) | _over_by("event_end", end) if end else Q()
    return began(start, None) & ends_inside


def began(start: PartialDate | None, end: PartialDate | None) -> Q:
    """Matches events whose first day is in the range, so that each is in only one of several ranges."""
    return (Q(event_date__gte=_widest(start)) if start else Q()) & overlapping("event_date", None, end)


def between(field: str, start: PartialDate | None, end: PartialDate | None) -> Q:
    """Matches times from the beginning of one period to the end of another."""
    since = Q(**{f"{field}__gte": timezone.make_aware(datetime.combine(start.start, time.min))}) if start else Q()
    return since & (Q(**{f"{field}__lte": timezone.make_aware(datetime.combine(end.end, time.max))}) if end else Q())


def _widest(start: PartialDate) -> str:
    """The longest period that begins on its first day, because "2024" sorts before "2024-01-01"."""
    first = start.start.isoformat()
    return next(text for text in (first[:4], first[:7], first) if PartialDate(text).start == start.start)


def _over_by(field: str, end: PartialDate) -> Q:
    last = end.end.isoformat()
    unfinished = [period for period in (last[:4], last[:7]) if PartialDate(period).end > end.end]
    return Q(**{f"{field}__lte": last}) & ~Q(**{f"{field}__in": ["", *unfinished]})
