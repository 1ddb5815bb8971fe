"""The bundle's tables about notes, as readers could know them at one moment."""

from datetime import datetime

from evidence.models import EditionKind, NoteVersion, NoteVersionSection
from evidence.public.credits import NOTES
from volo.exports.bundle.columns import Column, Table, link, unless_later
from volo.exports.bundle.credits import review_columns, reviewed_columns, reviews_of, writers_table


def note_tables(moment: datetime) -> list[Table]:
    versions = NoteVersion.objects.filter(published_at__lte=moment)
    since = versions.flagged_since(moment)
    sections = NoteVersionSection.objects.filter(version__in=versions)
    return [
        Table(
            "notes",
            "Every published version of each note: a long answer to one question about the whole picture.",
            versions,
            [
                Column("note_version_id", "integer", "The version.", "pk"),
                Column("slug", "string", "The note. It never changes."),
                Column("version", "integer", "Its number, from 1.", "number"),
                Column("kind", "string", "How it differs from the one before.", choices=EditionKind),
                Column("question", "string", "The question."),
                Column("answer", "string", "The short answer."),
                Column("not_shown", "string", "What the note does not show."),
                Column("published_at", "datetime", "When it was published."),
                Column("ended_at", "datetime", "When it was replaced or retracted.", unless_later("ended_at", moment)),
                Column("under_review_since", "datetime", "When a record that it cites first changed under it.", since),
                link("author", "contributors", "Who began it."),
                *review_columns(NOTES, moment),
                *reviewed_columns(reviews_of(NOTES, moment)),
            ],
        ),
        writers_table("note_writers", link("note_version_id", "notes", "The version."), versions, NOTES),
        Table(
            "note_sections",
            "The sections of each version of a note.",
            sections,
            [
                Column("section_id", "integer", "The section.", "pk"),
                link("note_version_id", "notes", "The version.", "version"),
                Column("order", "integer", "Its place, from 1."),
                Column("heading", "string", "Its heading."),
                Column("text", "string", "What it says."),
            ],
        ),
        Table(
            "note_citations",
            "The editions that each section cites.",
            NoteVersionSection.editions.through.objects.filter(noteversionsection__in=sections),
            [link("section_id", "note_sections", source="noteversionsection"), link("edition_id", "editions")],
            key_length=2,
        ),
    ]
