"""Acts on the working copy. None of them changes what readers see."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.db.models import F

from common.db.locking import register_lock
from evidence.acts.trail import write_history
from evidence.models import PROSE_SECTIONS, Act, Bearing, Citation, Contributor, Edition, Record
from evidence.snapshots import CITATION_FIELDS, Snapshot
from occupations.models import Occupation


@register_lock()
def create_draft(
    *,
    record: Record,
    occupations: Iterable[Occupation] = (),
    citations: Iterable[Citation] = (),
    bearings: Iterable[Bearing] = (),
    by: Contributor,
    note: str = "",
) -> Record:
    """Validate and save a new record with its unsaved citations and bearings."""
    record.full_clean()
    record.save()
    record.occupations.set(occupations)
    links: list[Citation | Bearing] = [*citations, *bearings]
    for link in links:
        link.record = record
        link.full_clean()
        link.save()
    note_edit(record=record, by=by, note=note)
    return record


@register_lock()
def note_edit(*, record: Record, by: Contributor, note: str = "", kind: Act.Kind = Act.Kind.EDITED) -> None:
    """Sign a change just saved to the working copy or its links. Forms opened before it become stale."""
    Record.objects.filter(pk=record.pk).update(version=F("version") + 1)
    record.refresh_from_db(fields=["version"])
    record.writers.add(by)
    write_history(Act.Kind.DRAFTED if record.version == 1 else kind, record, by=by, note=note)


@register_lock()
def restore(*, edition: Edition, by: Contributor) -> None:
    """Replace the working copy with an earlier edition. It then needs submitting like any other edit."""
    record = Record.objects.get(pk=edition.record_id)
    snapshot = Snapshot.of(edition)
    for name, value in snapshot.fields.items():
        # An address that was never published may since have gone to another record.
        if name != "slug" or not record.slug_is_taken(value):
            setattr(record, name, value)
    record.save()
    record.occupations.set(snapshot.occupations)
    record.citations.all().delete()
    for citation in snapshot.citations.values():
        record.citations.create(**{name: citation[name] for name in CITATION_FIELDS})
    record.bearings.all().delete()
    for task_id, effect in snapshot.bearings.items():
        record.bearings.create(task_id=task_id, effect=effect)
    which = (
        f"Edition {edition.number}" if edition.number else f"The submission of {edition.submitted_at:%Y-%m-%d %H:%M}"
    )
    note_edit(record=record, by=by, note=which, kind=Act.Kind.RESTORED)


def missing_parts(record: Record) -> list[ValidationError]:
    """What the editor must still do before the record can be submitted (rule 2)."""
    occupations = set(record.occupations.all())
    needs = [
        (record.stage_id, "Choose an evidence stage."),
        (record.technology_id, "Choose a technology."),
        (record.event_date, "Give the event date; the year alone will do."),
        (occupations, "Add at least one occupation."),
        *(
            (getattr(record, name).strip(), f"Write “{str(getattr(Record, name).field.verbose_name).capitalize()}”.")
            for name in PROSE_SECTIONS
        ),
        (record.interpreted_by_id, "Say who interpreted the source."),
        (
            record.citations.filter(verified_by__isnull=False).exists(),
            "Cite a verified source: open it, then say who verified it and what was read.",
        ),
        *(
            (task.occupation in occupations, f"Add {task.occupation} to the occupations, or remove “{task.title}”.")
            for task in (bearing.task for bearing in record.bearings.select_related("task__occupation"))
        ),
    ]
    return [ValidationError(instruction) for present, instruction in needs if not present]
