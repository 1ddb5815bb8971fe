"""Acts on a source, which reach every record that cites it."""

from django.core.exceptions import ValidationError
from django.utils import timezone

from common.db.locking import register_lock
from evidence.acts.publishing import add_notice
from evidence.acts.trail import flag_judgements, log, required_text
from evidence.duplicates import on_file
from evidence.models import Contributor, Edition, Record, ReviewFlag, Source


@register_lock()
def add_source(*, source: Source) -> Source:
    """Save the source, or return the one already on file for the same document."""
    source.full_clean()
    if existing := on_file(source):
        return existing
    source.save()
    return source


@register_lock()
def retract_source(*, source: Source, by: Contributor, note: str) -> None:
    source.refresh_from_db()
    if source.retracted_at:
        raise ValidationError("This source is already marked retracted.")
    source.retraction_note = required_text(note, "Write a public note that says who retracted the source, and why.")
    source.retracted_at = timezone.now()
    source.save()
    for record in _announce(source, "was retracted", source.retraction_note, by):
        flag_judgements(record, ReviewFlag.Cause.SOURCE_RETRACTED, source.retracted_at)
    log("retracted", f"source {source.pk}", by)


@register_lock()
def reinstate_source(*, source: Source, by: Contributor, note: str) -> None:
    """Take the mark off. Judgements that it put under review stay so until they are reaffirmed."""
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
