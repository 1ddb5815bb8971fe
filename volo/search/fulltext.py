"""Full-text search over published editions, occupations and tasks."""

import re
from collections.abc import Callable
from functools import lru_cache
from html import escape
from itertools import chain, compress
from typing import Any, TypeVar

from django.db.models import Expression, F, QuerySet, Value
from django.utils.safestring import SafeString, mark_safe

from volo.search.engines import Phrase, engine
from volo.search.words import WORD, stem, stems

Rows = TypeVar("Rows", bound=QuerySet[Any])

EXCERPT_WORDS = 32
_QUOTED = re.compile(r'["“”]([^"“”]*)["“”]')
_FILLERS = frozenset(stems("a an and are as at be by do does for from how in is of on or the to what will with"))


def matching(rows: Rows, q: str) -> Rows:
    """Those editions, occupations or tasks that hold every word and quoted phrase of `q`, best first."""
    phrases = phrases_of(q)
    return _ranked(rows, *map(Value, engine().queries(phrases))) if phrases else rows.none()


def highlight(text: str, q: str) -> SafeString:
    """The text as HTML, with the words of `q` marked."""
    could_match = _sieve(q)
    if not could_match(text.lower()):
        return mark_safe(escape(text))
    chunks = text.split(" ")
    return mark_safe(" ".join([_marked(each, q) if could_match(each.lower()) else escape(each) for each in chunks]))


def excerpt(passages: list[str], q: str) -> SafeString:
    """The stretch of one passage that holds most of the words of `q`, highlighted. Failing any, the opening."""
    best, hits = max(
        ((passage, _hits(passage, q)) for passage in passages),
        key=lambda passage: len(set().union(*passage[1].values())),
    )
    words = best.split()

    def words_shown(start: int) -> int:
        return len({word for place, found in hits.items() if 0 <= place - start < EXCERPT_WORDS for word in found})

    starts = (max(0, min(place - EXCERPT_WORDS // 4, len(words) - EXCERPT_WORDS)) for place in hits)
    start = max(starts, key=words_shown, default=0)
    end = start + EXCERPT_WORDS
    return highlight(("… " if start else "") + " ".join(words[start:end]) + (" …" if end < len(words) else ""), q)


def _ranked(rows: Rows, to_match: Expression, to_rank: Expression) -> Rows:
    words = F("search_text__words")
    found = rows.filter(search_text__isnull=False).filter(engine().match(words, to_match))
    return found.order_by(engine().best_first(words, to_rank), "-pk")


@lru_cache(maxsize=16)
def phrases_of(q: str) -> list[Phrase]:
    """A lone word is a phrase of one. No other syntax exists, so no query can be malformed."""
    quoted = [tuple(words) for phrase in _QUOTED.findall(q) if (words := stems(phrase))]
    loose = stems(_QUOTED.sub(" ", q))
    telling = quoted + [(word,) for word in loose if word not in _FILLERS]
    return list(dict.fromkeys(telling or [(word,) for word in loose]))


@lru_cache(maxsize=16)
def _wanted(q: str) -> frozenset[str]:
    return frozenset(chain(*phrases_of(q)))


@lru_cache(maxsize=16)
def _sieve(q: str) -> Callable[[str], object]:
    """Spares most words from being stemmed. It takes text in lower case.

    A word in plain ASCII begins as its stem does, but for the stem's last two letters: “dying” gives “die”.
    """
    beginnings = []
    for word in _wanted(q):
        first, *rest = map(re.escape, word[:-2][:3] or word[0])
        beginnings.append("[',]?".join([f"{first}(?<![a-z].)", *rest]))
    return re.compile("|".join([*beginnings, r"[^\0-\x7f]"])).search


def _hits(passage: str, q: str) -> dict[int, frozenset[str]]:
    """By place, the stems of `q` that the word there holds."""
    wanted, could_match, lowered = _wanted(q), _sieve(q), passage.lower()
    if not could_match(lowered):
        return {}
    candidates = compress(enumerate(passage.split()), map(could_match, lowered.split()))
    return {place: found for place, word in candidates if (found := wanted.intersection(stems(word)))}


def _marked(text: str, q: str) -> str:
    wanted, parts, end = _wanted(q), [], 0
    for word in WORD.finditer(text):
        if stem(word[0]) in wanted:
            parts += [escape(text[end : word.start()]), "<mark>", escape(word[0]), "</mark>"]
            end = word.end()
    return "".join(parts) + escape(text[end:])
