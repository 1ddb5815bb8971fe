"""A record as readers meet it: its edition, its warnings, and its links to other records."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime

from django.db.models import Exists, OuterRef, QuerySet, prefetch_related_objects

from common.db.prepared import preload, prepared
from evidence.assessment import Assessment, assess_all
from evidence.models import Change, Edition, EditionBearing, EditionCitation, EditionState, Record, RecordSlug
from occupations.models import Occupation

# Enough to name an edition and link to it, with none of its prose.
NAMING = ("record", "slug", "number", "state", "headline", "event_date", "follows", "relation")


def find_edition(slug: str, number: int | None = None) -> Edition | None:
    """A published edition, by any address that its record has had: that number, or else the latest.

    The latest is live or retracted. Compare `slug` with the result's to know whether to redirect.
    """
    if not (found := _last_published(slug, number)):
        return None
    [edition] = found
    # As `with_details()` loads it, but in a third of the time.
    pk = edition.pk
    preload(edition, occupations=_occupations(pk), citations=_citations(pk), bearings=_bearings(pk))
    return edition


def later_editions(record_ids: Iterable[int], moment: datetime | None = None) -> dict[int, list[Edition]]:
    """By record, the live editions that update, reverse or contradict it."""
    later = defaultdict(list)
    for edition in _following(list(record_ids), moment):
        later[edition.follows_id or 0].append(edition)
    return dict(later)


def earlier_editions(versions: Iterable[Edition | Record]) -> dict[int, Edition]:
    """By record, the latest published edition of those that these follow. An unpublished record is left out."""
    followed = [version.follows_id for version in versions if version.follows_id]
    return {edition.record_id: edition for edition in _published(followed)}


def retractions(editions: Iterable[Edition]) -> dict[int, Change]:
    """By edition, the retraction that stands over it.

    A record's retraction stands over its earlier editions too. Once the record is reinstated, it stands over the
    retracted edition alone.
    """
    ended = [edition for edition in editions if edition.state != EditionState.LIVE]
    if not ended:
        return {}
    found = Change.objects.filter(kind=Change.Kind.RETRACTION, edition__record__in=[each.record_id for each in ended])
    reinstated = Exists(Edition.objects.live().filter(record=OuterRef("edition__record")))
    of_edition, of_record = {}, {}
    for change in found.annotate(reinstated=reinstated).select_related("by", "edition").order_by("edition__number"):
        assert change.edition
        of_edition[change.edition.pk] = change
        if not change.reinstated:
            of_record[change.edition.record_id] = change
    standing = {edition.pk: of_record.get(edition.record_id) or of_edition.get(edition.pk) for edition in ended}
    return {pk: change for pk, change in standing.items() if change}


def notices(editions: Sequence[Edition]) -> dict[int, list[Change]]:
    """By edition, the retraction that stands over it, then its notices, newest first."""
    found = defaultdict(list, {pk: [change] for pk, change in retractions(editions).items()})
    for change in Change.objects.filter(kind=Change.Kind.NOTICE, edition__in=editions).select_related("by"):
        found[change.edition_id or 0].append(change)
    return dict(found)


def assessments(editions: Sequence[Edition]) -> list[Assessment]:
    """In their order. An edition under a retraction is assessed as the edition that was retracted."""
    retracted = {pk: change.edition for pk, change in retractions(editions).items()}
    assessed = [retracted.get(edition.pk) or edition for edition in editions]
    prefetch_related_objects([each for each in retracted.values() if each], "bearings")
    return assess_all(assessed)


@prepared
def _last_published(slug: str, number: int | None) -> QuerySet[Edition]:
    # Not a join: with two more tables to put in order, this query takes PostgreSQL four times as long.
    record = RecordSlug.objects.filter(slug=slug).values("record")[:1]
    editions = Edition.objects.published().filter(record=record).with_details().prefetch_related(None)
    return (editions if number is None else editions.filter(number=number)).order_by("-number")[:1]


@prepared
def _occupations(edition_id: int) -> QuerySet[Occupation]:
    return Occupation.objects.filter(editions=edition_id)


@prepared
def _citations(edition_id: int) -> QuerySet[EditionCitation]:
    return EditionCitation.objects.filter(edition=edition_id).select_related("source", "verified_by")


@prepared
def _bearings(edition_id: int) -> QuerySet[EditionBearing]:
    return EditionBearing.objects.filter(edition=edition_id).select_related("task__occupation")


@prepared
def _following(record_ids: list[int], moment: datetime | None) -> QuerySet[Edition]:
    return Edition.objects.as_of(moment).filter(follows__in=record_ids).only(*NAMING).order_by("pk")


@prepared
def _published(record_ids: list[int]) -> QuerySet[Edition]:
    return Edition.objects.published().filter(record__in=record_ids).only(*NAMING).order_by("number")
