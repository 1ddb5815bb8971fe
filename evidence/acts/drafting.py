"""Acts on the working copy. None of them changes what readers see."""

from collections.abc import Iterable
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Subquery

from common.db.locking import register_lock
from common.db.validation import save_valid
from common.seen import require_seen, shown
from evidence.acts.history import write_history
from evidence.acts.links import lapse_if_swapped, replace_links, rows_from, tidy_text
from evidence.acts.signatures import settle_signatures
from evidence.models import (
    PROSE_SECTIONS,
    Act,
    Bearing,
    Citation,
    Contributor,
    Edition,
    Finding,
    Measure,
    Record,
    SavedDraft,
    Scope,
    Source,
)
from evidence.models.edition import OPEN_STATES
from evidence.records.comparison import compare
from evidence.records.snapshots import Row, Snapshot
from occupations.models import Occupation

EDITED = "Somebody has just edited the working copy, or submitted it. Look at the comparison again first."


@shown.register
def _shown(record: Record) -> Any:
    # A list has loaded each row's editions already.
    editions = record.status_editions if hasattr(record, "status_editions") else record.editions.only("record", "state")
    return [record.version, [edition.pk for edition in editions if edition.state in OPEN_STATES]]


@register_lock()
def save_draft(
    *,
    record: Record,
    by: Contributor,
    occupations: Iterable[Occupation] | None = None,
    citations: Iterable[Citation] | None = None,
    bearings: Iterable[Bearing] | None = None,
    findings: Iterable[Finding] | None = None,
    measures: Iterable[Measure] | None = None,
    note: str = "",
    kind: Act.Kind = Act.Kind.EDITED,
    signed: Snapshot | None = None,
) -> bool:
    """The one way to add or change a working copy. Returns whether anything changed.

    Each kind of link is None, to leave it alone, or the whole list that is wanted. An unchanged save signs nothing, so
    that looking a record over does not bar an editor from co-signing it. `signed` is as for `settle_signatures`.
    """
    stored = Record.objects.filter(pk=record.pk).first() if record.pk else None
    if record.pk and not stored:
        raise ValidationError("This draft has been deleted. Save your text as a new record.")
    before = Snapshot.of(stored) if stored else None
    if stored and before:
        _keep_unkept(stored, before)
        record.version = stored.version
    if citations is not None:
        citations = [lapse_if_swapped(citation, by) for citation in citations]
    findings = None if findings is None else list(findings)
    for row in (record, *(citations or ()), *(findings or ())):
        tidy_text(row)
    found = (
        before.findings if before and findings is None else {each.occupation_id: each.text for each in findings or ()}
    )
    settle_signatures(record, citations or (), found, by=by, before=before, signed=signed)
    save_valid(record)
    given: dict[str, Iterable[Any] | None] = {
        "citations": citations,
        "bearings": bearings,
        "findings": findings,
        "measures": measures,
    }
    links: dict[str, list[Any]] = {name: list(rows) for name, rows in given.items() if rows is not None}
    for name, rows in links.items():
        replace_links(record, name, rows, is_new=not stored)

    if not (stored and before):
        named = [occupation.pk for occupation in occupations or ()]
        record.occupations.add(*named)
        # In the order in which they are read back, so that an unchanged draft is kept as the same JSON.
        links.get("citations", []).sort(key=lambda citation: citation.tier)
        _sign(record, Snapshot.from_rows(record, occupations=named, **links), by, note, kind)
        return True
    if occupations is not None:
        record.occupations.set(occupations)
    after = Snapshot.of(Record.objects.get(pk=record.pk))
    same_note = (stored.next_kind, stored.next_note) == (record.next_kind, record.next_note)
    if after == before and same_note:
        return False
    if not note:
        changed = [each.label.lower() for each in compare(before, after)] + ([] if same_note else ["public note"])
        note = f"Changed: {', '.join(changed)}."
    _sign(record, after, by, note, kind)
    return True


def create_draft(*, record: Record, by: Contributor, **links_and_note: Any) -> Record:
    """`save_draft`, for a new record."""
    save_draft(record=record, by=by, **links_and_note)
    return record


@register_lock()
def note_edit(*, record: Record, by: Contributor, note: str = "", kind: Act.Kind = Act.Kind.EDITED) -> None:
    """Sign and keep the working copy as it now is. Only acts that reach it by way of a source need call this."""
    stored = Record.objects.get(pk=record.pk)
    _sign(stored, Snapshot.of(stored), by, note, kind)
    record.version = stored.version


@register_lock()
def note_where_to_look(*, record: Record, hint: str) -> None:
    """Where a primary source may be. It is no part of the text, so it is in no edition and makes nobody a writer."""
    record.look_for = hint
    record.save(update_fields=["look_for"])


def _sign(record: Record, snapshot: Snapshot, by: Contributor, note: str, kind: Act.Kind) -> None:
    record.version += 1
    Record.objects.filter(pk=record.pk).update(version=record.version)
    record.writers.add(by)
    act = write_history(Act.Kind.DRAFTED if record.version == 1 else kind, record, by=by, note=note)
    kept = kept_draft(act, record, snapshot)
    # The desk compares the two as JSON, which an earlier release may have written with fewer fields.
    if record.version > 1 and (submitted := _last_submitted(record)) and Snapshot.from_json(submitted) == snapshot:
        kept.content = submitted
    kept.save()


def _last_submitted(record: Record) -> Row | None:
    submission = record.acts.filter(kind=Act.Kind.SUBMITTED).values("pk")[:1]
    drafts = SavedDraft.objects.filter(act__record=record, act__lt=Subquery(submission))
    return drafts.order_by("-act").values_list("content", flat=True).first()


@register_lock()
def restore(*, edition: Edition, by: Contributor, seen: str | None = None) -> None:
    """Replace the working copy with an earlier edition. It then needs submitting like any other edit."""
    which = (
        f"Edition {edition.number}" if edition.number else f"The submission of {edition.submitted_at:%Y-%m-%d %H:%M}"
    )
    record = Record.objects.get(pk=edition.record_id)
    require_seen(record, seen, EDITED)
    overwrite_draft(record=record, snapshot=Snapshot.of(edition), by=by, note=which, kind=Act.Kind.RESTORED)


@register_lock()
def restore_draft(*, saved: SavedDraft, by: Contributor, seen: str | None = None) -> None:
    """Replace the working copy with what an earlier edit left. What it replaces stays in the history too."""
    record = Record.objects.get(pk=saved.act.record_id)
    require_seen(record, seen, EDITED)
    record.next_kind, record.next_note = saved.next_kind, saved.next_note
    overwrite_draft(
        record=record, snapshot=Snapshot.from_json(saved.content), by=by, note=str(saved), kind=Act.Kind.RESTORED
    )


def overwrite_draft(
    *, record: Record, snapshot: Snapshot, by: Contributor, note: str, kind: Act.Kind, signed: Snapshot | None = None
) -> None:
    """Where `snapshot` is a merge, which nobody signed, `signed` is the version that was merged in."""
    fields = dict(snapshot.fields)
    # An address that was never published may since have gone to another record, and an earlier draft be deleted.
    if record.slug_follows_headline() or record.slug_is_taken(fields["slug"]):
        del fields["slug"]
    if not Record.objects.filter(pk=fields["follows_id"]).exists():
        fields |= {"follows_id": None, "relation": ""}
    for name, value in fields.items():
        setattr(record, name, value)
    occupations = Occupation.objects.filter(pk__in=snapshot.occupations)
    save_draft(
        record=record,
        by=by,
        occupations=occupations,
        **rows_from(snapshot),
        note=note,
        kind=kind,
        signed=signed or snapshot,
    )


def kept_draft(act: Act, record: Record, snapshot: Snapshot) -> SavedDraft:
    content = snapshot.as_json()
    return SavedDraft(act=act, content=content, next_kind=record.next_kind, next_note=record.next_note)


def _keep_unkept(record: Record, snapshot: Snapshot) -> None:
    """A working copy from a release that kept no drafts is kept before it is first overwritten."""
    edits = (Act.Kind.DRAFTED, Act.Kind.EDITED, Act.Kind.RESTORED, Act.Kind.SOURCE_CHANGED)
    last_edit = record.acts.filter(kind__in=edits).first()
    if last_edit and not SavedDraft.objects.filter(act=last_edit).exists():
        kept_draft(last_edit, record, snapshot).save()


def missing_parts(record: Record, snapshot: Snapshot | None = None) -> list[ValidationError]:
    """What the editor must still do before the record can be submitted (rule 2). Pass its snapshot, if to hand."""
    snapshot = snapshot or Snapshot.of(record)
    occupations, cited = snapshot.occupations, snapshot.citations
    needs = [
        (record.stage_id, "Choose an evidence stage."),
        (record.technology_id, "Choose a technology."),
        (record.event_date, "Give the event date; the year alone will do."),
        (occupations or record.scope != Scope.OCCUPATIONS, "Add at least one occupation."),
        (record.groups or record.scope != Scope.GROUPS, "Choose the groups that it is about."),
        *(
            (getattr(record, name).strip(), f"Write “{str(getattr(Record, name).field.verbose_name).capitalize()}”.")
            for name in PROSE_SECTIONS
        ),
        (record.interpreted_by_id, "Say who interpreted the source."),
        (
            any(citation["verified_by_id"] for citation in cited.values()),
            "Cite a verified source: open it, then say who verified it and what was read.",
        ),
    ]
    instructions = [instruction for present, instruction in needs if not present]
    if snapshot.bearings:
        strays = record.bearings.exclude(task__occupation__in=occupations)
        for occupation, task in strays.values_list("task__occupation__title", "task__title"):
            instructions.append(f"Add {occupation} to the occupations, or remove “{task}”.")
    for pk in snapshot.findings:
        if pk not in occupations:
            instructions.append(f"Add {Occupation.objects.get(pk=pk)} to the occupations, or remove its finding.")
    for measure in snapshot.measures:
        if measure["source_id"] not in cited:
            title = Source.objects.get(pk=measure["source_id"]).title
            instructions.append(f"“{measure['value']}” is from “{title}”. Cite that, or remove the number.")
    return [ValidationError(instruction) for instruction in instructions]
