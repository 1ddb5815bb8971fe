"""Job titles, indexed by name and by term, in a layer for each body of them. It knows nothing of the database.

A layer is a few columns of numbers, with a row for each title, and a shelf of plain values under text keys. A search
needs only a handful of those values, so the shelf of a large layer can stay in the database.
"""

import math
from array import array
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol
from zlib import crc32

from volo.search.job_titles.names import Standing, Title, words_of
from volo.search.words import fold, singular, stem

# Five letters join what the stemmer leaves apart, such as nephrology and nephrologist.
ROOT_LENGTH = 5
# About the size of the catalogue. It is fixed, so that a small register weighs words as a full one does.
OCCUPATIONS = 1100
FRAGMENT_LENGTH = 4
COLUMN_TYPES = {"owners": "I", "weights": "f", "standings": "b", "lengths": "H", "firsts": "I", "lasts": "I"}
TITLES_TOGETHER = 16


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
            if (together := self.shelf.get(f"titles {at // TITLES_TOGETHER}", None))
            for text, language in [together[at % TITLES_TOGETHER]]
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

    def sounding(self, key: str) -> list[str]:
        """The words that have that key in `sounds_of`."""
        return str(self.shelf.get(f"sounds {key}", "")).split()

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

    def get(self, root: str) -> Counter[int]:
        found = Counter[int]()
        for owner, count in self.shelf.get(f"root {root}", {}).get("owners", ()):
            found[self.pages.get(owner, owner)] += count
        return found

    def has(self, word_stem: str) -> bool:
        return word_stem in self.shelf.get(f"root {word_stem[:ROOT_LENGTH]}", {}).get("stems", ())
