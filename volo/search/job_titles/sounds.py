"""How a word sounds, for somebody who spells it as they hear it: “farmacist”, “sycologist”."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from jellyfish import metaphone
from rapidfuzz.distance import Indel

from volo.search.words import singular

SHORTEST = 4
# Metaphone keeps only consonants, so the whole words must be alike too: from 0 to 1, by how many consonants they share.
# With fewer, they must be the same as heard.
LEAST_LIKENESS = {4: 0.85, 5: 0.7}

# Where Metaphone goes wrong, and where one sound has several spellings that would make two words look far apart.
_AS_HEARD = [
    (re.compile(r"^p(?=[sn])|(?<=m)b(?=er|ing)|(?<=[aeiou]i)g(?=[hn])"), ""),
    (re.compile(r"ph"), "f"),
    (re.compile(r"(?:ss?|[ct])i[ao]n|sh[aeiou]n"), "shn"),
    (re.compile(r"s?c(?=[eiy])|z"), "s"),
    (re.compile(r"c(?!h)|q"), "k"),
    (re.compile(r"(?<=[^aeiou])y"), "i"),
    (re.compile(r"(\w)\1"), r"\1"),
]


def sounds_of(word: str) -> set[str]:
    """A key for each way in which it might be said."""
    return set(map(metaphone, _as_heard(word)))


def sounding_like(typed: str, words_with_key: Callable[[str], Iterable[str]]) -> list[str]:
    """Closest first."""
    if len(typed) < SHORTEST or not (ways := _as_heard(typed)):
        return []
    key = metaphone(ways[0])
    least = LEAST_LIKENESS.get(min(len(key), max(LEAST_LIKENESS)), 1)
    likeness = {
        word: max(Indel.normalized_similarity(ways[0], theirs) for theirs in _as_heard(word))
        for word in words_with_key(key)
    }
    return sorted((word for word in likeness if likeness[word] >= least), key=lambda word: -likeness[word])


# A search asks about the same few words several times.
@lru_cache(maxsize=64)
def _as_heard(word: str) -> list[str]:
    if not (text := singular(word)).isascii() or not text.isalpha():
        return []
    for pattern, replacement in _AS_HEARD:
        text = pattern.sub(replacement, text)
    # As in “chef”, or as in “mechanic”.
    return [text.replace("ch", "sh"), text.replace("ch", "k")] if "ch" in text else [text]
