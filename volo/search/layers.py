"""One body of job titles, filed by name and by term. It knows nothing of the database.

A layer is a few columns of numbers, with a row for each title, and a shelf of plain values under text keys. A search
needs only a handful of those values, so the shelf of a large layer can stay in the database.
"""

import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Protocol
from zlib import crc32

from volo.search.names import Standing, Title, name_of, plainly_typed, words_of
from volo.search.words import fold, singular, stem, stems

# Five letters join what the stemmer leaves apart, such as nephrology and nephrologist.
ROOT_LENGTH = 5
# About the size of the catalogue. It is fixed, so that a small register weighs words as a full one does.
OCCUPATIONS = 1100
FRAGMENT_LENGTH = 4
COLUMN_TYPES = {"owners": "I", "weights": "f", "standings": "b", "lengths": "H", "firsts": "I", "lasts": "I"}
_TITLES_TOGETHER = 16

# Cuts a title's words into the terms by which it is compared with others.
Terms = Callable[[Sequence[str]], Iterable[str]]


class Shelf(Protocol):
    def get(self, key: str, default: Any, /) -> Any: ...


def rarity(occupations_using: int) -> float:
    return math.log(1 + OCCUPATIONS / (1 + occupations_using))


def mark(term: str) -> int:
    """Stands for a term in a column."""
    return crc32(term.encode())


def fragments(words: Sequence[str]) -> list[str]:
    """Runs of letters, which find Kauffrau in Bürokauffrau, and need no stemmer for each language."""
    padded = [f"<{fold(word)}>" for word in words]
    return [
        f"~{word[at : at + FRAGMENT_LENGTH]}"
        for word in padded
        for at in range(max(1, len(word) - FRAGMENT_LENGTH + 1))
    ]


@dataclass(eq=False)
class Layer:
    shelf: Shelf = field(default_factory=dict[str, Any])
    # For each title: whose it is, the rarity of its terms, its standing and length, and its first and last stems.
    columns: Mapping[str, "array[Any]"] = field(
        default_factory=lambda: {name: array(kind) for name, kind in COLUMN_TYPES.items()}
    )

    def __post_init__(self) -> None:
        # How many titles each occupation has.
        self.sizes = Counter(self.columns["owners"])
        # By length, with spaces between. Most searches that miss read some, and as text they are small.
        self._names: dict[int, str] = {}

    def __len__(self) -> int:
        return len(self.columns["owners"])

    def titles(self, numbers: Iterable[int]) -> list[Title]:
        owners, standings, weights = (self.columns[name] for name in ("owners", "standings", "weights"))
        return [
            Title(text, owners[at], Standing(standings[at]), tuple(map(stem, words_of(text))), weights[at], language)
            for at in numbers
            # A stored shelf is empty once an import has replaced it.
            if (together := self.shelf.get(f"titles {at // _TITLES_TOGETHER}", None))
            for text, language in [together[at % _TITLES_TOGETHER]]
        ]

    def named(self, name: str) -> Sequence[int]:
        return self._list(f"name {name}")

    def having(self, term: str) -> Sequence[int]:
        return self._list(f"term {term}")

    def names_holding(self, pieces: Iterable[str], length: int) -> list[str]:
        """The names of that length that hold any of the pieces."""
        if length not in self._names:
            self._names[length] = self.shelf.get(f"names {length}", "")
        names, starts = self._names[length], set()
        for piece in pieces:
            at = -1
            while (at := names.find(piece, at + 1)) >= 0:
                starts.add(at - at % (length + 1))
        return [names[start : start + length] for start in sorted(starts)]

    def spellings(self, letter: str) -> list[str]:
        """Every word that begins with the letter, commonest first."""
        return str(self.shelf.get(f"spellings {letter}", "")).split()

    def usage(self, word: str) -> Sequence[int]:
        """How many titles use the word, in either number, and how many end in it."""
        return self._list(f"word {singular(word)}") or (0, 0)

    def spread(self) -> Mapping[str, int]:
        """For each stem that several occupations use, how many do."""
        return dict(self.shelf.get("spread", {}))

    def _list(self, key: str) -> Sequence[int]:
        found: Sequence[int] = self.shelf.get(key, ())
        return found


@dataclass(frozen=True, eq=False)
class Mentions:
    """For each root, how many times each occupation's description and task statements use it."""

    shelf: Shelf = field(default_factory=dict[str, Any])
    # Where the shelf counts by catalogue entry, each entry's occupation.
    pages: Mapping[int, int] = field(default_factory=dict)

    def get(self, root: str, default: Counter[int] | None = None) -> Counter[int]:
        found = Counter[int]()
        for owner, count in self.shelf.get(f"root {root}", {}).get("owners", ()):
            found[self.pages.get(owner, owner)] += count
        return found or default or found

    def has(self, word_stem: str) -> bool:
        return word_stem in self.shelf.get(f"root {word_stem[:ROOT_LENGTH]}", {}).get("stems", ())


def shelve_passages(passages: Iterable[tuple[int, str]]) -> dict[str, Any]:
    users = defaultdict(list)
    for owner, passage in passages:
        for word in set(stems(passage)):
            users[word].append(owner)
    roots = defaultdict(list)
    for word in sorted(users):
        roots[word[:ROOT_LENGTH]].append(word)
    return {
        f"root {root}": {"stems": words, "owners": list(Counter(o for word in words for o in users[word]).items())}
        for root, words in roots.items()
    }


def shelve_titles(
    titles: Iterable[Title], *, terms: Terms | None = None, spread: Mapping[str, int] | None = None
) -> tuple[dict[str, Any], dict[str, "array[Any]"]]:
    """A layer's shelf and columns. Titles are weighed by `terms`, or else by their stems.

    `spread` is that of a larger layer beneath, which knows better how rare a word is.
    """
    kept, names = _distinct(titles)
    stem_of = cache(stem)
    stemmed = [list(map(stem_of, words)) for _, words in kept]
    weighed = [set(terms(words)) for _, words in kept] if terms else list(map(set, stemmed))
    having = defaultdict(list)
    for at, (its_stems, its_terms) in enumerate(zip(stemmed, weighed, strict=True)):
        for term in its_terms.union(its_stems):
            having[term].append(at)

    owners = [title.occupation for title, _ in kept]
    users = {term: len(set(map(owners.__getitem__, numbers))) for term, numbers in having.items()}
    rarities = {term: rarity(max(count, (spread or {}).get(term, 0))) for term, count in users.items()}
    columns: dict[str, Iterable[Any]] = {
        "owners": owners,
        "weights": (sum(map(rarities.__getitem__, its_terms)) for its_terms in weighed),
        "standings": (title.standing for title, _ in kept),
        "lengths": (len(title.text) for title, _ in kept),
        "firsts": (mark(its_stems[0]) for its_stems in stemmed),
        "lasts": (mark(its_stems[-1]) for its_stems in stemmed),
    }
    texts = [(title.text, title.language) for title, _ in kept]
    shelf = {
        **{
            f"titles {at // _TITLES_TOGETHER}": texts[at : at + _TITLES_TOGETHER]
            for at in range(0, len(kept), _TITLES_TOGETHER)
        },
        **{f"name {name}": numbers for name, numbers in names.items()},
        **{f"term {term}": numbers for term, numbers in having.items()},
        **_grouped("names", names, len),
        **_vocabulary([words for _, words in kept]),
        "spread": {} if terms else {term: count for term, count in users.items() if count > 2},
    }
    return shelf, {name: array(COLUMN_TYPES[name], values) for name, values in columns.items()}


def _distinct(titles: Iterable[Title]) -> tuple[list[tuple[Title, list[str]]], dict[str, list[int]]]:
    """Each occupation's titles once, at their firmest, with their words; and the numbers that go by each name."""
    singular_of, shared = cache(singular), cache(str)
    firmest: dict[tuple[str, int], tuple[Title, list[str]]] = {}
    for title in titles:
        # Shared, or a copy of each word for each title would be held until the end.
        if words := list(map(shared, words_of(title.text))):
            key = "".join(map(singular_of, words)), title.occupation
            if key not in firmest or title.standing > firmest[key][0].standing:
                firmest[key] = title, words
    names = defaultdict(list)
    for at, ((name, _), (title, _)) in enumerate(firmest.items()):
        names[name].append(at)
        if (typed := plainly_typed(title.text)) != title.text:
            names[name_of(words_of(typed))].append(at)
    return list(firmest.values()), names


def _vocabulary(titles: Sequence[Sequence[str]]) -> dict[str, Any]:
    uses, endings = Counter(word for words in titles for word in words), Counter(words[-1] for words in titles)
    usage: defaultdict[str, list[int]] = defaultdict(lambda: [0, 0])
    spellings = Counter[str]()
    for word, count in uses.items():
        counts = usage[f"word {singular(word)}"]
        counts[0] += count
        counts[1] += endings[word]
        spellings[fold(word)] += count
    return {**usage, **_grouped("spellings", (word for word, _ in spellings.most_common()), lambda word: word[0])}


def _grouped(kind: str, texts: Iterable[str], by: Callable[[str], object]) -> dict[str, str]:
    groups = defaultdict(list)
    for text in texts:
        groups[by(text)].append(text)
    return {f"{kind} {key}": " ".join(group) for key, group in groups.items()}
