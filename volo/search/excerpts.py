"""Showing why a text was found: a search's words and their synonyms, marked."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from html import escape
from itertools import compress, count

from django.utils.safestring import SafeString, mark_safe

from volo.search.query import Query
from volo.search.spelling import respelt_in
from volo.search.words import WORD, stem, stems

EXCERPT_WORDS = 32

# By place in a text, the stems to mark there.
Hits = Mapping[int, set[str]]


def highlight(text: str, query: Query) -> SafeString:
    """The text as HTML, with the query's words marked."""
    if not (hits := _hits(text, query, " ")):
        return mark_safe(escape(text))
    chunks = enumerate(text.split(" "))
    return mark_safe(" ".join([_marked(each, hits[at]) if at in hits else escape(each) for at, each in chunks]))


def excerpt(passages: list[str], query: Query) -> SafeString:
    """The stretch of one passage that holds most of the query's words, highlighted. Failing any, the opening."""

    def worth(found: Iterable[set[str]]) -> tuple[int, int]:
        shown = set[str]().union(*found)
        return len(shown & query.typed_stems), len(shown)

    best, hits = max(((each, _hits(each, query)) for each in passages), key=lambda each: worth(each[1].values()))
    words = best.split()

    def worth_from(start: int) -> tuple[int, int]:
        return worth(found for place, found in hits.items() if 0 <= place - start < EXCERPT_WORDS)

    starts = (max(0, min(place - EXCERPT_WORDS // 4, len(words) - EXCERPT_WORDS)) for place in hits)
    start = max(starts, key=worth_from, default=0)
    end = start + EXCERPT_WORDS
    shown = [_marked(word, hits[at]) if at in hits else escape(word) for at, word in enumerate(words[start:end], start)]
    return mark_safe(("… " if start else "") + " ".join(shown) + (" …" if end < len(words) else ""))


def _hits(text: str, query: Query, separator: str | None = None) -> Hits:
    """Places count the chunks that `str.split` gives."""
    could_match, lowered = _sieve(query), text.lower()
    hits: defaultdict[int, set[str]] = defaultdict(set)
    if not could_match(lowered):
        return hits
    chunks = text.split(separator)
    for place in compress(count(), map(could_match, lowered.split(separator))):
        here = stems(chunks[place])
        if typed := query.typed_stems.intersection(here):
            hits[place] |= typed
        # A synonym is marked only where it stands whole: “job cuts”, but no other “job”.
        for phrase in (each for each in query.other_phrases if each[0] in here):
            ahead = [
                (at, word) for at, each in enumerate(chunks[place : place + len(phrase)], place) for word in stems(each)
            ]
            for run in (ahead[start : start + len(phrase)] for start in range(len(here))):
                if tuple(word for _, word in run) == phrase:
                    for at, word in run:
                        hits[at].add(word)
    return hits


@lru_cache(maxsize=16)
def _sieve(query: Query) -> Callable[[str], object]:
    """Spares most words from being stemmed. It takes text in lower case.

    A word in plain ASCII begins as its stem does, but for the stem's last two letters (“dying” gives “die”), and for
    what was respelt.
    """
    beginnings = []
    for word in query.typed_stems.union(phrase[0] for phrase in query.other_phrases):
        first, *rest = map(re.escape, word[:-2][:3] or word[0])
        beginnings += ["[',]?".join([f"{first}(?<![a-z].)", *rest]), *respelt_in(word)]
    return re.compile("|".join([*beginnings, r"[^\0-\x7f]"])).search


def _marked(text: str, wanted: set[str]) -> str:
    parts, end = [], 0
    for word in WORD.finditer(text):
        if stem(word[0]) in wanted:
            parts += [escape(text[end : word.start()]), "<mark>", escape(word[0]), "</mark>"]
            end = word.end()
    return "".join(parts) + escape(text[end:])
