"""How well each occupation fits some words. The weights were tuned with `benchmarks/job_titles.py --split dev`."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from volo.search.job_titles.index import ROOT_LENGTH, Layer, fragments, mark, rarity
from volo.search.job_titles.lexicon import Lexicon
from volo.search.job_titles.names import Title

# What an occupation scores for...
NEAREST_TITLE = 5.0  # the likeness of its most similar title,
WORD_USED = 2.9  # using the words at all,
RARE_WORD_USED = 1.0  # using the rare ones,
WORD_REPEATED = 1.8  # using those in many titles,
SAME_ENDING = 0.47  # having many titles that end in the same word,
WORK_MENTIONS = 2.6  # describing its work in those words,
MANY_TITLES = -0.29  # and, against it, having so many titles that some match by chance.
# The share of their score that ESCO's English titles add. It grows by how much nearer one of them is than any other
# title, since the words are then probably British.
ESCO_SHARE, ESCO_NEARER, ESCO_MOST = 0.05, 2.0, 0.85


@dataclass(slots=True)
class Scored:
    score: float = 0
    # From 0 to 1, for the most similar of its titles, and where that title is.
    likeness: float = 0
    layer: Layer | None = None
    number: int = 0

    def nearest(self) -> list[Title]:
        return self.layer.titles([self.number]) if self.layer else []


def score_words(lexicon: Lexicon, stems: Sequence[str]) -> dict[int, Scored]:
    """Every occupation that has any of the words in an English title."""
    scores = _score_stems(lexicon.layers, stems)
    if lexicon.esco:
        _add_esco(scores, _score_stems([lexicon.esco], stems))
    for word in dict.fromkeys(stems) if scores else ():
        mentions = lexicon.mentions.get(word[:ROOT_LENGTH])
        everywhere = mentions.total() + 1
        for occupation in mentions.keys() & scores.keys():
            scores[occupation].score += WORK_MENTIONS * math.sqrt(mentions[occupation] / everywhere)
    return scores


def score_fragments(lexicon: Lexicon, words: Sequence[str]) -> dict[int, Scored]:
    """Every occupation that has any run of the words' letters in a title in another language."""
    return _score_terms([lexicon.foreign], fragments(words))


def _add_esco(scores: defaultdict[int, Scored], by_esco: dict[int, Scored]) -> None:
    ours, theirs = (max((scored.likeness for scored in each.values()), default=0) for each in (scores, by_esco))
    share = min(ESCO_SHARE + ESCO_NEARER * max(theirs - ours, 0), ESCO_MOST)
    for occupation, added in by_esco.items():
        scored = scores[occupation]
        scored.score += share * added.score
        if added.likeness > scored.likeness:
            scored.likeness, scored.layer, scored.number = added.likeness, added.layer, added.number


def _score_stems(layers: Sequence[Layer], stems: Sequence[str]) -> defaultdict[int, Scored]:
    scores = _score_terms(layers, stems)
    endings, last = Counter[int](), mark(stems[-1])
    for layer in layers:
        owners, lasts = layer.columns["owners"], layer.columns["lasts"]
        endings.update([owners[at] for at in layer.having(stems[-1]) if lasts[at] == last])
    for occupation, count in endings.items():
        scores[occupation].score += SAME_ENDING * math.log1p(count)
    return scores


def _score_terms(layers: Sequence[Layer], terms: Iterable[str]) -> defaultdict[int, Scored]:
    uses = {term: Counter[int]() for term in terms}
    having = {(layer, term): layer.having(term) for layer in layers for term in uses}
    for (layer, term), numbers in having.items():
        uses[term].update(map(layer.columns["owners"].__getitem__, numbers))
    rarities = {term: rarity(len(users)) for term, users in uses.items()}
    weight = sum(rarities.values())

    scores: defaultdict[int, Scored] = defaultdict(Scored)
    for term, users in uses.items():
        share = rarities[term] / weight
        for_using, for_repeating = WORD_USED / len(uses) + RARE_WORD_USED * share, WORD_REPEATED * share
        for occupation, count in users.items():
            scores[occupation].score += for_using + for_repeating * math.log1p(count)
    for layer in layers:
        _find_nearest(layer, [(having[layer, term], rarities[term]) for term in uses], scores)
    for occupation, scored in scores.items():
        size = sum(layer.sizes[occupation] for layer in layers)
        scored.score += NEAREST_TITLE * scored.likeness + MANY_TITLES * math.log(size)
    return scores


def _find_nearest(layer: Layer, terms: list[tuple[Sequence[int], float]], scores: dict[int, Scored]) -> None:
    """`terms` has, for each, the titles that hold it and its rarity."""
    weight = sum(its_rarity for _, its_rarity in terms)
    shared: defaultdict[int, float] = defaultdict(float)
    for numbers, its_rarity in terms:
        for at in numbers:
            shared[at] += its_rarity
    owners, weights = layer.columns["owners"], layer.columns["weights"]
    for at, common in shared.items():
        likeness, scored = common / math.sqrt(weight * weights[at]), scores[owners[at]]
        if likeness > scored.likeness:
            scored.likeness, scored.layer, scored.number = likeness, layer, at
