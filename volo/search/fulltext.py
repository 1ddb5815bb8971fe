"""Full-text search over published editions, occupations and tasks."""

import re
from functools import lru_cache
from itertools import chain
from typing import Any, TypeVar

from django.db.models import F, QuerySet
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from volo.search.engines import Phrase, engine
from volo.search.words import MAX_QUERY_LENGTH, WORD, stem, stems

__all__ = ["MAX_QUERY_LENGTH", "excerpt", "highlight", "matching"]

Rows = TypeVar("Rows", bound=QuerySet[Any])

EXCERPT_WORDS = 32
_QUOTED = re.compile(r'["“”]([^"“”]*)["“”]')
_FILLERS = frozenset(stems("a an and are as at be by do does for from how in is of on or the to what will with"))


def matching(rows: Rows, q: str) -> Rows:
    """Those editions, occupations or tasks that hold every word and quoted phrase of `q`, best first."""
    phrases, words = _phrases(q), F("search_text__words")
    if not phrases:
        return rows.none()
    found = rows.filter(search_text__isnull=False).filter(engine().match(words, phrases))
    return found.order_by(engine().best_first(words, phrases), "-pk")


def highlight(text: str, q: str) -> SafeString:
    """The text as HTML, with the words of `q` marked."""
    wanted, parts, end = _wanted(q), [], 0
    for word in WORD.finditer(text):
        if stem(word[0]) in wanted:
            parts += [escape(text[end : word.start()]), "<mark>", escape(word[0]), "</mark>"]
            end = word.end()
    return mark_safe("".join(parts) + escape(text[end:]))


def excerpt(passages: list[str], q: str) -> SafeString:
    """The stretch of one passage that holds most of the words of `q`, highlighted. Failing any, the opening."""
    wanted = _wanted(q)
    words = max(map(str.split, passages), key=lambda words: len(wanted.intersection(chain(*map(_stems_of, words)))))
    hits = {place: found for place, word in enumerate(words) if (found := wanted.intersection(_stems_of(word)))}

    def words_shown(start: int) -> int:
        return len({word for place, found in hits.items() if 0 <= place - start < EXCERPT_WORDS for word in found})

    starts = (max(0, min(place - EXCERPT_WORDS // 4, len(words) - EXCERPT_WORDS)) for place in hits)
    start = max(starts, key=words_shown, default=0)
    end = start + EXCERPT_WORDS
    return highlight(("… " if start else "") + " ".join(words[start:end]) + (" …" if end < len(words) else ""), q)


def _phrases(q: str) -> list[Phrase]:
    """A lone word is a phrase of one. No other syntax exists, so no query can be malformed."""
    quoted = [tuple(words) for phrase in _QUOTED.findall(q) if (words := stems(phrase))]
    loose = stems(_QUOTED.sub(" ", q))
    telling = quoted + [(word,) for word in loose if word not in _FILLERS]
    return list(dict.fromkeys(telling or [(word,) for word in loose]))


@lru_cache(maxsize=16)
def _wanted(q: str) -> frozenset[str]:
    return frozenset(chain(*_phrases(q)))


@lru_cache(maxsize=10_000)
def _stems_of(word: str) -> tuple[str, ...]:
    """A page of excerpts reads thousands of words, and most of them it has read before."""
    return tuple(stems(word))
