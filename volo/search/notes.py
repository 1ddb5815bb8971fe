"""The notes that hold a search's words. They are few, so they need no index."""

from collections.abc import Iterable
from datetime import datetime

from common.db.freshness import cached_while_fresh
from evidence.public.notes import NoteName, listed_notes
from volo.search.query import Query
from volo.search.words import stems


def notes_matching(query: Query, moment: datetime | None) -> list[NoteName]:
    """Those that needed no synonym come first."""
    found = [(note, text) for note, text in _stemmed(moment) if query.terms and _holds(text, query)]
    return [note for note, _ in sorted(found, key=lambda each: not _holds(each[1], query.as_typed))]


def _holds(text: str, query: Query) -> bool:
    return all(
        all(_spaced(each) in text for each in term.phrases) or any(_spaced(each) in text for each in term.synonyms)
        for term in query.terms
    )


@cached_while_fresh(size=4)
def _stemmed(moment: datetime | None) -> list[tuple[NoteName, str]]:
    return [(each.name, _spaced(stems(each.text))) for each in listed_notes(moment)]


def _spaced(words: Iterable[str]) -> str:
    return f" {' '.join(words)} "
