"""Full-text search over published editions, occupations and tasks."""

import re
from typing import Any, TypeVar

from django.db.models import F, QuerySet
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from volo.search.engines import Phrase, engine
from volo.search.words import MAX_QUERY_LENGTH, WORD, stem, stems

__all__ = ["MAX_QUERY_LENGTH", "excerpt", "highlight", "matching"]

Searchable = TypeVar("Searchable", bound=QuerySet[Any])

EXCERPT_WORDS = 32
_QUOTED = re.compile(r'["“”]([^"“”]*)["“”]')
_FILLERS = frozenset(stems("a an and are as at be by do does for from how in is of on or the to what will with"))


def matching(rows: Searchable, q: str) -> Searchable:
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
            parts.append(format_html("{}<mark>{}</mark>", text[end : word.start()], word[0]))
            end = word.end()
    return mark_safe("".join(parts) + escape(text[end:]))


def excerpt(passages: list[str], q: str) -> SafeString:
    """The stretch of one passage that holds most of the words of `q`, highlighted. Failing any, the opening."""
    wanted = _wanted(q)
    text = max(passages, key=lambda passage: len(wanted.intersection(stems(passage))))
    words = text.split()
    hits = {place: found for place, word in enumerate(words) if (found := wanted.intersection(stems(word)))}

    def words_shown(start: int) -> int:
        return len(set().union(*(hits.get(place, ()) for place in range(start, start + EXCERPT_WORDS))))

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


def _wanted(q: str) -> set[str]:
    return {word for phrase in _phrases(q) for word in phrase}
