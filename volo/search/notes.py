"""The notes that hold a search's words. They are few, so they need no index."""

from collections.abc import Iterable
from datetime import datetime

from common.db.freshness import cached_while_fresh
from evidence.public.notes import NoteName, listed_notes
from volo.search.fulltext import phrases_of
from volo.search.words import stems


def notes_matching(q: str, moment: datetime | None) -> list[NoteName]:
    wanted = [_spaced(phrase) for phrase in phrases_of(q)]
    return [note for note, text in _stemmed(moment) if wanted and all(phrase in text for phrase in wanted)]


@cached_while_fresh(size=4)
def _stemmed(moment: datetime | None) -> list[tuple[NoteName, str]]:
    return [(each.name, _spaced(stems(each.text))) for each in listed_notes(moment)]


def _spaced(words: Iterable[str]) -> str:
    return f" {' '.join(words)} "
