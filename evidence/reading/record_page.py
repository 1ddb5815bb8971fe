"""What the record page shows. The admin's preview shows the same, so an editor sees what a reader will."""

from typing import Any

from django.db.models import QuerySet

from common.db.prepared import prepared
from evidence.assessment import assess, current_judgements
from evidence.models import PROSE_SECTIONS, Change, Edition, EditionState, Record, Tier
from evidence.reading.records import assessments, earlier_editions, later_editions, retractions


def record_context(version: Edition | Record) -> dict[str, Any]:
    """The context of records/record.html, for a published edition, a submission or an incomplete working copy."""
    record_id = version.record_id if isinstance(version, Edition) else version.pk
    citations, bearings = list(version.citations.all()), list(version.bearings.all())
    judgements = current_judgements([bearing.task_id for bearing in bearings])
    by_task = {judgement.task_id: judgement for judgement in judgements}
    context = {
        "version": version,
        "bearings": [(bearing, by_task.get(bearing.task_id)) for bearing in bearings],
        "citations": citations,
        "is_primary": any(each.tier == Tier.PRIMARY and each.verified_by_id for each in citations),
        "earlier": earlier_editions([version]).get(version.follows_id) if version.follows_id else None,
        "later": later_editions([record_id]).get(record_id, []),
    }
    if isinstance(version, Edition) and version.published_at:
        return context | _publication(version)
    needs_cosignature = not any(each.tier == Tier.PRIMARY and each.counts for each in citations)
    return context | {"preview": True, "needs_cosignature": needs_cosignature, "assessment": assess(version)}


def _publication(edition: Edition) -> dict[str, Any]:
    editions = [edition]
    if (edition.number, edition.state) != (1, EditionState.LIVE):
        published = Edition.objects.published().filter(record=edition.record_id)
        editions = list(published.defer(*PROSE_SECTIONS).order_by("number"))
    by_pk, latest = {each.pk: each for each in editions}, editions[-1]
    changes = _changes(list(by_pk))
    for change in changes:
        change.edition = by_pk[change.edition_id or 0]
    return {
        "first": editions[0],
        "latest": latest,
        "changes": changes,
        "retraction": retractions([edition]).get(edition.pk),
        "notices": [c for c in changes if c.kind == Change.Kind.NOTICE and c.edition == edition],
        "assessment": assessments([edition])[0],
    }


@prepared
def _changes(edition_ids: list[int]) -> QuerySet[Change]:
    return Change.objects.filter(edition__in=edition_ids).select_related("by")
