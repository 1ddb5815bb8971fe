"""Published editions as model instances, for code that goes on to use the ORM. To show one, use `read_record`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime

from django.db.models import Exists, OuterRef

from evidence.assessment import Assessment, assess_all
from evidence.models import Change, Edition, EditionState, Record

# Enough to name an edition and link to it, with none of its prose.
NAMING = ("record", "slug", "number", "state", "headline", "event_date", "follows", "relation")


def find_edition(slug: str, number: int | None = None) -> Edition | None:
    """A published edition, by any address that its record has had: that number, or else the latest.

    The latest is live or retracted. Compare `slug` with the result's to know whether to redirect.
    """
    editions = Edition.objects.published().filter(record__slugs__slug=slug).with_details()
    return (editions if number is None else editions.filter(number=number)).order_by("number").last()


def later_editions(record_ids: Iterable[int], moment: datetime | None = None) -> dict[int, list[Edition]]:
    """By record, the live editions that update, reverse or contradict it."""
    later = defaultdict(list)
    for edition in Edition.objects.as_of(moment).filter(follows__in=record_ids).only(*NAMING).order_by("pk"):
        later[edition.follows_id or 0].append(edition)
    return dict(later)


def earlier_editions(versions: Iterable[Edition | Record]) -> dict[int, Edition]:
    """By record, the latest published edition of those that these follow. An unpublished record is left out."""
    followed = [version.follows_id for version in versions if version.follows_id]
    published = Edition.objects.published().filter(record__in=followed).only(*NAMING).order_by("number")
    return {edition.record_id: edition for edition in published}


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
    return assess_all(editions)
