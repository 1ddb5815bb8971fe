"""Entries of the public log, and the warnings that travel with a record."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q
from django.utils.translation import gettext as _

from common.db.rows import Row, rows
from evidence.models import Change, Edition, Judgement, NoteVersion
from evidence.public.notes import NoteName, note_names
from evidence.public.occupations.judgements import JudgementReading, read_judgements
from evidence.public.records.headings import Heading, heading_rows, headings
from evidence.public.records.links import CitationReading
from evidence.public.vocabulary import Signer, Vocabulary, vocabulary
from occupations.models import Occupation

NEW_EDITIONS = (Change.Kind.TYPO, Change.Kind.UPDATE, Change.Kind.CORRECTION)


@dataclass(frozen=True)
class Notice:
    kind: Change.Kind
    note: str
    at: datetime
    # None for a warning that follows from a source, which nobody put on this edition.
    by: Signer | None


@dataclass(frozen=True)
class ChangeReading(Notice):
    """Has one of an edition, a judgement and a version of a note."""

    id: int
    edition: Heading | None
    judgement: JudgementReading | None
    note_version: NoteName | None = None

    @property
    def is_new_edition(self) -> bool:
        return self.edition is not None and self.kind in NEW_EDITIONS


_CHANGES = """
    SELECT id, kind, note, at, by_id, edition_id, judgement_id, note_version_id FROM evidence_change
    WHERE {} IN (%s) ORDER BY at DESC, id DESC"""


def read_changes(ids: Collection[int], worded_at: datetime | None = None) -> list[ChangeReading]:
    """Newest first. Statuses and flags are today's."""
    found = rows(_CHANGES.format("id"), ids)
    judgements = read_judgements([row["judgement_id"] for row in found if row["judgement_id"]], worded_at)
    editions = heading_rows({row["edition_id"] for row in found if row["edition_id"]})
    terms = vocabulary(worded_at)
    return as_changes(found, terms, headings(editions, terms), judgements)


def change_rows(edition_ids: Collection[int]) -> list[Row]:
    return rows(_CHANGES.format("edition_id"), edition_ids)


def as_changes(
    found: Iterable[Row], terms: Vocabulary, editions: dict[int, Heading], judgements: dict[int, JudgementReading]
) -> list[ChangeReading]:
    found = list(found)
    notes = note_names([row["note_version_id"] for row in found if row["note_version_id"]])
    return [
        ChangeReading(
            id=row["id"],
            kind=Change.Kind(row["kind"]),
            note=row["note"],
            at=row["at"],
            by=terms.signers[row["by_id"]],
            edition=editions.get(row["edition_id"]),
            judgement=judgements.get(row["judgement_id"]),
            note_version=notes.get(row["note_version_id"]),
        )
        for row in found
    ]


def source_warnings(citations: Iterable[CitationReading], posted: Sequence[Notice]) -> list[Notice]:
    """One for each retracted source, but for those that a notice on this very edition already tells of."""
    wording = _("The source “%(title)s” was retracted. %(note)s")
    notes = {
        wording % {"title": each.document.title, "note": each.retraction_note}: each.retracted_at
        for each in citations
        if each.retracted_at
    }
    return [
        Notice(Change.Kind.NOTICE, note, at, by=None)
        for note, at in notes.items()
        if not any(notice.note == note and notice.at >= at for notice in posted)
    ]


def changes_to(occupations: Iterable[Occupation], moment: datetime | None) -> Q:
    """Matches changes to their tasks' judgements, to records ever published under them, and to notes citing those."""
    by_then = Edition.objects.filter(published_at__lte=moment) if moment else Edition.objects.published()
    records = by_then.filter(occupations__in=occupations).values("record")
    editions = Edition.objects.filter(record__in=records)
    judgements = Judgement.objects.filter(task__occupation__in=occupations)
    notes = NoteVersion.objects.filter(sections__editions__occupations__in=occupations)
    return Q(edition__in=editions) | Q(judgement__in=judgements) | Q(note_version__in=notes)
