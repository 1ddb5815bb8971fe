"""What review can check for itself. None of it forbids publishing: each is a question for a person."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import Q
from django.utils.text import capfirst

from evidence.dates import PartialDate
from evidence.models import AwaitedLink, Contributor, Edition, Opened, Record, Relation
from evidence.models.assessment_draft import OPEN_STATUSES
from evidence.models.measure import MeasureContent
from evidence.numbers.claims import claimed_by, held_by
from evidence.records.lookups import Lookups, lookups_if_copied
from evidence.records.repeats import Event, Repeats
from evidence.records.snapshots import content_fields
from evidence.sources.proposed import differing_from_cited

EARLIEST_LIKELY_YEAR = 1900


class HeadlineNumber(NamedTuple):
    text: str
    measure: MeasureContent | None


def headline_numbers(version: Edition | Record) -> list[HeadlineNumber]:
    """Each number that the headline claims, beside the measure that holds it as its value or its sample."""
    claims = claimed_by(version.headline)
    measures: list[MeasureContent] = list(version.measures.all()) if claims else []
    held = [(held_by(getattr(each, part)), each) for part in ("value", "sample") for each in measures]
    return [
        HeadlineNumber(claim.text, next((measure for numbers, measure in held if claim.is_among(numbers)), None))
        for claim in claims
    ]


def unmeasured(version: Edition | Record) -> list[str]:
    return [number.text for number in headline_numbers(version) if number.measure is None]


def overridden(edition: Edition, lookups: Lookups | None) -> list[str]:
    """For the history of an edition that is published regardless (rules 10 and 17)."""
    faults = [f"no measure holds “{number}”" for number in unmeasured(edition)]
    if lookups:
        faults += [f"“{each.measure['value']}” is not found in its source’s copy" for each in lookups.not_found]
        faults += [f"“{each.measure['value']}” stands in its source only in a date" for each in lookups.only_in_dates]
        faults += [f"no copy of a source holds “{number}”" for number in lookups.in_no_copy]
    return [f"Published although {fault}." for fault in faults]


def concerns(
    version: Edition | Record, *, proposer: Contributor | None = None, lookups: Lookups | None = None
) -> list[str]:
    """Sentences for the reviewer or, naming nothing of others' drafts or of any copy, for whoever proposed it."""
    lookups = None if proposer else lookups or lookups_if_copied(version)
    return [
        *(lookups.concerns() if lookups else []),
        *(f"The headline says “{number}”, and no measure holds that number." for number in unmeasured(version)),
        *_odd_dates(version, proposer),
        *_weak_sources(version, proposer),
        *([] if proposer else differing_from_cited(version)),
        *([] if proposer else _awaited_links(version)),
        *(f"It may repeat “{headline}”." for headline in _likely_duplicates(version, proposer)),
    ]


def _awaited_links(version: Edition | Record) -> list[str]:
    """One that will never be made is of no concern once the record is published."""
    links = AwaitedLink.objects.filter(proposal__record=version.record_id if isinstance(version, Edition) else version)
    links = links.filter(Q(draft__status__in=OPEN_STATUSES) | Q(proposal__record__slugs=None))
    return [link.concern for link in links.select_related("draft").distinct()]


def _odd_dates(version: Edition | Record, proposer: Contributor | None) -> Iterator[str]:
    event, reported = PartialDate(version.event_date), PartialDate(version.reported_date)
    if event and reported and reported.end < event.start:
        yield f"It was reported ({reported.label}) before it happened ({event.label}). Check both dates."
    if event and version.follows and version.relation == Relation.REVERSES:
        earlier = version.follows.editions.live().first() or (None if proposer else version.follows)
        end = PartialDate(version.event_end or event).end
        if earlier and earlier.event_date and end < PartialDate(earlier.event_date).start:
            yield f"It reverses a later event, “{earlier}” ({earlier.event_date}). Check which came first."
    for row in (version, *version.citations.all()):
        for field in content_fields(type(row)):
            if field.name.endswith(("_date", "_end", "_on")) and _is_ancient(getattr(row, field.name)):
                yield f"{capfirst(field.verbose_name)}: {getattr(row, field.name)} is very long ago. Check the year."


def _is_ancient(day: object) -> bool:
    return bool(day) and int(str(day)[:4]) < EARLIEST_LIKELY_YEAR


def _weak_sources(version: Edition | Record, proposer: Contributor | None) -> Iterator[str]:
    citations: Any = version.citations.select_related("source").order_by("pk")
    for place, citation in enumerate(citations, 1):
        # A proposal may have been matched to a source that only another's draft cites.
        name = f"Source {place}" if proposer else f"The source “{citation.document.title}”"
        if citation.opened == Opened.NO:
            yield f"{name} was not opened."
        if not (citation.document.url or citation.document.identifier):
            yield f"{name} has neither an address nor an identifier, so a reader cannot find it."
        if not proposer and _is_ancient(citation.document.published):
            yield f"{name} is dated {citation.document.published}. Check the year."


def _likely_duplicates(version: Edition | Record, proposer: Contributor | None) -> list[str]:
    sources = list(version.citations.values_list("source", flat=True))
    return Repeats(sources, proposer=proposer).of(Event.of(version), sources)
