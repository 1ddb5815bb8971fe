"""Matching a record's event, which may run from one partial date to another, against a range."""

from django.db.models import Q

from evidence.dates import PartialDate, overlapping


def during(start: PartialDate | None, end: PartialDate | None, *, within: bool = False) -> Q:
    """Matches events that overlap the range or, with `within`, lie wholly inside it. Either end may be open."""
    if not within:
        ends_late = (Q(event_end="") & overlapping("event_date", start, None)) | overlapping("event_end", start, None)
        return overlapping("event_date", None, end) & (ends_late if start else Q())
    # "2024-03" and "2024" sort before the days on which they begin.
    starts_inside = Q(event_date__gte=start.start.isoformat().removesuffix("-01") if start else "")
    if start and start.start.isoformat().endswith("-01-01"):
        starts_inside = Q(event_date__gte=start[:4])
    ends_inside = (Q(event_end="") & _over_by("event_date", end)) | _over_by("event_end", end) if end else Q()
    return starts_inside & ends_inside


def _over_by(field: str, end: PartialDate) -> Q:
    last = end.end.isoformat()
    unfinished = [period for period in (last[:4], last[:7]) if PartialDate(period).end > end.end]
    return Q(**{f"{field}__lte": last}) & ~Q(**{f"{field}__in": ["", *unfinished]})
