"""Titles for the search box to offer while somebody types."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from volo.search.job_titles.index import Layer, mark
from volo.search.job_titles.lexicon import Lexicon
from volo.search.job_titles.names import Title
from volo.search.words import fold, stem

# A letter or two begins hundreds of words. Only the commonest are followed up.
MOST_ENDINGS = 24
# Enough to fill the list after passing over those that repeat an occupation or a title.
MOST_CANDIDATES = 200
# The pages are in English, so its titles come first where others would do as well.
FOREIGN_MERIT = -2


def candidates(lexicon: Lexicon, words: list[str]) -> Iterator[Title]:
    """Titles that hold the words typed so far, the last perhaps unfinished, best first. An occupation may recur."""
    found = [(layer, at, begins_so) for layer in lexicon.every_layer for at, begins_so in _holding(layer, words)]
    matches = Counter(layer.columns["owners"][at] for layer, at, _ in found)

    def merit(candidate: tuple[Layer, int, bool]) -> float:
        # Short titles that begin as typed come first, from occupations where many titles would do.
        layer, at, begins_so = candidate
        columns = layer.columns
        firmness = 1.5 * columns["standings"][at] + FOREIGN_MERIT * (layer is lexicon.foreign)
        return float(3 * begins_so + firmness + math.log(matches[columns["owners"][at]]) - columns["lengths"][at] / 8)

    for layer, at, _ in sorted(found, key=merit, reverse=True)[:MOST_CANDIDATES]:
        yield from layer.titles([at])


def _holding(layer: Layer, words: list[str]) -> list[tuple[int, bool]]:
    """The numbers of such titles, each with whether it begins as typed."""
    *finished, last = words
    beginning = fold(last)
    spellings = (word for word in layer.spellings(beginning[0]) if word.startswith(beginning))
    # After a finished word the search is narrow, and may well be for a rare one.
    endings = {stem(last), *map(stem, islice(spellings, MOST_ENDINGS * (4 if finished else 1)))}
    numbers = set[int]().union(*map(layer.having, endings))
    for word in finished:
        numbers.intersection_update(layer.having(stem(word)))
    openings = set(map(mark, [stem(finished[0])] if finished else endings))
    firsts = layer.columns["firsts"]
    return [(at, firsts[at] in openings) for at in sorted(numbers)]
