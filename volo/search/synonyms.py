"""Reading a list of synonyms: a line for each meaning, with commas between its terms."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from django.core.exceptions import ValidationError

from volo.search.fixtures import read_fixture
from volo.search.words import stems

# The stems of some words, in order.
Phrase = tuple[str, ...]
# For each term, the others that mean the same, each with its wording.
Synonyms = Mapping[Phrase, Mapping[Phrase, str]]

LONGEST_TERM = 6
MOST_TERMS = 20
# A spreadsheet's row is pasted with tabs.
_BETWEEN_TERMS = re.compile(r"(?<!\d),|,(?!\d)|[;\t=]")


def default_lines() -> str:
    return str(read_fixture("synonyms.toml")["lines"]).strip()


@lru_cache(maxsize=1)
def read_synonyms(lines: str) -> Synonyms:
    """A term on two lines finds those of both, but they do not find each other."""
    synonyms: defaultdict[Phrase, dict[Phrase, str]] = defaultdict(dict)
    for terms in map(_terms, lines.splitlines()):
        for term in terms:
            synonyms[term] |= {other: wording for other, wording in terms.items() if other != term}
    return dict(synonyms)


def check_synonyms(lines: str) -> None:
    problems = [
        f"Line {number}, “{line.strip()[:60]}”, {problem}"
        for number, line in enumerate(lines.splitlines(), start=1)
        if line.strip() and (problem := _problem(_terms(line)))
    ]
    if problems:
        raise ValidationError(problems)


def _problem(terms: Mapping[Phrase, str]) -> str:
    if len(terms) < 2:
        return "needs two different terms, with a comma between. Other endings and spellings are found already."
    if len(terms) > MOST_TERMS:
        return f"has more than {MOST_TERMS} terms."
    if max(map(len, terms)) > LONGEST_TERM:
        return f"has a term of more than {LONGEST_TERM} words. Is a comma missing?"
    return ""


def _terms(line: str) -> dict[Phrase, str]:
    terms: dict[Phrase, str] = {}
    for wording in _BETWEEN_TERMS.split(line):
        if phrase := tuple(stems(wording)):
            terms.setdefault(phrase, wording.strip().strip('"“”'))
    return terms
