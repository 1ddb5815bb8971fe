"""Acts on a source, which reach every record that cites it."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.utils import timezone

from common.db.locking import register_lock
from evidence.acts.copy_moves import follow_address
from evidence.acts.deciding import send_back
from evidence.acts.drafting import note_edit
from evidence.acts.history import log, required_text
from evidence.acts.links import UNVERIFIED, tidy_text
from evidence.acts.notices import add_notice
from evidence.assessments.flags import raise_flags
from evidence.models import Act, Cause, Citation, Contributor, Edition, Record, Source
from evidence.sources.matching import Holdings, on_file


@register_lock()
def save_source(*, source: Source, by: Contributor) -> Source:
    """The one way to add or change a source. A new one whose document is on file gives the one on file."""
    if not source.pk:
        return add_source(source=source)
    stored = Source.objects.filter(pk=source.pk).first()
    if stored is None:
        raise ValidationError("This source has been merged into another, or deleted. Look for it in the list.")
    tidy_text(source)
    source.retracted_at, source.retraction_note = stored.retracted_at, stored.retraction_note
    source.full_clean()
    if (source.details(), source.shared) == (stored.details(), stored.shared):
        return source
    is_another_document = not source.is_same_document(stored)
    if source.unique_by() != stored.unique_by() and (source.url or source.identifier) and (twin := on_file(source)):
        raise ValidationError(f"This document is already on file, as “{twin}”. Merge the two instead.")
    source.save()
    if is_another_document:
        follow_address(source)
    why = f"The address or identifier of “{source.title}” changed"
    lapsed = lapse_verifications(source, by=by, why=why) if is_another_document else {}
    for record in Record.objects.filter(citations__source=source):
        note = f"Edited the details of “{source.title}”.{lapsed.get(record.pk, '')}"
        note_edit(record=record, by=by, kind=Act.Kind.SOURCE_CHANGED, note=note)
    return source


@register_lock()
def add_authors(*, source: Source, authors: Sequence[str], by: Contributor | None) -> None:
    """Only where it has none. That edits the records that cite it, so `by` may be None only if there are none."""
    source.refresh_from_db()
    if source.authors or not authors:
        return
    if by is None and Citation.objects.filter(source=source).exists():
        raise ValidationError(f"A record cites “{source.title}”, so say who adds its authors, with --as USERNAME.")
    source.authors = Source._meta.get_field("authors").clean(authors, source)
    source.save()
    if by:
        for record in Record.objects.filter(citations__source=source):
            note_edit(
                record=record, by=by, kind=Act.Kind.SOURCE_CHANGED, note=f"Added the authors of “{source.title}”."
            )


def lapse_verifications(source: Source, *, by: Contributor, why: str) -> dict[int, str]:
    """Rule 9. A pending edition is frozen, so it is sent back. Returns a sentence for each record's history."""
    verified = Citation.objects.filter(source=source, verified_by__isnull=False)
    notes = {each.record_id: f" The verification by {each.verified_by} lapsed." for each in verified}
    verified.update(**UNVERIFIED)
    pending = Edition.objects.pending().filter(citations__source=source, citations__verified_by__isnull=False)
    for edition in pending.distinct():
        send_back(edition, by=by, note=f"{why}, so its verification lapsed. Verify it and submit again.")
    return notes


@register_lock()
def add_source(*, source: Source) -> Source:
    """Save the source, or return the one already on file for the same document."""
    tidy_text(source)
    source.clean_fields()
    if existing := on_file(source):
        return existing
    source.save()
    return source


@register_lock()
def propose_source(*, source: Source, beside: Holdings) -> Source:
    """The one on file, or else the source as this proposal describes it. `beside` has those it has cited so far."""
    tidy_text(source)
    source.full_clean()
    if existing := on_file(source) or beside.find(source):
        return existing
    source.is_proposed = True
    source.set_keys()
    # A revision, or a second record from one document, says the very same again.
    alike = Source.objects.filter(is_proposed=True, url_key=source.url_key, shared=False, **source.details())
    source = alike.first() or source
    if not source.pk:
        source.save()
    beside.add(source)
    return source


@register_lock()
def retract_source(*, source: Source, by: Contributor, note: str) -> None:
    source.refresh_from_db()
    if source.retracted_at:
        raise ValidationError("This source is already marked retracted.")
    source.retraction_note = required_text(note, "Write a public note that says who retracted the source, and why.")
    source.retracted_at = timezone.now()
    source.save()
    records = _announce(source, "was retracted", source.retraction_note, by)
    raise_flags(records, Cause.SOURCE_RETRACTED, source.retracted_at)
    log("retracted", f"source {source.pk}", by)


@register_lock()
def reinstate_source(*, source: Source, by: Contributor, note: str) -> None:
    """Take the mark off. What it put under review stays so until an editor confirms it."""
    source.refresh_from_db()
    if not source.retracted_at:
        raise ValidationError("This source is not marked retracted.")
    note = required_text(note, "Write a public note that says why the source is no longer marked retracted.")
    source.retracted_at, source.retraction_note = None, ""
    source.save()
    _announce(source, "is no longer marked retracted", note, by)
    log("reinstated", f"source {source.pk}", by)


def _announce(source: Source, what: str, note: str, by: Contributor) -> list[Record]:
    """Put a notice on each live record that cites the source, under the title that its readers know."""
    editions = Edition.objects.live().filter(citations__source=source).select_related("record").distinct()
    for edition in editions:
        title = edition.citations.filter(source=source)[0].document.title
        add_notice(record=edition.record, by=by, note=f"The source “{title}” {what}. {note}")
    return [edition.record for edition in editions]
