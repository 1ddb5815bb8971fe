"""Acts on a correction that a program offers for a record (rule 11)."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.core.exceptions import ValidationError
from django.utils import timezone

from common import merging
from common.db.locking import register_lock
from common.seen import shown
from evidence.acts.deciding import require_open, require_waiting, settle
from evidence.acts.drafting import overwrite_draft
from evidence.acts.history import log, required_text
from evidence.acts.sources import add_authors, save_source
from evidence.models import Act, Contributor, Correction, CorrectionState, Edition, EditionKind, Record, Source
from evidence.records.snapshots import Snapshot

# How a source is described, apart from its authors. None of it says which document it is.
DESCRIPTION = ("title", "title_reconstructed", "publisher")


@shown.register
def _shown(correction: Correction) -> Any:
    return [correction.state, correction.offered_at, correction.record.version]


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
        require_open(replacing)
        # The editor's note is about what they sent back, however often that has been revised since.
        if correction.state == CorrectionState.SENT_BACK or not correction.note:
            correction.earlier_content = correction.content
    correction.kind = kind
    correction.based_on = based_on or record.editions.last_published()
    correction.content = snapshot.as_json()
    correction.public_note = required_text(public_note, "Write a public note that tells readers what was wrong.")
    correction.state, correction.offered_at, correction.decided_at = CorrectionState.WAITING, timezone.now(), None
    correction.save()
    log("offered", f"correction {correction.pk}", by)
    return correction


def as_corrected(correction: Correction) -> merging.Merged[Snapshot]:
    """What the working copy would say once the correction is accepted. In a clash, the offer is `mine`."""
    working, offered = Snapshot.of(Record.objects.get(pk=correction.record_id)), Snapshot.from_json(correction.content)
    base = Snapshot.of(correction.based_on) if correction.based_on else working
    return base.merge(replace(offered, fields=offered.fields | {"slug": base.fields["slug"]}), working)


@register_lock()
def accept_correction(
    correction: Correction,
    *,
    by: Contributor,
    note: str = "",
    seen: str | None = None,
    chosen: Mapping[str, Any] | None = None,
) -> None:
    """Put it into the working copy. It is then submitted and published like any other edit.

    `chosen` must settle each place where it clashes with what an editor has written since.
    """
    require_waiting(correction, seen)
    merged, clashes = as_corrected(correction)
    corrected, unsettled = merging.settle(merged.keyed(), clashes, chosen or {})
    if unsettled:
        raise ValidationError("Wherever the offer and the working copy changed the same thing, choose which to keep.")
    offered = Snapshot.from_json(correction.content)
    for source in Source.objects.filter(pk__in=offered.citations.keys() & corrected["citations"].keys()):
        details = corrected["citations"][source.pk]["details"]
        add_authors(source=source, authors=details["authors"], by=by)
        if correction.based_on:
            _redescribe(source, details, correction.based_on, by)
    record = Record.objects.get(pk=correction.record_id)
    if record.editions.published().exists():
        record.next_kind = record.next_kind if record.next_kind == EditionKind.CORRECTION else correction.kind
        record.next_note = "\n\n".join(dict.fromkeys(filter(None, [record.next_note, correction.public_note])))
    said = f"Accepted a correction from {correction.by}: {correction.public_note}"
    overwrite_draft(
        record=record,
        snapshot=Snapshot.from_keyed(corrected),
        by=by,
        note=said,
        kind=Act.Kind.EDITED,
        signed=offered,
    )
    record.writers.add(correction.by)
    settle(correction, CorrectionState.ACCEPTED, by, note)


def _redescribe(source: Source, details: Mapping[str, Any], base: Edition, by: Contributor) -> None:
    """Only where nobody has changed it since that edition."""
    for citation in base.citations.filter(source=source):
        for name in DESCRIPTION:
            if getattr(source, name) == getattr(citation.document, name):
                setattr(source, name, details[name])
        if source.details() != Source.objects.get(pk=source.pk).details():
            save_source(source=source, by=by)
