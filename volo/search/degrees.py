"""The fields of study that some words may name, however they are shortened."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice, product

from common.db.freshness import cached_while_fresh
from occupations.models import Degree
from volo.search.fixtures import read_fixture
from volo.search.synonyms import Phrase
from volo.search.words import fold, singular, split, stem, stems

SHORTEST_BEGINNING = 4
LONGEST_NAME = 3
MOST_READINGS = 8
_NOT_TELLING = frozenset({"a", "and", "degree", "general", "in", "of", "the"})
# M.B.A., B.Sc. and Ph.D.
_DOTS_BETWEEN_LETTERS = re.compile(r"(?<=\b[^\W\d])\.(?=\w)|(?<=\b[^\W\d]{2})\.(?=[^\W\d]\b)")
_FIELDS = ("id", "code", "title", "slug")

Row = tuple[int, str, str, str]
# For each stem, the degrees whose title has it.
Index = Mapping[str, list[Row]]


@dataclass(frozen=True)
class _Names:
    """`fixtures/degree_names.toml` says what each is."""

    levels: frozenset[str]
    letters: Mapping[str, list[Phrase]]
    names: Mapping[Phrase, list[Phrase]]


def degrees_matching(q: str, limit: int | None = None) -> list[Degree]:
    """Those whose title holds every word, or what it is short for. The plainest come first."""
    if not (index := current_index()):
        return []
    known = _names()
    field = [word for word in _words(q) if singular(word) not in known.levels]
    beside_letters = [word for word in field if fold(word) not in known.letters]
    # “BEng mechanical” is mechanical engineering.
    letters_last = sorted(field, key=lambda word: word not in beside_letters)
    for attempt in dict.fromkeys(map(tuple, (letters_last, beside_letters))):
        if found := [row for reading in _readings(attempt) for row in _holding(index, reading)]:
            return [Degree(**dict(zip(_FIELDS, row, strict=True))) for row in islice(dict.fromkeys(found), limit)]
    return []


@cached_while_fresh()
def current_index() -> Index:
    return _index(tuple(Degree.objects.values_list(*_FIELDS)))


@lru_cache(maxsize=1)
def _index(rows: tuple[Row, ...]) -> Index:
    index = defaultdict(list)
    for row in rows:
        for word in set(stems(row[2])):
            index[word].append(row)
    return dict(index)


def _readings(words: tuple[str, ...]) -> Iterator[Phrase]:
    """What the words may stand for, likeliest first."""
    known, choices = _names(), []
    while words:
        typed = _as_typed(words[:LONGEST_NAME])
        length = next((length for length in range(len(typed), 1, -1) if typed[:length] in known.names), 1)
        letters = known.letters.get(fold(words[0]), [])
        # “Med” is short for medicine, and “MEd” a degree in education.
        names = [] if letters and not words[0][1:].islower() else known.names.get(typed[:length], [])
        choices.append([*(names or letters), tuple(map(stem, words[:length]))])
        words = words[length:]
    readings = islice(product(*choices), MOST_READINGS) if choices else ()
    return (tuple(word for part in parts for word in part) for parts in readings)


def _holding(index: Index, wanted: Phrase) -> list[Row]:
    meant = [_whole_words(index, word) for word in wanted]
    found = set.intersection(*({row for word in words for row in index[word]} for words in meant))
    return sorted(found, key=lambda row: (row[2].endswith("Other"), _distance(row[2], meant), row[1]))


def _whole_words(index: Index, word: str) -> set[str]:
    """The word itself, or else those that it begins, as “econ” does."""
    if word in index:
        return {word}
    return {whole for whole in index if whole.startswith(word)} if len(word) >= SHORTEST_BEGINNING else set()


def _distance(title: str, meant: list[set[str]]) -> tuple[int, bool, bool]:
    """By the nearest of its names: the words that it adds, then whether it is a speciality, then whether it ends
    otherwise, as “Nursing Science” does."""
    is_general = title.endswith("General")
    # In “Pediatric Nurse/Nursing” the slash parts two words, not two names.
    parts = [words for words in map(telling, title.split("/")) if len(words) > 1 or is_general]
    names = [words for words in (telling(title), *parts) if words]

    def distance(words: list[str]) -> tuple[int, bool, bool]:
        added, lacking = set(words).difference(*meant), [each for each in meant if each.isdisjoint(words)]
        return len(added) + len(lacking), not is_general, words[-1] not in meant[-1]

    return min(map(distance, names))


def telling(text: str) -> list[str]:
    return list(map(stem, _words(text)))


def _words(text: str) -> list[str]:
    return [word for word in split(_DOTS_BETWEEN_LETTERS.sub("", text)) if fold(word) not in _NOT_TELLING]


def _as_typed(words: Iterable[str]) -> Phrase:
    """Not stemmed, because “computing” is a name for a field, and “computer” only a word."""
    return tuple(map(singular, words))


@cache
def _names() -> _Names:
    def meanings(texts: Iterable[str]) -> list[Phrase]:
        return [tuple(telling(text)) for text in texts]

    lists = read_fixture("degree_names.toml")
    return _Names(
        frozenset(map(singular, lists["levels"].split())),
        {fold(letters): meanings(texts) for letters, texts in lists["letters"].items()},
        {_as_typed(_words(name)): meanings(texts) for name, texts in lists["names"].items()},
    )
