"""Job titles, held in memory and filed by name and by word. It knows nothing of the database."""

import math
import re
import sys
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import takewhile

from rapidfuzz import process
from rapidfuzz.distance import OSA

from volo.search.words import fold, singular, split, stem, stems

# Five letters join what the stemmer leaves apart, such as nephrology and nephrologist.
ROOT_LENGTH = 5
# About the size of the catalogue. It is fixed, so that a small register weighs words as a full one does.
OCCUPATIONS = 1100
_JOINING_WORDS = {"and", "of", "or", "the"}
_BRACKETS = re.compile(r" ?\([^()]*\)")
_LAST_BRACKETS = re.compile(r"\(([^()]*)\)$")


class Standing(IntEnum):
    """How firmly a title belongs to an occupation."""

    LISTED = 0  # Somewhere in O*NET's long list.
    REPORTED = 1  # What people in the job often call it.
    OWN = 2  # The occupation's name, or a title that was chosen for it here.


@dataclass(slots=True, eq=False)
class Title:
    text: str
    occupation: int
    standing: Standing
    stems: tuple[str, ...] = ()
    # The sum of its words' rarities.
    weight: float = 0


def words_of(text: str) -> list[str]:
    # O*NET's “Janitors and Cleaners, Except Maids” is not about maids.
    words = split(text.partition(", Except ")[0])
    return [word for word in words if fold(word) not in _JOINING_WORDS] or words


def name_of(words: Iterable[str]) -> str:
    """Two titles have one name when they differ only in case, number, punctuation or spacing."""
    return "".join(map(singular, words))


def forms_of(title: str, short_title: str = "") -> list[str]:
    """O*NET's “Registered Nurse (RN)” is two titles."""
    forms = [_BRACKETS.sub("", title), *_LAST_BRACKETS.findall(title)] if "(" in title else [title]
    return [*forms, short_title] if short_title else forms


@dataclass(frozen=True)
class Lexicon:
    by_name: dict[str, tuple[Title, ...]] = field(default_factory=dict)
    by_stem: dict[str, tuple[Title, ...]] = field(default_factory=dict)
    rarities: dict[str, float] = field(default_factory=dict)
    titles_per_occupation: Counter[int] = field(default_factory=Counter)
    # How many titles use each word, in the singular, and how many end in it.
    uses: Counter[str] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    # Every word of every title, in alphabetical order.
    spellings: list[str] = field(default_factory=list)
    # For each root, how many times each occupation's description and task statements use it.
    mentions: dict[str, Counter[int]] = field(default_factory=dict)
    described_stems: frozenset[str] = frozenset()

    @classmethod
    def describing(cls, passages: Iterable[tuple[int, str]]) -> "Lexicon":
        users = defaultdict(list)
        for occupation, passage in passages:
            for word in set(stems(passage)):
                users[word].append(occupation)
        mentions: defaultdict[str, Counter[int]] = defaultdict(Counter)
        for word, occupations in users.items():
            mentions[word[:ROOT_LENGTH]].update(occupations)
        return cls(mentions=dict(mentions), described_stems=frozenset(users))

    def plus(self, titles: Iterable[Title]) -> "Lexicon":
        """A copy with those titles too. It shares this one's entries, so adding a few to very many is quick."""
        by_name: dict[str, tuple[Title, ...]] = {}
        by_stem: defaultdict[str, list[Title]] = defaultdict(list)
        added, every_word, last_words = [], list[str](), list[str]()
        for title in titles:
            # Interned, or a copy of each word for each title would be held until the end.
            words = list(map(sys.intern, words_of(title.text)))
            if not words:
                continue
            name = name_of(words)
            namesakes = by_name.get(name, ())
            if twins := [each for each in namesakes if each.occupation == title.occupation]:
                twins[0].standing = max(twins[0].standing, title.standing)
                continue
            title.stems = tuple(map(stem, words))
            by_name[name] = (*namesakes, title)
            for word in set(title.stems):
                by_stem[word].append(title)
            added.append(title)
            every_word += words
            last_words.append(words[-1])

        every_by_stem = _joined(self.by_stem, by_stem)
        rarities = self.rarities | {word: _rarity(every_by_stem[word]) for word in by_stem}
        for title in added:
            title.weight = sum(map(rarities.__getitem__, set(title.stems)))
        return replace(
            self,
            by_name=_joined(self.by_name, by_name),
            by_stem=every_by_stem,
            rarities=rarities,
            titles_per_occupation=self.titles_per_occupation + Counter(title.occupation for title in added),
            uses=self.uses + Counter(map(singular, every_word)),
            endings=self.endings + Counter(map(singular, last_words)),
            spellings=sorted({*self.spellings, *map(fold, every_word)}),
        )

    def rarity(self, word_stem: str) -> float:
        return self.rarities.get(word_stem) or _rarity(())

    def names_a_worker(self, word: str) -> bool:
        """Such words, like nurse, driver and analyst, tend to come last in a title."""
        return self.endings[singular(word)] > self.uses[singular(word)] / 4

    def completions(self, beginning: str) -> Iterator[str]:
        later = self.spellings[bisect_left(self.spellings, beginning) :]
        return takewhile(lambda word: word.startswith(beginning), later)

    def respell(self, word: str) -> str:
        """The commonest title word within a slip or two of an unknown word, or else the word itself."""
        typed = fold(word)
        if len(typed) < 5 or stem(word) in self.by_stem or stem(word) in self.described_stems:
            return word
        # People seldom get the first letter wrong, and allowing it turns too many real words into jobs.
        near = process.extract(
            typed, list(self.completions(typed[0])), scorer=OSA.distance, score_cutoff=1 if len(typed) < 8 else 2
        )
        best = min(near, key=lambda found: (found[1], -len(self.by_stem.get(stem(found[0]), ()))), default=None)
        return best[0] if best else word


def _rarity(titles: Iterable[Title]) -> float:
    return math.log(1 + OCCUPATIONS / (1 + len({title.occupation for title in titles})))


def _joined(old: dict[str, tuple[Title, ...]], new: Mapping[str, Iterable[Title]]) -> dict[str, tuple[Title, ...]]:
    joined = old.copy()
    for key, titles in new.items():
        joined[key] = old.get(key, ()) + tuple(titles)
    return joined
