"""Merging two sources that are one document. Editions hold their own copy, so readers see no difference."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError

from common.db.locking import register_lock
from evidence.acts.alerts import move_alerts
from evidence.acts.copy_moves import move_copies
from evidence.acts.drafting import note_edit
from evidence.acts.history import log
from evidence.acts.source_changes import copies_changed
from evidence.acts.sources import lapse_verifications, retract_source
from evidence.models import Act, Citation, Contributor, Edition, EditionCitation, Measure, Record, Source, Tier
from evidence.sources.matching import on_file


@register_lock()
def merge_sources(*, kept: Source, twin: Source, by: Contributor) -> None:
    """Make everything that cites `twin` cite `kept`, fill the gaps in `kept` from it, and remove it."""
    if Source.objects.filter(pk__in=[kept.pk, twin.pk]).count() != 2:
        raise ValidationError("Choose two different sources that are both still on file.")
    kept.refresh_from_db()
    twin.refresh_from_db()

    _share_retraction(kept, twin, by)
    why = f"“{twin.title}” was merged into a source with another identifier"
    lapsed = lapse_verifications(twin, by=by, why=why) if identifiers_differ(kept, twin) else {}
    notes = {
        citation.record: lapsed.get(citation.record_id, "") + _move(citation, kept)
        for citation in Citation.objects.filter(source=twin)
    }
    Measure.objects.filter(source=twin).update(source=kept)
    EditionCitation.objects.filter(source=twin).update(source=kept)
    move_alerts(twin=twin, kept=kept)
    move_copies(twin=twin, kept=kept, are_one=not identifiers_differ(kept, twin))
    twin.aliases.update(source=kept)
    twin.leads.update(source=kept)
    twin.copied_leads.update(copy_source=kept)
    known_by = ("title", "publisher", "published", "identifier_key", "url_key")
    kept.aliases.create(**{name: getattr(twin, name) for name in known_by})
    log(f"merged source {twin.pk} into", f"source {kept.pk}", by)
    twin.delete()
    if kept.is_proposed and not twin.is_proposed and not on_file(kept):
        kept.is_proposed = False
        kept.save()

    if _fill_gaps(kept, twin):
        notes = dict.fromkeys(Record.objects.filter(citations__source=kept), "") | notes
    for record, dropped in notes.items():
        note = f"Merged “{twin.title}” into “{kept.title}”.{dropped}"
        note_edit(record=record, by=by, kind=Act.Kind.SOURCE_CHANGED, note=note)
    if kept.copies.exists():
        copies_changed(kept)


def file_proposed_sources(edition: Edition, by: Contributor) -> bool:
    """Publishing puts them on file. Where the document has come on file meanwhile, that entry stays.

    Returns whether there were any.
    """
    proposed = edition.citations.filter(source__is_proposed=True).order_by("source").values_list("source", flat=True)
    for source in (Source.objects.get(pk=pk) for pk in dict.fromkeys(proposed)):
        if filed := on_file(source):
            merge_sources(kept=filed, twin=source, by=by)
        else:
            Source.objects.filter(pk=source.pk).update(is_proposed=False)
    return bool(proposed)


def identifiers_differ(one: Source, other: Source) -> bool:
    """Then they may not be one document, and a verification of one says nothing of the other (rule 9)."""
    return len({one.identifier_key, other.identifier_key} - {""}) == 2


def strongest_first(citations: Iterable[Citation], kept: Source) -> list[Citation]:
    """Of one record's citations of two merged sources, the first stays."""
    return sorted(
        citations, key=lambda each: (each.verified_by_id is None, each.tier != Tier.PRIMARY, each.source_id != kept.pk)
    )


def _share_retraction(kept: Source, twin: Source, by: Contributor) -> None:
    """They are one document, so a retraction of either reaches the records that cite the other."""
    if not (kept.retracted_at or twin.retracted_at):
        return
    marked, other = (kept, twin) if kept.retracted_at else (twin, kept)
    if not other.retracted_at:
        retract_source(source=other, by=by, note=marked.retraction_note)
    kept.retracted_at = marked.retracted_at
    kept.retraction_note = "\n\n".join(dict.fromkeys([marked.retraction_note, other.retraction_note]))
    kept.save()


def _move(citation: Citation, kept: Source) -> str:
    """A record that cited both keeps the stronger citation. Says what was dropped, for its history."""
    both = Citation.objects.filter(record=citation.record_id, source__in=[kept.pk, citation.source_id])
    stays, *others = strongest_first(both, kept)
    said = ""
    for dropped in others:
        said = f" It cited both, so a {dropped.tier} citation was dropped."
        if dropped.verified_by:
            said += f" {dropped.verified_by} had verified it on {dropped.verified_on}, reading: {dropped.read}"
        dropped.delete()
    stays.source = kept
    stays.save()
    return said


def _fill_gaps(kept: Source, twin: Source) -> bool:
    gaps = [name for name in ("authors", "publisher", "published", "url", "archive_url") if not getattr(kept, name)]
    # An address can name the identifier, and the source must stay known by that one.
    if not kept.identifier_key:
        gaps.append("identifier")
    before = kept.details()
    for name in gaps:
        setattr(kept, name, getattr(twin, name))
    if kept.details() == before:
        return False
    kept.save()
    return True
