"""Taking what `load_starter` offered from a list, many at a time. Whatever needs a closer look is refused."""

from django.core.exceptions import ValidationError

from common.db.locking import register_lock
from evidence.acts.assessing import amend_assessment, publish_assessment
from evidence.acts.correcting import accept_correction, as_corrected
from evidence.acts.deciding import require_waiting
from evidence.acts.notices import add_notice
from evidence.acts.publishing import publish, submit
from evidence.assessments.plan import Plan
from evidence.models import AssessmentDraft, Change, Contributor, Correction, Edition, Record
from evidence.records.queues import unpublished_follow_ups
from evidence.records.review import concerns
from evidence.records.snapshots import Snapshot

# A notice stays with its edition, so it must still be true once the later record is published.
AWAITED = "On this date, a later report on this event awaits review. It may change what this record shows."


@register_lock()
def publish_starter_correction(correction: Correction, *, by: Contributor, seen: str | None = None) -> None:
    """Accept, submit and publish it. One that needs a second signature is left waiting for that."""
    require_waiting(correction, seen)
    _require_starters(correction.by)
    live = correction.record.editions.live().first()
    if live is None or Snapshot.of(live) != Snapshot.of(correction.record):
        raise ValidationError("The record has unpublished work in it. Open the offer.")
    if as_corrected(correction).clashes:
        raise ValidationError("An editor has changed the same words. Open the offer, and choose which to keep.")
    if live.sign_offs.unwithdrawn().exists():
        raise ValidationError("A person has signed off the record, and new words would end that. Open the offer.")
    if Change.objects.filter(edition=live, kind=Change.Kind.NOTICE).exclude(note=AWAITED).exists():
        raise ValidationError("The record carries a notice, which a new edition would take down. Open the offer.")
    known = concerns(live)
    accept_correction(correction, by=by)
    record = Record.objects.get(pk=correction.record_id)
    edition = submit(record=record, by=by, kind=record.next_kind, note=record.next_note)
    if questions := [each for each in concerns(edition) if each not in known]:
        raise ValidationError([*questions, "Open the offer."])
    if Edition.objects.ready().filter(pk=edition.pk).exists():
        publish(edition, by=by)
        if unpublished_follow_ups(record).exists():
            add_notice(record=record, by=by, note=AWAITED)


@register_lock()
def publish_starter_assessment(draft: AssessmentDraft, *, by: Contributor, seen: str | None = None) -> None:
    require_waiting(draft, seen)
    _require_starters(draft.proposed_by)
    written, now = Plan.as_written(draft.latest), Plan.current(draft)
    # Records that arrived meanwhile cannot outdate a draft that only adds tasks or rewords them.
    if written.baseline != now.baseline and written.live == now.live and not _judges_again(now):
        amend_assessment(draft=draft, content=now.content, by=by)
    publish_assessment(draft=draft, by=by)


def _judges_again(plan: Plan) -> bool:
    return plan.names_answer or any(plan.page.task(task.slug).judgement != task.judgement for task in plan.live.tasks)


def _require_starters(writer: Contributor) -> None:
    if not Contributor.starters().filter(pk=writer.pk).exists():
        raise ValidationError("Only what the starter offers can be published from this list. Open it.")
