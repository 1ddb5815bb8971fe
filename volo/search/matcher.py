"""Which occupations a typed job title means. The weights were tuned with `benchmarks/job_titles.py --split dev`."""

import math
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from enum import StrEnum

from volo.search.lexicon import ROOT_LENGTH, Lexicon, Standing, Title, name_of, words_of
from volo.search.words import fold, stem

# What an occupation scores for...
NEAREST_TITLE = 5.0  # the likeness of its most similar title,
WORD_USED = 2.9  # using the words at all,
WORD_REPEATED = 1.8  # using the rare ones in many titles,
SAME_ENDING = 0.47  # having many titles that end in the same word,
WORK_MENTIONS = 2.6  # describing its work in those words,
MANY_TITLES = -0.29  # and, against it, having so many titles that some match by chance.
# How much the standing of an exact title adds.
STANDING = {Standing.LISTED: 0, Standing.REPORTED: 1.5, Standing.OWN: 100}

# With no title as alike as this, from 0 to 1, the answer is "not found".
LEAST_LIKENESS = 0.5
# An approximate answer that scores this far below the best is left out.
WIDEST_GAP = 4.0
# Words that name no worker must share this many titles to count as a line of work, as “customer service” does.
LEAST_TITLES_FOR_A_FIELD = 4

# Words that say how senior somebody is, or on what terms they work, and not what they do.
_ASIDE = re.compile(
    "senior|sn?r|junior|jn?r|lead|principal|trainee|apprentice|graduate|intern|entry|mid|level|experienced|newly|"
    "qualified|freelance|self|employed|part|full|time|temporary|remote|former|ex|i{1,3}|iv|[1-3]|"
    "im|am|an?|as|at|in|my|work|jobs?"
)
_ABBREVIATIONS = {
    "acct": "accountant",
    "asst": "assistant",
    "dev": "developer",
    "dir": "director",
    "eng": "engineer",
    "engr": "engineer",
    "exec": "executive",
    "mgr": "manager",
}


class Match(StrEnum):
    EXACT = "exact"
    APPROXIMATE = "approximate"
    NONE = "none"


@dataclass
class _Scored:
    score: float = 0
    likeness: float = 0
    nearest: Title | None = None


def match(lexicon: Lexicon, text: str) -> tuple[Match, list[Title]]:
    """One title for each occupation that the text may mean, best first."""
    words = words_of(text)
    if found := _named(lexicon, words):
        return Match.EXACT, found

    words = [_ABBREVIATIONS.get(fold(word)) or lexicon.respell(word) for word in words]
    for reading in _without_asides(words):
        if found := _named(lexicon, reading):
            return Match.APPROXIMATE, found
    if _could_be_work(lexicon, reading) and (found := _similar(lexicon, reading)):
        return Match.APPROXIMATE, found
    return Match.NONE, []


def complete(lexicon: Lexicon, text: str, limit: int) -> list[Title]:
    """Titles that hold the words typed so far, the last perhaps unfinished. One for each occupation, best first."""
    if not (words := words_of(text)):
        return []
    *finished, last = words
    needed, typed = set(map(stem, finished)), "".join(map(fold, words))
    endings = {stem(last), *map(stem, lexicon.completions(fold(last)))}
    titles = {title for word in endings for title in lexicon.by_stem.get(word, ()) if needed.issubset(title.stems)}
    matches = Counter(title.occupation for title in titles)

    def order(title: Title) -> tuple[float, str, int]:
        # Short titles that begin as typed come first, from occupations where many titles would do.
        begins_so = title.text.casefold().replace(" ", "").startswith(typed)
        merit = 3 * begins_so + 1.5 * title.standing + math.log(matches[title.occupation]) - len(title.text) / 8
        return -merit, title.text, title.occupation

    offered = _named(lexicon, words)[: limit // 2]
    for title in sorted(titles, key=order):
        if len(offered) == limit:
            break
        # Eight kinds of “Teacher” would crowd out “Team leader”.
        if all(each.occupation != title.occupation and each.stems != title.stems for each in offered):
            offered.append(title)
    return offered


def _without_asides(words: list[str]) -> list[list[str]]:
    """The words, then with fewer of them: a “senior lead abatement worker” still works with lead."""
    readings = [words]
    while len(words) > 1 and _ASIDE.fullmatch(fold(words[0])):
        words = words[1:]
        readings.append(words)
    return [*readings, [word for word in words if not _ASIDE.fullmatch(fold(word))] or words]


def _named(lexicon: Lexicon, words: list[str]) -> list[Title]:
    titles = lexicon.by_name.get(name_of(words), ())
    if len(titles) < 2:
        return list(titles)
    scores = _score(lexicon, titles[0].stems)
    # An editor may have repeated one of O*NET's titles. The firmer of the two is the one that stays.
    firmest = {title.occupation: title for title in sorted(titles, key=lambda title: title.standing)}
    return sorted(firmest.values(), key=lambda title: -STANDING[title.standing] - scores[title.occupation].score)


def _could_be_work(lexicon: Lexicon, words: list[str]) -> bool:
    if any(map(lexicon.names_a_worker, words)):
        return True
    sharing = [set(lexicon.by_stem.get(stem(word), ())) for word in words]
    return bool(sharing) and len(set.intersection(*sharing)) >= LEAST_TITLES_FOR_A_FIELD


def _similar(lexicon: Lexicon, words: list[str]) -> list[Title]:
    ranked = sorted(_score(lexicon, tuple(map(stem, words))).values(), key=lambda scored: -scored.score)
    close = [scored for scored in ranked if scored.score > ranked[0].score - WIDEST_GAP]
    if not any(scored.likeness >= LEAST_LIKENESS for scored in close):
        return []
    return [scored.nearest for scored in close if scored.nearest]


def _score(lexicon: Lexicon, stems: tuple[str, ...]) -> dict[int, _Scored]:
    """Every occupation that has any of the words in a title."""
    rarities = {word: lexicon.rarity(word) for word in stems}
    weight = sum(rarities.values())
    scores: defaultdict[int, _Scored] = defaultdict(_Scored)
    shared: defaultdict[Title, float] = defaultdict(float)
    for word, rarity in rarities.items():
        titles = lexicon.by_stem.get(word, ())
        for title in titles:
            shared[title] += rarity
        for occupation, uses in Counter(title.occupation for title in titles).items():
            scores[occupation].score += WORD_USED / len(rarities) + WORD_REPEATED * math.log1p(uses) * rarity / weight

    for title, common in shared.items():
        likeness, scored = common / math.sqrt(weight * title.weight), scores[title.occupation]
        if likeness > scored.likeness:
            scored.likeness, scored.nearest = likeness, title

    endings = Counter(title.occupation for title in lexicon.by_stem.get(stems[-1], ()) if title.stems[-1] == stems[-1])
    for occupation, scored in scores.items():
        scored.score += (
            NEAREST_TITLE * scored.likeness
            + SAME_ENDING * math.log1p(endings.get(occupation, 0))
            + MANY_TITLES * math.log(lexicon.titles_per_occupation[occupation])
        )
    for word in rarities:
        mentions = lexicon.mentions.get(word[:ROOT_LENGTH], Counter())
        everywhere = mentions.total() + 1
        for occupation in mentions.keys() & scores.keys():
            scores[occupation].score += WORK_MENTIONS * math.sqrt(mentions[occupation] / everywhere)
    return scores
