"""Records as lines in a list."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from common.db.prepared import prepared
from evidence.models import Change, Edition, EditionState, Relation
from evidence.reading.records import NAMING, later_editions, retractions


@dataclass(frozen=True)
class Line:
    """An edition without its prose, and with the cautions that must travel with its headline."""

    edition: Edition
    url: str
    later: list[Edition]
    has_notice: bool
    is_retracted: bool

    @property
    def is_reversed(self) -> bool:
        return any(edition.relation == Relation.REVERSES for edition in self.later)

    @property
    def is_contradicted(self) -> bool:
        return any(edition.relation == Relation.CONTRADICTS for edition in self.later)

    @property
    def needs_caution(self) -> bool:
        return bool(self.later) or self.has_notice or self.edition.state != EditionState.LIVE


def lines(edition_ids: Sequence[int], moment: datetime | None = None) -> dict[int, Line]:
    """By id, in the order given. On a dated page each links to the very edition that readers saw."""
    editions = {edition.pk: edition for edition in _named(list(edition_ids))}
    later = later_editions([edition.record_id for edition in editions.values()], moment)
    retracted = retractions(editions.values())
    noticed = set(_with_notices(list(editions), moment))
    return {
        edition.pk: Line(
            edition=edition,
            url=edition.permalink if moment or edition.state != EditionState.LIVE else edition.get_absolute_url(),
            later=later.get(edition.record_id, []),
            has_notice=edition.pk in noticed,
            is_retracted=edition.pk in retracted,
        )
        for edition in (editions[pk] for pk in edition_ids)
    }


@prepared
def _named(edition_ids: list[int]) -> QuerySet[Edition]:
    return Edition.objects.filter(pk__in=edition_ids).select_related("stage").only(*NAMING, "stage")


@prepared
def _with_notices(edition_ids: list[int], moment: datetime | None) -> QuerySet[Change, int | None]:
    notices = Change.objects.filter(edition__in=edition_ids, kind=Change.Kind.NOTICE).order_by()
    return (notices.filter(at__lte=moment) if moment else notices).values_list("edition", flat=True)
