"""The occupations that a paper or article names. A wrong one misleads, and a missed one costs little.

So only a whole title counts, as it stands and where it belongs to one occupation more than to any other.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from volo.search.job_titles.lexicon import Lexicon
from volo.search.job_titles.names import Standing, name_of, words_of
from volo.search.words import WORD, singular

MOST = 3
LONGEST_TITLE = 5
TITLE_WEIGHT = 3
# No job title runs across one of these.
_BREAK = re.compile(
    r"[.,;:!?()\[\]“”\"—–/]|\b(?:an?|the|or|for|to|in|on|by|with|from|at|as|among|that|than|these|their|is|are|we)\b"
)
# Titles end in these, but papers seldom mean a job by them.
_NEVER_THE_JOB = re.compile("model|provider|subject|user")
# Alone, these are more often something else: a program, a cause, or whoever wrote the paper.
_SELDOM_THE_JOB = re.compile(
    "actor|adapter|administrator|advocate|agent|analyst|assessor|assistant|associate|author|builder|buyer|checker|"
    "classifier|coach|coder|compiler|computer|consultant|controller|coordinator|counter|critic|designer|detailer|"
    "detector|director|dispenser|driver|editor|engineer|estimator|evaluator|examiner|executive|expert|filter|generator|"
    "guard|guide|host|interviewer|investigator|judge|leader|maker|manager|marker|mechanic|mediator|moderator|monitor|"
    "officer|official|operator|optimiser|owner|partner|performer|pilot|planner|player|practitioner|president|principal|"
    "processor|producer|professional|reader|receiver|researcher|resident|reviewer|scanner|scheduler|scholar|scientist|"
    "seller|server|speaker|specialist|student|supervisor|technician|tester|trainer|transformer|tutor|worker"
)


class Finder:
    """Make one for many texts: it remembers what it has looked up."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._names_a_worker = lru_cache(100_000)(lexicon.names_a_worker)
        self._owner = lru_cache(100_000)(self._owner_of)

    def occupations(self, title: str, abstract: str) -> list[int]:
        """Their ids, the most mentioned first."""
        mentions = Counter([*self._mentions(title)] * TITLE_WEIGHT + [*self._mentions(abstract)])
        return [occupation for occupation, _ in mentions.most_common(MOST)]

    def _mentions(self, text: str) -> Iterator[int]:
        for clause in _BREAK.split(text.lower()):
            words = WORD.findall(clause)
            end = len(words)
            # From the right, or a “nurse practitioner” would be a nurse too.
            while end:
                length, occupation = self._ending_at(words[max(0, end - LONGEST_TITLE) : end])
                end -= length
                if occupation:
                    yield occupation

    def _ending_at(self, words: list[str]) -> tuple[int, int | None]:
        """The longest title that ends with the last word: its length, and whose it is."""
        if len(words[-1]) > 3 and self._names_a_worker(words[-1]):
            for start in (at for at, word in enumerate(words) if word not in ("and", "of")):
                is_title, occupation = self._owner(" ".join(words[start:]))
                if is_title:
                    return len(words) - start, occupation
        return 1, None

    def _owner_of(self, phrase: str) -> tuple[bool, int | None]:
        """Whether it is a job title, and the occupation that it surely means."""
        worker, is_one_word = singular(phrase.rpartition(" ")[2]), " " not in phrase
        is_vague = bool(_SELDOM_THE_JOB.fullmatch(worker))
        # One word in the singular is too often a name or a verb: Baker, Cook, to nurse.
        if _NEVER_THE_JOB.fullmatch(worker) or (is_one_word and (is_vague or not phrase.endswith(("s", "men")))):
            return False, None
        named = self._lexicon.named(name_of(words_of(phrase)))
        # Initials mean something else in every field.
        titles = [each for each in named if each.language in ("", "en") and not each.text.isupper()]
        firmest = max((each.standing for each in titles), default=Standing.NEARBY)
        owners = {each.occupation for each in titles if each.standing == firmest}
        is_sure = len(owners) == 1 and firmest >= (Standing.REPORTED if is_one_word or is_vague else Standing.LISTED)
        return bool(titles), owners.pop() if is_sure else None
