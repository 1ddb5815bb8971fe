"""Which occupations a typed job title means. The thresholds were tuned with `benchmarks/job_titles.py --split dev`."""

import re
from enum import StrEnum

from volo.search.completing import candidates
from volo.search.lexicon import Lexicon
from volo.search.names import Standing, Title, name_of, words_of
from volo.search.scoring import score_words
from volo.search.words import fold, stem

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
    offered = _named(lexicon, words)[: limit // 2]
    for title in candidates(lexicon, words):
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
    titles = lexicon.named(name_of(words))
    if len(titles) < 2:
        return list(titles)
    scores = score_words(lexicon, titles[0].stems)
    # An editor may have repeated one of the catalogue's titles. The firmer of the two is the one that stays.
    firmest = {title.occupation: title for title in sorted(titles, key=lambda title: title.standing)}
    return sorted(firmest.values(), key=lambda title: -STANDING[title.standing] - scores[title.occupation].score)


def _could_be_work(lexicon: Lexicon, words: list[str]) -> bool:
    if any(map(lexicon.names_a_worker, words)):
        return True
    sharing = ([set(layer.having(stem(word))) for word in words] for layer in lexicon.layers if words)
    return sum(len(set.intersection(*each)) for each in sharing) >= LEAST_TITLES_FOR_A_FIELD


def _similar(lexicon: Lexicon, words: list[str]) -> list[Title]:
    ranked = sorted(score_words(lexicon, tuple(map(stem, words))).values(), key=lambda scored: -scored.score)
    close = [scored for scored in ranked if scored.score > ranked[0].score - WIDEST_GAP]
    if not any(scored.likeness >= LEAST_LIKENESS for scored in close):
        return []
    return [title for scored in close[:10] for title in scored.nearest()]
