"""A record as readers meet it: its edition, its warnings, and its links to other records."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

from django.db.models import Q

from evidence.models import Change, Edition, Record

# Enough to name an edition and link to it, with none of its prose.
NAMING = ("record", "slug", "number", "state", "headline", "event_date", "follows", "relation")


def find_edition(slug: str, number: int | None = None) -> Edition | None:
    """A published edition, by any address that its record has had: that number, or else the latest.

    The latest is live or retracted. Compare `slug` with the result's to know whether to redirect.
    """
    editions = Edition.objects.published().filter(record__slugs__slug=slug).with_details()
    return (editions if number is None else editions.filter(number=number)).order_by("-number").first()


def later_editions(record_ids: Iterable[int], moment: datetime | None = None) -> dict[int, list[Edition]]:
    """By record, the live editions that update, reverse or contradict it."""
    later = defaultdict(list)
    for edition in Edition.objects.as_of(moment).filter(follows__in=record_ids).only(*NAMING).order_by("pk"):
        later[edition.follows_id or 0].append(edition)
    return dict(later)


def earlier_editions(versions: Iterable[Edition | Record]) -> dict[int, Edition]:
    """By record, the latest published edition of those that these follow. An unpublished record is left out."""
    followed = [version.follows_id for version in versions if version.follows_id]
    editions = Edition.objects.published().filter(record__in=followed).only(*NAMING).order_by("number")
    return {edition.record_id: edition for edition in editions}


def notices(editions: Iterable[Edition]) -> dict[int, list[Change]]:
    """By edition, the retraction and notices that stand over it, newest first."""
    found = defaultdict(list)
    warnings = Q(kind__in=[Change.Kind.RETRACTION, Change.Kind.NOTICE])
    for change in Change.objects.filter(warnings, edition__in=editions).select_related("by"):
        found[change.edition_id or 0].append(change)
    return dict(found)
