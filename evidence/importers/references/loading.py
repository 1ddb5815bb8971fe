from collections import Counter
from collections.abc import Iterator, Sequence

from django.core.exceptions import ValidationError

from common.db.locking import register_lock
from common.imports.files import InputFile
from common.imports.runs import ImportReport, Problems
from common.imports.tables import NoHeaderError
from common.imports.workbooks import is_workbook
from evidence import acts
from evidence.identity import words_key
from evidence.importers.day_order import day_comes_first
from evidence.importers.references import bibtex, csl, medline, ris, table
from evidence.importers.references.reference import Reference
from evidence.models import Contributor, Source
from evidence.sources.matching import Match

# Far more than any real entry has.
_FIELDS_EACH = 200


def read_references(file: InputFile) -> list[Reference]:
    """The format is told from the content, since EndNote names every export .txt."""
    text = "" if is_workbook(file) else file.text()
    for reader in ris, medline, bibtex, csl:
        if reader.START.search(text):
            file.check_entries(reader.entries(text))
            if reader is bibtex:
                _check_fields(file, text)
            return list(reader.read(text))
    try:
        return list(table.read(file))
    except NoHeaderError:
        raise ValidationError(
            f"{file.name} holds no references. Export them as RIS, BibTeX, BibLaTeX, CSL-JSON or PubMed’s format, or "
            "as a table with a “Title” column."
        ) from None


def _check_fields(file: InputFile, text: str) -> None:
    """BibTeX is slow to parse, and one entry may come with any number of fields, abbreviations and comments."""
    if (most := file.limits.entries) and text.count("=") + text.count("@") > most * _FIELDS_EACH:
        raise ValidationError(f"{file.name} has more fields than {most:,} references would. {file.limits.refusal}")


@register_lock()
def import_references(
    references: Sequence[Reference], *, by: Contributor | None, day_first: bool | None = None
) -> ImportReport:
    """Add a source for each. One that is already on file only gains authors, if it has none."""
    report = ImportReport(Counter({"sources added": 0, "already on file": 0}))
    if day_first is None:
        day_first = day_comes_first(date for reference in references for date in reference.dates)
    readings = []
    with Problems() as problems:
        for reference in references:
            with problems.at(reference.place):
                readings.append(reference.as_source(day_first))
                acts.check_fields(readings[-1][0])
    matches = acts.add_sources(sources=[source for source, _ in readings])
    for reference, (source, left_out), match in zip(references, readings, matches, strict=True):
        report.counts["already on file" if match.same else "sources added"] += 1
        notes = [*(_fill_authors(match.same, source, by, report) if match.same else left_out), *remarks(source, match)]
        report.notes += [f"{reference.place}: {note}" for note in notes]
        report.items.append((reference.place, str(source), _result(source, match)))
        report.details[reference.place] = [each for each in (source.identifier, source.url) if each]
    return report


def _fill_authors(same: Source, given: Source, by: Contributor | None, report: ImportReport) -> list[str]:
    if same.authors or not given.authors:
        return []
    try:
        acts.add_authors(source=same, authors=given.authors, by=by)
    except ValidationError as refusal:
        return refusal.messages
    report.counts["given their authors"] += 1
    return []


def _result(source: Source, match: Match) -> str:
    if not match.same:
        return "new"
    return f"already on file as “{match.same.title}”" if _is_retitled(source, match.same) else "already on file"


def remarks(source: Source, match: Match) -> Iterator[str]:
    """What somebody should look at: a match that may be wrong, one that may have been missed, or details not taken."""
    if match.like:
        yield (
            f"“{source.title}” is added as a document of its own, though it has the same {match.in_common} as "
            f"“{match.like}”. If they are one, merge them."
        )
    if not match.same:
        return
    if _is_retitled(source, match.same):
        yield f"“{source.title}” is taken to be “{match.same.title}”, which is on file."
    named = {"publisher": "publisher", "published": "date", "url": "URL", "archive_url": "archive URL"}
    if not match.same.identifier_key:
        named["identifier"] = "identifier"
    lacking = [name for name in named if getattr(source, name) and not getattr(match.same, name)]
    if lacking:
        details = ", ".join(f"{named[name]} ({getattr(source, name)})" for name in lacking)
        yield f"“{match.same.title}” stays as it is on file, without this {details}."


def _is_retitled(source: Source, same: Source) -> bool:
    has_title = source.title not in (source.url[:500], source.identifier)
    return has_title and words_key(source.title) != words_key(same.title)
