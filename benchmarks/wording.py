"""Seeded nonsense with the word frequencies of real prose."""

import re
from collections import Counter
from itertools import accumulate
from pathlib import Path
from random import Random

STARTER = Path(__file__).resolve().parent.parent / "fixtures" / "starter" / "records"
SIZE = 30_000


def vocabulary(starter: Path = STARTER) -> list[str]:
    """Commonest first: the words of the starter register's prose, then a long tail of invented ones."""
    passages = (text for file in sorted(starter.iterdir()) for text in file.read_text("utf-8").split('"""')[1::2])
    counts = Counter(word for text in passages for word in re.findall(r"\b[a-z]{2,}\b|\ba\b", text.lower()))
    words, chance = dict.fromkeys(word for word, _ in counts.most_common()), Random(0)
    syllables = [consonant + vowel for consonant in "bdfgklmnprstv" for vowel in "aeiou"]
    while len(words) < SIZE:
        words["".join(chance.choices(syllables, k=chance.randint(3, 4)))] = None
    return list(words)


def zipf(size: int) -> list[float]:
    """Cumulative weights in which the nth item is 1/n as likely as the first."""
    return list(accumulate(1 / rank for rank in range(1, size + 1)))


class Writer:
    def __init__(self, chance: Random) -> None:
        self.chance, self.words, self.weights = chance, vocabulary(), zipf(SIZE)

    def line(self, length: int) -> str:
        return " ".join(self.chance.choices(self.words, cum_weights=self.weights, k=length)).capitalize()

    def prose(self, sentences: int) -> str:
        return " ".join(f"{self.line(self.chance.randint(12, 24))}." for _ in range(sentences))

    def name(self) -> str:
        """Two words, neither of them as common as “the”."""
        return " ".join(self.chance.sample(self.words[100:5000], 2)).capitalize()
