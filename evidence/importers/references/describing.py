"""Filling in a new source from its DOI, and from what its document says of itself."""

from contextlib import suppress

from django.core.exceptions import ValidationError

from evidence.importers.references.lookup import look_up, names_a_work
from evidence.importers.references.names import in_reading_order
from evidence.importers.references.reference import Reference
from evidence.models import Source
from evidence.sources.copies.documents import Metadata


def fill_from_doi(source: Source, text: str) -> str:
    """Gives the reason if doi.org could not. It waits on another server, so never call it under the lock."""
    try:
        if names_a_work(text):
            found = look_up(text)
            # As doi.org spells it.
            source.identifier = found.identifier
            _fill_gaps(source, found)
    except ValidationError as problem:
        return " ".join(problem.messages)
    return ""


def fill_from_document(source: Source, said: Metadata) -> None:
    """A stranger wrote `said`, so it is read as a reference from a file is, and what is unusable is left out."""
    reference = Reference(
        place="",
        title=said.title or "Untitled",
        authors=[in_reading_order(name) for name in said.authors],
        publisher=said.publisher,
        dates=[said.published],
        urls=[],
        doi=said.identifier,
    )
    with suppress(ValidationError):
        found = reference.as_source()[0]
        found.title = said.title and found.title
        _fill_gaps(source, found)


def _fill_gaps(source: Source, found: Source) -> None:
    for name in ("title", "authors", "publisher", "published", "url", "identifier"):
        if not getattr(source, name):
            with suppress(ValidationError):
                setattr(source, name, getattr(Source, name).field.clean(getattr(found, name), source))
