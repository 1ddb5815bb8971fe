"""Acts on a correction that a program offers for a record (rule 11)."""

from dataclasses import replace

from django.core.exceptions import ValidationError
from django.utils import timezone

from common.db.locking import register_lock
from common.merging import Merged
from evidence.acts.drafting import overwrite_draft
from evidence.acts.trail import log, required_text
from evidence.models import Act, Contributor, Correction, CorrectionState, Edition, EditionKind, Record
from evidence.snapshots import Snapshot

OPEN = (CorrectionState.WAITING, CorrectionState.SENT_BACK)


@register_lock()
def offer_correction(
    *,
    record: Record,
    snapshot: Snapshot,
    public_note: str,
    by: Contributor,
    replacing: Correction | None = None,
    kind: str = EditionKind.CORRECTION,
    based_on: Edition | None = None,
) -> Correction:
    """`snapshot` is all that the record should say, citing saved sources. `replacing` revises an earlier offer.

    `based_on` is the edition that its writer had, if that was not the latest.
    """
    correction = replacing or Correction(record=record, by=by)
    if replacing:
        _require(replacing, *OPEN)
    correction.kind = kind
    correction.based_on = based_on or record.editions.published().order_by("number").last()
    correction.content = snapshot.as_json()
    correction.public_note = required_text(public_note, "Write a public note that tells readers what was wrong.")
    correction.state, correction.offered_at, correction.decided_at = CorrectionState.WAITING, timezone.now(), None
    correction.save()
    log("offered", f"correction {correction.pk}", by)
    return correction


def as_corrected(correction: Correction) -> Merged[Snapshot]:
    """What the working copy would say once the correction is accepted. In a clash, the offer is `mine`."""
    working, offered = Snapshot.of(Record.objects.get(pk=correction.record_id)), correction.snapshot
    base = Snapshot.of(correction.based_on) if correction.based_on else working
    return base.merge(replace(offered, fields=offered.fields | {"slug": base.fields["slug"]}), working)


@register_lock()
def accept_correction(*, correction: Correction, by: Contributor, note: str = "") -> None:
    """Put it into the working copy. It is then submitted and published like any other edit."""
    _require(correction, CorrectionState.WAITING)
    record = Record.objects.get(pk=correction.record_id)
    if record.editions.published().exists():
        record.next_kind = record.next_kind if record.next_kind == EditionKind.CORRECTION else correction.kind
        record.next_note = "\n\n".join(dict.fromkeys(filter(None, [record.next_note, correction.public_note])))
    said = f"Accepted a correction from {correction.by}: {correction.public_note}"
    overwrite_draft(record=record, snapshot=as_corrected(correction).value, by=by, note=said, kind=Act.Kind.EDITED)
    record.writers.add(correction.by)
    _decide(correction, CorrectionState.ACCEPTED, by, note)


@register_lock()
def send_back_correction(*, correction: Correction, by: Contributor, note: str) -> None:
    _require(correction, CorrectionState.WAITING)
    _decide(correction, CorrectionState.SENT_BACK, by, required_text(note, "Write a note that says what must change."))


@register_lock()
def decline_correction(*, correction: Correction, by: Contributor, note: str) -> None:
    _require(correction, *OPEN)
    _decide(correction, CorrectionState.DECLINED, by, required_text(note, "Write a note that says why."))


@register_lock()
def withdraw_correction(*, correction: Correction, by: Contributor) -> None:
    _require(correction, *OPEN)
    _decide(correction, CorrectionState.WITHDRAWN, by, correction.note)


def _require(correction: Correction, *states: CorrectionState) -> None:
    correction.refresh_from_db()
    if correction.state not in states:
        raise ValidationError(f"This correction was already {correction.get_state_display().lower()}.")


def _decide(correction: Correction, state: CorrectionState, by: Contributor, note: str) -> None:
    correction.state, correction.decided_at, correction.note = state, timezone.now(), note
    correction.save()
    log(state.value, f"correction {correction.pk}", by)
