"""Acts on a note. Saving a draft changes nothing that readers see."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.utils import timezone

from common.db.locking import register_lock
from common.seen import require_seen, shown
from evidence.acts.history import log, required_text
from evidence.acts.links import tidy_text
from evidence.models import (
    Change,
    Contributor,
    Edition,
    EditionKind,
    EditionState,
    Note,
    NoteSection,
    NoteVersion,
    NoteVersionSection,
    Record,
)
from evidence.models.credit import approver


class Section(NamedTuple):
    heading: str
    text: str
    editions: tuple[Edition, ...]


class Wording(NamedTuple):
    """All that a draft or a version says. A draft cites the latest edition of each of its records."""

    question: str
    answer: str
    not_shown: str
    sections: tuple[Section, ...]

    @classmethod
    def of(cls, note: Note | NoteVersion) -> "Wording":
        sections = [
            Section(each.heading, each.text, _latest(each) if isinstance(each, NoteSection) else _cited(each))
            for each in note.sections.all()
        ]
        return cls(note.question, note.answer, note.not_shown, tuple(sections))


@shown.register
def _shown(note: Note) -> Any:
    sections = [(each.heading, each.text) for each in note.sections.all()]
    return [note.slug, note.question, note.answer, note.not_shown, sections]


def as_reviewed(note: Note) -> Any:
    """What its review page shows: the draft, the editions that it would cite, and the version that it would replace."""
    cited = [[edition.pk for edition in section.editions] for section in Wording.of(note).sections]
    return [shown(note), cited, note.versions.values_list("pk", "state").first()]


def _latest(section: NoteSection) -> tuple[Edition, ...]:
    editions = Edition.objects.published().filter(record__in=section.records.all()).order_by("record", "number")
    return tuple({edition.record_id: edition for edition in editions}.values())


def _cited(section: NoteVersionSection) -> tuple[Edition, ...]:
    return tuple(section.editions.order_by("record"))


@register_lock()
def save_note(*, note: Note, sections: Iterable[tuple[NoteSection, Iterable[Record]]], by: Contributor) -> None:
    """Add or change a draft. `sections` is the whole list that is wanted, each with the records that it cites."""
    stored = Note.objects.filter(pk=note.pk).first()
    before, wanted = stored and Wording.of(stored), list(sections)
    tidy_text(note)
    note.full_clean()
    note.save()
    note.sections.exclude(pk__in=[section.pk for section, _ in wanted if section.pk]).delete()
    for section, records in wanted:
        section.note = note
        tidy_text(section)
        section.full_clean()
        section.save()
        section.records.set(records)
    if Wording.of(note) != before:
        note.writers.add(by)
        log("drafted", f"note {note.pk}", by)


def missing_from_note(wording: Wording) -> list[str]:
    """What the editor must still do before it can be published."""
    cited = dict.fromkeys(edition for section in wording.sections for edition in section.editions)
    needs = [
        (wording.answer, "Write the short answer."),
        (wording.sections, "Add at least one section."),
        (wording.not_shown, "Say what it does not show."),
        *((section.editions, f"Cite a record in “{section.heading}”.") for section in wording.sections),
        *((each.state == EditionState.LIVE, f"“{each}” is retracted. Stop citing it.") for each in cited),
    ]
    return [instruction for present, instruction in needs if not present]


@register_lock()
def publish_note(
    *,
    note: Note,
    by: Contributor,
    kind: str = "",
    public_note: str = "",
    seen: str | None = None,
    unreviewed: bool = False,
) -> NoteVersion:
    """Freeze the draft as the live version. Only the first run's starter is published `unreviewed`."""
    note.refresh_from_db()
    require_seen(
        as_reviewed(note), seen, "The draft, or a record that it cites, has just changed. Read it again first."
    )
    wording, latest, now = Wording.of(note), note.versions.first(), timezone.now()
    if missing := missing_from_note(wording):
        raise ValidationError(missing)
    if not unreviewed and not approver(by):
        raise ValidationError("Only a person can publish a note. Ask an editor.")
    if latest is None:
        kind, public_note = EditionKind.FIRST, note.answer
    else:
        _require_a_change(latest, wording, kind)
        public_note = required_text(
            public_note, "Write a public note that tells readers what changed, or why nothing did."
        )

    note.versions.live().update(state=EditionState.SUPERSEDED, ended_at=now)
    writers = list(Note.writers.through.objects.filter(note=note).order_by("pk").values_list("contributor", flat=True))
    version = note.versions.create(
        question=note.question,
        answer=note.answer,
        not_shown=note.not_shown,
        slug=note.slug,
        number=latest.number + 1 if latest else 1,
        kind=kind,
        author_id=writers[0] if writers else by.pk,
        approved_by=None if unreviewed else by,
        published_at=now,
    )
    version.writers.add(*writers)
    for order, section in enumerate(wording.sections, 1):
        version.sections.create(heading=section.heading, text=section.text, order=order).editions.add(*section.editions)
    Change.objects.create(
        kind=kind if latest else Change.Kind.NOTE, note_version=version, by=by, at=now, note=public_note
    )
    log("published", f"note {note.pk}", by)
    return version


@register_lock()
def confirm_note(*, note: Note, by: Contributor) -> None:
    """Say that the live version still holds beside the records that are newer than it. It makes no new version."""
    if not approver(by):
        raise ValidationError("Only a person can confirm a note. Ask an editor.")
    if (version := note.versions.dated().first()) is None:
        raise ValidationError("No record is newer than this note, so there is nothing to confirm.")
    if version.flags.exists():
        raise ValidationError("It is under review, which confirming does not end. Publish an update or a correction.")
    version.confirmations.create(by=by, at=timezone.now())
    log("confirmed", f"note {note.pk}", by)


@register_lock()
def retract_note(*, note: Note, by: Contributor, public_note: str) -> None:
    """Take it out of every list. Its page stays, under the reason."""
    version, now = note.versions.live().first(), timezone.now()
    if version is None:
        raise ValidationError("This note is not live, so readers are not relying on it.")
    public_note = required_text(public_note, "Write a public note that tells readers why it is retracted.")
    note.versions.live().update(state=EditionState.RETRACTED, ended_at=now)
    Change.objects.create(kind=Change.Kind.RETRACTION, note_version=version, by=by, at=now, note=public_note)
    log("retracted", f"note {note.pk}", by)


def _require_a_change(latest: NoteVersion, wording: Wording, kind: str) -> None:
    if latest.state == EditionState.LIVE and wording == Wording.of(latest) and not latest.flags.exists():
        raise ValidationError("The draft is the same as the live version. Change it before you publish.")
    if latest.state == EditionState.RETRACTED and kind != EditionKind.CORRECTION:
        raise ValidationError("Reinstating a retracted note is a correction. Publish it as one.")
    if kind == EditionKind.FIRST or kind not in EditionKind.values:
        raise ValidationError("This note is published. Say whether this is a typo fix, update or correction.")
    if kind == EditionKind.TYPO and latest.flags.exists():
        raise ValidationError("It is under review, which a typo fix does not end. Publish an update or a correction.")
