"""Words that say how senior somebody is, or on what terms they work, and not what they do."""

import re

from volo.search.words import fold

_ANYWHERE = re.compile(
    "senior|sn?r|junior|jn?r|trainee|apprentice|graduate|intern|level|experienced|newly|qualified|freelance|employed|"
    "temporary|remote|former|ex|i{1,3}|[1-3]|im|am|an?|as|at|in|my|work|jobs?"
)
# Apart, these words are work: “data entry”, “time keeper”.
_PAIRS = {("entry", "level"), ("mid", "level"), ("part", "time"), ("full", "time"), ("self", "employed")}
# A “principal engineer” is an engineer, but a “school principal” is no school.
_NOT_LAST = {"lead", "principal", "mid"}
_NOT_FIRST = {"iv"}


def without_asides(words: list[str]) -> list[list[str]]:
    """The words, then with fewer of them: a “senior lead abatement worker” still works with lead."""
    kept = [at for at in range(len(words)) if not _is_aside(words, at)]
    first = kept[0] if kept else len(words) - 1
    readings = [*(words[start:] for start in range(first + 1)), [words[at] for at in kept] or words[first:]]
    return list(map(list, dict.fromkeys(map(tuple, readings))))


def _is_aside(words: list[str], at: int) -> bool:
    before, word, after = (fold(words[each]) if 0 <= each < len(words) else "" for each in (at - 1, at, at + 1))
    return bool(
        _ANYWHERE.fullmatch(word)
        or _PAIRS & {(before, word), (word, after)}
        or (after and word in _NOT_LAST)
        or (before and word in _NOT_FIRST)
    )
