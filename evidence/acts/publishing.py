"""Acts that take an edition from submission to publication and beyond (rules 1, 2, 3 and 6)."""

from django.core.exceptions import ValidationError
from django.utils import timezone

from common.db.locking import register_lock
from common.seen import require_seen
from evidence.acts.deciding import require_waiting
from evidence.acts.drafting import missing_parts
from evidence.acts.history import required_text, write_history
from evidence.acts.leads import record_leads
from evidence.acts.notices import require_live
from evidence.acts.passages import prepare_review, renew_links
from evidence.acts.source_merging import file_proposed_sources
from evidence.assessments.flags import Resting, raise_flags, undermined_by
from evidence.models import (
    Act,
    Cause,
    Change,
    Contributor,
    Edition,
    EditionBearing,
    EditionCitation,
    EditionFinding,
    EditionKind,
    EditionMeasure,
    EditionState,
    Record,
    RecordSlug,
    Tier,
)
from evidence.models.edition import OPEN_STATES
from evidence.records.lookups import lookups_if_copied
from evidence.records.review import concerns, overridden
from evidence.records.snapshots import Snapshot


@register_lock()
def submit(*, record: Record, by: Contributor, kind: str = "", note: str = "", seen: str | None = None) -> Edition:
    """Freeze the working copy as the pending edition. A published record also needs a kind and a public note."""
    record.refresh_from_db()
    require_seen(record, seen, "It was edited or submitted after you opened this list. Look at it first.")
    snapshot = Snapshot.of(record)
    if missing := missing_parts(record, snapshot):
        raise ValidationError(missing)

    was_submitted = record.editions.exists()
    latest = record.editions.last_published() if was_submitted else None
    if latest is None:
        kind, note = EditionKind.FIRST, ""
    else:
        needs_signing_again = record.editions.live().self_cosigned().exists()
        if latest.state == EditionState.LIVE and snapshot == Snapshot.of(latest) and not needs_signing_again:
            raise ValidationError("The working copy is the same as the live edition. Change it before you submit.")
        if latest.state == EditionState.RETRACTED and kind != EditionKind.CORRECTION:
            raise ValidationError("Reinstating a retracted record is a correction. Submit it as one, with a note.")
        if kind == EditionKind.FIRST or kind not in EditionKind.values:
            raise ValidationError("This record is published. Say whether this is a typo fix, update or correction.")
        note = required_text(note, "This record is published. Write a public note that tells readers what changed.")

    if was_submitted:
        # Pressing Submit again on unchanged text must not cost a co-signature.
        pending = record.editions.pending().filter(kind=kind, note=note).first()
        if pending and snapshot == Snapshot.of(pending):
            return pending
        void_open_edition(record)

    has_primary = any(row["tier"] == Tier.PRIMARY and row["verified_by_id"] for row in snapshot.citations.values())
    edition = record.editions.create(
        **snapshot.fields,
        kind=kind,
        note=note,
        tier=Tier.PRIMARY if has_primary else Tier.SECONDARY,
        submitted_by=by,
        submitted_at=timezone.now(),
    )
    edition.writers.add(*record.writers.values_list("pk", flat=True))
    _freeze_links(edition, snapshot)
    prepare_review(edition)
    write_history(Act.Kind.SUBMITTED, record, by=by, edition=edition, note=note)
    return edition


@register_lock()
def cosign(edition: Edition, *, by: Contributor, note: str = "") -> None:
    require_waiting(edition)
    if edition.cosigned_by:
        raise ValidationError(f"{edition.cosigned_by.name} has already co-signed this edition. It can be published.")
    if by.user is None or not by.user.is_active:
        raise ValidationError("Only a signed-in person can co-sign. Ask an editor.")
    if not Edition.objects.filter(pk=edition.pk).independent_of(by).exists():
        raise ValidationError(
            "You cannot co-sign an edition that you verified, interpreted, wrote or submitted. Ask another editor."
        )
    edition.cosigned_by, edition.cosigned_at = by, timezone.now()
    edition.save(update_fields=["cosigned_by", "cosigned_at"])
    write_history(Act.Kind.COSIGNED, edition.record, by=by, edition=edition, note=note)


@register_lock()
def publish(edition: Edition, *, by: Contributor, note: str = "") -> None:
    """Make that very edition live, whatever has happened to the working copy since."""
    require_waiting(edition)
    if file_proposed_sources(edition, by):
        # A merge that makes a verification lapse sends it back.
        require_waiting(edition)
    record = edition.record
    if Edition.objects.filter(pk=edition.pk).awaiting_cosignature().exists():
        raise ValidationError(
            "No verified, unretracted primary source is cited. Ask a second editor to co-sign, then publish."
        )
    if record.slug_is_taken(edition.slug):
        raise ValidationError(f"Another record has taken the address “{edition.slug}”. Change it and submit again.")

    now = timezone.now()
    earlier = 0 if edition.kind == EditionKind.FIRST else record.editions.published().count()
    for undermined, cause in undermined_by(edition).items():
        raise_flags([undermined], cause, now)
    if earlier:
        record.editions.live().update(state=EditionState.SUPERSEDED, ended_at=now)
    edition.state, edition.published_by, edition.published_at = EditionState.LIVE, by, now
    edition.number = earlier + 1
    edition.save(update_fields=["state", "published_by", "published_at", "number"])
    RecordSlug.objects.bulk_create([RecordSlug(record=record, slug=edition.slug)], ignore_conflicts=True)
    if record.next_kind or record.next_note:
        Record.objects.filter(pk=record.pk, next_note=edition.note).update(next_kind="", next_note="")
    if lookups := lookups_if_copied(edition):
        renew_links(edition)
    note = " ".join([note or edition.note, *overridden(edition, lookups)]).strip()
    write_history(Act.Kind.PUBLISHED, record, by=by, edition=edition, note=note)
    record_leads(edition, by)

    if earlier:
        Change.objects.create(kind=edition.kind, edition=edition, by=by, at=now, note=edition.note)


@register_lock()
def publish_waiting(*, record: Record, by: Contributor, seen: str | None = None) -> None:
    """Publish from a list, which shows only the working copy. Whatever needs a closer look is refused."""
    record.refresh_from_db()
    edition = record.editions.pending().first()
    if edition is None:
        raise ValidationError(["No edition is waiting. Submit it first.", *missing_parts(record)])
    labelled = (record.next_kind or edition.kind, record.next_note or edition.note)
    if Snapshot.of(edition) != Snapshot.of(record) or labelled != (edition.kind, edition.note):
        raise ValidationError("It has been edited since it was submitted. Submit it again, or open its review page.")
    require_seen(record, seen, "It was submitted after you opened this list. Review it first.")
    if resting := Resting.on(list(undermined_by(edition))):
        raise ValidationError(f"It would put {resting} under review. Publish it from its review page.")
    if questions := concerns(edition):
        raise ValidationError([*questions, "Decide on its review page."])
    publish(edition, by=by)


@register_lock()
def retract(*, record: Record, by: Contributor, note: str) -> None:
    """Take the record out of lists and counts. Its page stays, under the note."""
    edition = require_live(record)
    note = required_text(note, "Write a public note that tells readers why the record is retracted.")
    now = timezone.now()
    raise_flags([record], Cause.RETRACTED, now)
    void_open_edition(record)
    edition.state, edition.ended_at = EditionState.RETRACTED, now
    edition.save(update_fields=["state", "ended_at"])
    Change.objects.create(kind=Change.Kind.RETRACTION, edition=edition, by=by, at=now, note=note)
    write_history(Act.Kind.RETRACTED, record, by=by, edition=edition, note=note)


def _freeze_links(edition: Edition, snapshot: Snapshot) -> None:
    links = snapshot.links()
    edition.occupations.add(*snapshot.occupations)
    citations = EditionCitation.objects.bulk_create(
        EditionCitation(edition=edition, **row) for row in links["citations"]
    )
    EditionBearing.objects.bulk_create(EditionBearing(edition=edition, **row) for row in links["bearings"])
    EditionFinding.objects.bulk_create(EditionFinding(edition=edition, **row) for row in links["findings"])
    by_source = {citation.source_id: citation for citation in citations}
    EditionMeasure.objects.bulk_create(
        EditionMeasure(edition=edition, citation=by_source[row.pop("source_id")], **row)
        for row in map(dict, links["measures"])
    )


def void_open_edition(record: Record) -> None:
    record.editions.filter(state__in=OPEN_STATES).update(state=EditionState.VOID)
