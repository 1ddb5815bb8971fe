"""Notes, and which records and occupations they cite."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet

from common.addresses import path_of
from common.db.freshness import cached_while_fresh
from evidence.acts.notes import Wording
from evidence.models import Cause, Change, Edition, EditionKind, EditionState, Note, NoteVersion
from evidence.models.newer import NOTE
from evidence.public.credits import NOTES, Credit
from evidence.public.newer import NewerRecords, newer_records
from evidence.public.records.lists import Line, lines
from evidence.public.sign_offs import Review
from evidence.public.vocabulary import Reading, Signer, vocabulary


@dataclass(frozen=True)
class NoteName(Reading):
    """One version, without its sections. Only in a preview are `number` and `published_at` None."""

    slug: str
    number: int | None
    state: EditionState | None
    published_at: datetime | None
    question: str
    answer: str
    under_review: bool

    def __str__(self) -> str:
        return self.question

    def get_absolute_url(self) -> str:
        return path_of("note", self.slug)

    @property
    def permalink(self) -> str:
        return path_of("note-version", self.slug, self.number)


@dataclass(frozen=True)
class SectionReading:
    heading: str
    text: str
    cites: tuple[Line, ...]

    @property
    def editions(self) -> list[object]:
        return [line.edition for line in self.cites]


@dataclass(frozen=True)
class NoteFlagReading:
    cause: Cause
    raised_at: datetime


@dataclass(frozen=True)
class NoteChange:
    kind: Change.Kind
    note: str
    at: datetime
    by: Signer
    version: NoteName


@dataclass(frozen=True)
class NoteReading(NoteName):
    not_shown: str
    sections: tuple[SectionReading, ...]
    kind: EditionKind | None = None
    credit: Credit | None = None
    flags: tuple[NoteFlagReading, ...] = ()
    # Of every version, newest first.
    changes: tuple[NoteChange, ...] = ()
    newer_records: NewerRecords | None = None
    # The last time that an editor confirmed this version against newer records.
    confirmed: Review | None = None

    @property
    def reviewed(self) -> Review | None:
        return self.credit.reviewed if self.credit else None

    @property
    def latest(self) -> NoteName:
        return self.changes[0].version if self.changes else self

    @property
    def retraction(self) -> NoteChange | None:
        """A note's retraction stands over its earlier versions too, until it is reinstated."""
        over = (self.id, self.latest.id)
        return next((c for c in self.changes if c.kind == Change.Kind.RETRACTION and c.version.id in over), None)


@dataclass(frozen=True)
class ListedNote:
    name: NoteName
    text: str
    records: frozenset[int]
    occupations: frozenset[int]


def note_names(version_ids: Collection[int]) -> dict[int, NoteName]:
    if not version_ids:
        return {}
    versions = NoteVersion.objects.filter(pk__in=version_ids).prefetch_related("flags")
    return {version.pk: _name(version) for version in versions}


@cached_while_fresh(size=4)
def listed_notes(moment: datetime | None) -> tuple[ListedNote, ...]:
    """Every note that was live, newest first. They are few, so pages that link to them ask the database nothing."""
    then = Q(published_at__lte=moment) & ~Q(ended_at__lte=moment) if moment else Q(state=EditionState.LIVE)
    return tuple(map(_listed, NoteVersion.objects.filter(then).prefetch_related("flags", "sections")))


def notes_citing(record_id: int) -> list[NoteName]:
    return [each.name for each in listed_notes(None) if record_id in each.records]


def notes_about(occupation_id: int, moment: datetime | None) -> list[NoteName]:
    """Only through records that name it: borrowed is not evidence (rule 12)."""
    return [each.name for each in listed_notes(moment) if occupation_id in each.occupations]


def read_note(slug: str, number: int | None = None, moment: datetime | None = None) -> NoteReading | None:
    """One version, or the latest that had been published by then."""
    versions = NoteVersion.objects.filter(Q(published_at__lte=moment) if moment else Q(), slug=slug)
    found = read_notes((versions if number is None else versions.filter(number=number))[:1], moment)
    return found[0] if found else None


def read_notes(versions: QuerySet[NoteVersion], worded_at: datetime | None = None) -> list[NoteReading]:
    """Names, sign-offs and newer records are those of that moment. Statuses and flags are today's."""
    found = list(versions.prefetch_related("flags", "sections__editions", "confirmations"))
    newer = newer_records(NOTE, tuple(version.pk for version in found), worded_at)
    terms = vocabulary(worded_at)
    signers, credited = terms.signers, NOTES.credits([version.pk for version in found], terms, worded_at)
    cited = lines([each.pk for version in found for part in version.sections.all() for each in part.editions.all()])
    confirmed = {
        version.pk: Review(signers[each.by_id], each.at)
        for version in found
        for each in version.confirmations.all()
        if not worded_at or each.at <= worded_at
    }
    changes = list(
        Change.objects.filter(note_version__note__in=[version.note_id for version in found])
        .select_related("note_version")
        .prefetch_related("note_version__flags")
    )
    return [
        NoteReading(
            **vars(_name(version)),
            not_shown=version.not_shown,
            sections=tuple(
                _section(each.heading, each.text, each.editions.all(), cited) for each in version.sections.all()
            ),
            kind=EditionKind(version.kind),
            credit=credited[version.pk],
            newer_records=newer.get(version.pk),
            confirmed=confirmed.get(version.pk),
            flags=tuple(NoteFlagReading(Cause(each.cause), each.raised_at) for each in version.flags.all()),
            changes=tuple(
                NoteChange(Change.Kind(each.kind), each.note, each.at, signers[each.by_id], _name(each.note_version))
                for each in changes
                if each.note_version and each.note_version.note_id == version.note_id
            ),
        )
        for version in found
    ]


def read_draft(note: Note) -> NoteReading:
    """For the admin's preview."""
    wording = Wording.of(note)
    cited = lines([edition.pk for section in wording.sections for edition in section.editions])
    return NoteReading(
        **{name: getattr(note, name) for name in ("id", "slug", "question", "answer", "not_shown")},
        number=None,
        state=None,
        published_at=None,
        under_review=False,
        sections=tuple(_section(*section, cited) for section in wording.sections),
    )


def _section(heading: str, text: str, editions: Iterable[Edition], cited: dict[int, Line]) -> SectionReading:
    return SectionReading(heading, text, tuple(cited[pk] for pk in sorted(edition.pk for edition in editions)))


def _name(version: NoteVersion) -> NoteName:
    return NoteName(
        **{name: getattr(version, name) for name in ("id", "slug", "number", "published_at", "question", "answer")},
        state=EditionState(version.state),
        under_review=bool(version.flags.all()),
    )


def _listed(version: NoteVersion) -> ListedNote:
    editions = Edition.objects.filter(note_sections__version=version)
    links = list(editions.values_list("record", "occupations"))
    sections = (f"{each.heading} {each.text}" for each in version.sections.all())
    return ListedNote(
        name=_name(version),
        text=" ".join([version.question, version.answer, *sections, version.not_shown]),
        records=frozenset(record for record, _ in links),
        occupations=frozenset(occupation for _, occupation in links if occupation),
    )
