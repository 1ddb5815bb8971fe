"""Every job title that Find my job knows, as layers that are searched together."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from rapidfuzz import process
from rapidfuzz.distance import OSA

from volo.search.job_titles.index import Layer, Mentions, fragments
from volo.search.job_titles.index_building import shelve_sounds, shelve_titles
from volo.search.job_titles.names import Title
from volo.search.job_titles.sounds import sounding_like
from volo.search.words import fold, singular, stem


@dataclass(frozen=True)
class Lexicon:
    # The catalogue's titles and the editors', compared word by word.
    layers: tuple[Layer, ...] = ()
    # ESCO's English titles, which count for less because they come through a crosswalk.
    esco: Layer = field(default_factory=Layer)
    # Titles in other languages, compared by fragments of words.
    foreign: Layer = field(default_factory=Layer)
    mentions: Mentions = field(default_factory=Mentions)
    # With no catalogue, most real jobs are unknown, so an unknown word is more likely a job than a slip.
    has_catalogue: bool = False
    # Words that are no slip, although no title has them.
    other_words: frozenset[str] = frozenset()
    # What the names of the editors' occupations say of the work, such as “data entry”.
    lines_of_work: frozenset[str] = frozenset()

    def plus(self, titles: Iterable[Title]) -> "Lexicon":
        """A copy with those titles too. It shares this one's layers, so adding a few to very many is quick."""
        spread = self.layers[0].spread() if self.layers else None
        return replace(self, layers=(*self.layers, Layer(*shelve_titles(titles, spread=spread))))

    @property
    def editors(self) -> Layer:
        return self.layers[-1]

    @cached_property
    def english(self) -> list[Layer]:
        return [layer for layer in (*self.layers, self.esco) if layer]

    @cached_property
    def every_layer(self) -> list[Layer]:
        return [layer for layer in (*self.english, self.foreign) if layer]

    def named(self, name: str) -> list[Title]:
        return [title for layer in self.every_layer for title in layer.titles(layer.named(name))]

    def knows(self, word: str) -> bool:
        """Whether an English title or task statement has the word, in any form."""
        return any(layer.having(stem(word)) for layer in self.english) or self.mentions.has(stem(word))

    def has_word(self, word: str) -> bool:
        """Stricter than `knows`, for which “nurs” is a form of “nurse”."""
        return self.is_plain_word(word) or any(layer.usage(word)[0] for layer in self.every_layer)

    def is_plain_word(self, word: str) -> bool:
        """Whether anything but a title vouches for it. Publishers' titles hold slips of their own."""
        return singular(word) in self.other_words or self.mentions.has(singular(word))

    def looks_foreign(self, word: str) -> bool:
        """Whether titles in other languages hold at least half of its runs of letters."""
        runs = fragments([word]) if self.foreign else []
        return bool(runs) and 2 * sum(bool(self.foreign.having(run)) for run in runs) >= len(runs)

    def names_a_worker(self, word: str) -> bool:
        """Such words, like nurse, driver and analyst, tend to come last in a title."""
        if singular(word).endswith("ologist"):
            return True
        usages = [layer.usage(word) for layer in self.english]
        return sum(endings for _, endings in usages) > sum(uses for uses, _ in usages) / 4

    def near_spellings(self, word: str) -> list[str]:
        """The title words within a slip or two of an unknown word: nearest first, then commonest."""
        typed = fold(word)
        if len(typed) < 5 or singular(word) in self.other_words or self.knows(word):
            return []
        # People seldom get the first letter wrong, and allowing it turns too many real words into jobs.
        slips = 2 if len(typed) >= 8 and self.has_catalogue else 1
        near = process.extract(typed, self._spellings(typed[0]), scorer=OSA.distance, score_cutoff=slips, limit=None)
        return list(dict.fromkeys(spelling for spelling, _, _ in near))

    def sounding_like(self, word: str) -> list[str]:
        """The words that an unknown one may be, if it was spelt as it sounds."""
        if singular(word) in self.other_words or self.knows(word):
            return []
        layers = (*self.english, _sounds_of_other_words(self.other_words))
        alike = sounding_like(word, lambda key: [each for layer in layers for each in layer.sounding(key)])
        # Short words sound alike by chance, so there only the name of a worker is believed.
        return [each for each in alike if min(len(word), len(each)) >= 5 or self.names_a_worker(each)]

    def _spellings(self, letter: str) -> list[str]:
        return [word for layer in self.english for word in layer.spellings(letter)]


@cache
def _sounds_of_other_words(words: frozenset[str]) -> Layer:
    return Layer(shelve_sounds(sorted(words)))
