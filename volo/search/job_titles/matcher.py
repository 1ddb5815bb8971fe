"""Which occupations a typed job title means. The thresholds were tuned with `benchmarks/job_titles.py --split dev`."""

from collections.abc import Mapping
from enum import StrEnum
from types import MappingProxyType

from volo.search.job_titles.asides import without_asides
from volo.search.job_titles.completing import candidates
from volo.search.job_titles.lexicon import Lexicon
from volo.search.job_titles.misspellings import as_heard, respellings, titles_within_a_slip
from volo.search.job_titles.names import Standing, Title, genders_of, name_of, words_of
from volo.search.job_titles.qualifiers import jobs_in_workplace, jobs_qualified
from volo.search.job_titles.scoring import Scored, score_fragments, score_words
from volo.search.words import fold, singular, stem

# How much the standing of an exact title adds.
STANDING = {Standing.NEARBY: -1.5, Standing.LISTED: 0, Standing.REPORTED: 1.5, Standing.OWN: 100, Standing.CHOSEN: 200}
# Of all who go by one title, most are in the largest occupation that has it.
FAVOUR_AMONG_NAMESAKES = 10

# With no title as alike as this, from 0 to 1, the answer is "not found".
LEAST_LIKENESS = 0.45
LEAST_FOREIGN_LIKENESS = 0.4
# An approximate answer that scores this far below the best is left out.
WIDEST_GAP = 6.0
# Words that name no worker must share this many titles to count as a line of work, as “customer service” does.
LEAST_TITLES_FOR_A_FIELD = 4
MOST_SIMILAR = 10
# Of those, how many are shown. Each one's title takes a query.
MOST_APPROXIMATE = 5

# For each occupation, a little to add to its score.
Favour = Mapping[int, float]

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


def match(lexicon: Lexicon, text: str, favour: Favour = MappingProxyType({})) -> tuple[Match, list[Title]]:
    """One title for each occupation that the text may mean, best first."""
    words = words_of(text)
    for form in dict.fromkeys([text, *genders_of(text)]):
        if found := _best_first(lexicon, _named(lexicon, words_of(form)), favour):
            return Match.EXACT if any(each.standing > Standing.NEARBY for each in found) else Match.APPROXIMATE, found
    words = [_ABBREVIATIONS.get(fold(word), word) for word in words]
    found = _approximately(lexicon, words, favour) if words else []
    return Match.APPROXIMATE if found else Match.NONE, found


def complete(lexicon: Lexicon, text: str, limit: int) -> list[Title]:
    """Titles that hold the words typed so far, the last perhaps unfinished. One for each occupation, best first."""
    if not (words := words_of(text)):
        return []
    offered = _best_first(lexicon, _named(lexicon, words), {})[: limit // 2]
    for title in candidates(lexicon, words):
        if len(offered) == limit:
            break
        # Eight kinds of “Teacher” would crowd out “Team leader”.
        if all(each.occupation != title.occupation and each.stems != title.stems for each in offered):
            offered.append(title)
    return offered


def _named(lexicon: Lexicon, words: list[str]) -> list[Title]:
    titles = lexicon.named(name_of(words))
    # In French a chef is any head of anything.
    titles = [title for title in titles if title.language in ("", "en")] or titles
    is_firm = any(title.standing > Standing.LISTED for title in titles)
    return [title for title in titles if title.standing > Standing.NEARBY] if is_firm else titles


def _approximately(lexicon: Lexicon, words: list[str], favour: Favour) -> list[Title]:
    """Titles that the words make once their asides are dropped or their slips mended, or else similar ones."""
    typed = without_asides(words)
    for reading in typed:
        if found := _named(lexicon, reading):
            return _best_first(lexicon, found, favour)
    for reading in typed[:1] + typed[1:][-1:]:
        if found := _best_first(lexicon, titles_within_a_slip(lexicon, reading), favour):
            if not all(map(lexicon.knows, reading)):
                return _by_sound_if_likelier(lexicon, reading, found, favour)
            # Real words may have been meant as they stand, so what is like them follows.
            similar = _similar(lexicon, typed[-1], favour)
            return list({title.occupation: title for title in (found[0], *similar, *found[1:], found[0])}.values())
    mended = [title for reading in respellings(lexicon, typed[-1]) for title in _named(lexicon, reading)]
    if not mended and (heard := as_heard(lexicon, typed[-1])) != typed[-1]:
        mended = _named(lexicon, heard)
    return _best_first(lexicon, mended, favour) or _similar(lexicon, typed[-1], favour)


def _by_sound_if_likelier(lexicon: Lexicon, words: list[str], slips: list[Title], favour: Favour) -> list[Title]:
    """A “sycologist” is a psychologist, although “mycologist” is only one letter away."""
    if any(title.language in ("", "en") and fold(title.text)[:1] == fold(words[0])[:1] for title in slips):
        return slips
    firmest, heard = max(title.standing for title in slips), _named(lexicon, as_heard(lexicon, words))
    return _best_first(lexicon, heard, favour) if any(title.standing >= firmest for title in heard) else slips


def _best_first(lexicon: Lexicon, titles: list[Title], favour: Favour) -> list[Title]:
    # An editor may have repeated one of the catalogue's titles. The firmer of the two is the one that stays.
    firmest = list({title.occupation: title for title in sorted(titles, key=lambda title: title.standing)}.values())
    if len(firmest) < 2:
        return firmest
    scores = {stems: score_words(lexicon, stems) for stems in list({each.stems: 0 for each in firmest[::-1]})[:4]}

    def merit(title: Title) -> float:
        scored = scores.get(title.stems, {}).get(title.occupation) or Scored()
        return STANDING[title.standing] + scored.score + FAVOUR_AMONG_NAMESAKES * favour.get(title.occupation, 0)

    return sorted(firmest, key=merit, reverse=True)


def _similar(lexicon: Lexicon, words: list[str], favour: Favour) -> list[Title]:
    """By whichever reading comes nearest to a title: as English, however it is respelled, or as another language."""
    if not lexicon.has_catalogue:
        # Most real words are unknown here, so they are mended only where that makes the name of a job.
        *before, last = words
        heard = lexicon.sounding_like(last)[:1]
        meant = [*before, *heard] if heard and lexicon.is_plain_word(heard[0]) else words
        if (found := _holding_every_word(lexicon, meant, favour)) or not before:
            return found
        return _within(lexicon, [*before, [*lexicon.near_spellings(last), *heard, last][0]], favour)
    may_be_foreign = any(not lexicon.knows(word) and lexicon.looks_foreign(word) for word in words)
    # A French “monteur” only sounds like a monitor.
    readings = respellings(lexicon, words, by_sound=not may_be_foreign)
    english = [_similar_in_english(lexicon, each, favour) for each in readings]
    best = max(english, key=_likeness)
    if may_be_foreign:
        foreign = _close(score_fragments(lexicon, words), favour, LEAST_FOREIGN_LIKENESS)
        best = max(best, foreign, key=_likeness)
    similar = [title for scored in best[:MOST_APPROXIMATE] for title in scored.nearest()]
    if not similar:
        return _within(lexicon, words, favour)
    # A word such as “worker” says nothing of the work, so it must not choose the first answer.
    first = _best_first(lexicon, jobs_in_workplace(lexicon.editors, words), favour)[:1]
    return [*first, *(title for title in similar if all(title.occupation != each.occupation for each in first))]


def _within(lexicon: Lexicon, words: list[str], favour: Favour) -> list[Title]:
    """The editors' titles that the words qualify, or that are of the same workplace."""
    found = jobs_qualified(lexicon.editors, words) or jobs_in_workplace(lexicon.editors, words)
    return _best_first(lexicon, found, favour)


def _similar_in_english(lexicon: Lexicon, words: list[str], favour: Favour) -> list[Scored]:
    if not _could_be_work(lexicon, words):
        return []
    return _close(score_words(lexicon, list(map(stem, words))), favour, LEAST_LIKENESS)


def _holding_every_word(lexicon: Lexicon, words: list[str], favour: Favour) -> list[Title]:
    """With most jobs missing, the nearest is seldom near: a financial analyst is no kind of security analyst."""
    wanted = set(map(_as_held, words))
    nearest = [title for scored in _similar_in_english(lexicon, words, favour) for title in scored.nearest()]
    return [title for title in nearest if wanted.issubset(map(_as_held, words_of(title.text)))]


def _as_held(word: str) -> str:
    """A stem would make an “organist” of an “organiser”. But a psychologist's work is always psychological."""
    return singular(word).replace("ological", "ologist")


def _close(scores: dict[int, Scored], favour: Favour, least_likeness: float) -> list[Scored]:
    for occupation, scored in scores.items():
        scored.score += favour.get(occupation, 0)
    ranked = sorted(scores.values(), key=lambda scored: -scored.score)[:MOST_SIMILAR]
    close = [scored for scored in ranked if scored.score > ranked[0].score - WIDEST_GAP]
    return close if _likeness(close) >= least_likeness else []


def _likeness(scores: list[Scored]) -> float:
    return max((scored.likeness for scored in scores), default=0)


def _could_be_work(lexicon: Lexicon, words: list[str]) -> bool:
    if any(map(lexicon.names_a_worker, words)) or name_of(words) in lexicon.lines_of_work:
        return True
    sharing = ([set(layer.having(stem(word))) for word in words] for layer in lexicon.english if words)
    return sum(len(set.intersection(*each)) for each in sharing) >= LEAST_TITLES_FOR_A_FIELD
