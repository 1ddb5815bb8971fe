from functools import cache, cached_property

from django.db.models import Exists, OuterRef, Prefetch, QuerySet

from evidence.models import Act, Correction, Edition, EditionState, Record
from evidence.models.edition import DROPPED_STATES
from evidence.records.queues import unpublished_follow_ups
from evidence.records.snapshots import Snapshot


def listed(records: QuerySet[Record]) -> QuerySet[Record]:
    """With only what a row of the list shows, and none of the prose."""
    editions = Prefetch("editions", _editions_for_status().only("record", "state"), to_attr="status_editions")
    return records.only("headline", "event_date", "version", "stage__name").prefetch_related(editions)


@cache
def _editions_for_status() -> QuerySet[Edition]:
    awaiting = Edition.objects.awaiting_cosignature().filter(pk=OuterRef("pk"))
    current = Edition.objects.exclude(state__in=[*DROPPED_STATES, EditionState.SUPERSEDED])
    return current.annotate(awaiting=Exists(awaiting)).order_by("pk")


class Status:
    """Where a record stands: what readers have of it, and what is on its way to them."""

    def __init__(self, record: Record) -> None:
        self.record = record
        editions = getattr(record, "status_editions", None)
        if editions is None:
            editions = _editions_for_status().filter(record=record)
        by_state = {edition.state: edition for edition in editions}
        self.live = by_state.get(EditionState.LIVE)
        self.latest = self.live or by_state.get(EditionState.RETRACTED)
        self.pending = by_state.get(EditionState.PENDING)
        self.returned = by_state.get(EditionState.SENT_BACK)
        self.awaits_cosignature: bool = getattr(self.pending, "awaiting", False)

    @property
    def next_step(self) -> str:
        if self.pending:
            return "Awaiting a co-signature" if self.awaits_cosignature else "Ready to publish"
        return "Sent back" if self.returned else ""

    @property
    def label(self) -> str:
        if not self.latest:
            return self.next_step or "Draft"
        public = "Published" if self.live else "Retracted"
        return f"{public}; new edition {self.next_step.lower()}" if self.next_step else public

    @cached_property
    def sent_back(self) -> Act | None:
        return self.returned.acts.filter(kind=Act.Kind.SENT_BACK).first() if self.returned else None

    @cached_property
    def follow_ups(self) -> QuerySet[Record]:
        return unpublished_follow_ups(self.record)

    @cached_property
    def corrections(self) -> QuerySet[Correction]:
        return Correction.objects.waiting().filter(record=self.record).select_related("by")

    @cached_property
    def has_unsubmitted_edits(self) -> bool:
        frozen = self.pending or self.returned or self.latest
        return frozen is not None and Snapshot.of(frozen) != Snapshot.of(self.record)
