from collections import Counter
from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.utils.text import normalize_newlines

from common.db.locking import register_lock
from common.imports.files import InputFile
from common.imports.running import Outcome, Problems
from common.imports.tables import NoHeaderError, is_workbook
from evidence import acts
from evidence.duplicates import on_file
from evidence.references import bibtex, csl, medline, ris, table
from evidence.references.reference import Reference


def read_references(file: InputFile) -> list[Reference]:
    """The format is told from the content, since EndNote names every export .txt."""
    text = "" if is_workbook(file) else normalize_newlines(file.text())
    for reader in ris, medline, bibtex, csl:
        if reader.START.search(text):
            return list(reader.read(text))
    try:
        return list(table.read(file))
    except NoHeaderError:
        raise ValidationError(
            f"{file.name} holds no references. Export them as RIS, BibTeX, BibLaTeX, CSL-JSON or PubMed’s format, or "
            "as a table with a “Title” column."
        ) from None


@register_lock()
def import_references(references: Sequence[Reference]) -> Outcome:
    """Add a source for each. One that is already on file is left exactly as it is."""
    outcome = Outcome(Counter({"sources added": 0, "already on file": 0}))
    with Problems() as problems:
        for reference in references:
            with problems.at(reference.place):
                source, left_out = reference.as_source()
                if existing := on_file(source):
                    outcome.counts["already on file"] += 1
                    same_title = existing.title.casefold() == source.title.casefold()
                    result = "already on file" if same_title else f"already on file as “{existing.title}”"
                else:
                    acts.add_source(source=source)
                    outcome.counts["sources added"] += 1
                    outcome.notes += [f"{reference.place}: {note}" for note in left_out]
                    result = "new"
                outcome.items.append((reference.place, str(source), result))
    return outcome
