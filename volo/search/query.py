"""What a reader's words ask for. Quotation marks are the only syntax, so no query can be malformed."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from types import MappingProxyType

from common.db.freshness import cached_while_fresh
from volo.search.models import SynonymList
from volo.search.synonyms import LONGEST_TERM, Phrase, Synonyms, read_synonyms
from volo.search.words import split, stem, stems

_QUOTED = re.compile(r'["“”]([^"“”]*)["“”]')
_FILLERS = frozenset(stems("a an and are as at be by do does for from how in is of on or the to what will with"))


@dataclass(frozen=True)
class Term:
    """One thing that a text must hold: all of these phrases, or else any one synonym. A word is a phrase of one."""

    phrases: tuple[Phrase, ...]
    synonyms: tuple[Phrase, ...] = ()


@dataclass(frozen=True)
class Query:
    terms: tuple[Term, ...]
    # For readers: the words that had synonyms, as typed, and what those were.
    synonyms: Mapping[str, list[str]] = field(default_factory=dict, compare=False)

    @cached_property
    def as_typed(self) -> "Query":
        return Query(tuple(Term(term.phrases) for term in self.terms))

    @cached_property
    def typed_stems(self) -> frozenset[str]:
        return frozenset(word for term in self.terms for word in chain(*term.phrases))

    @cached_property
    def other_phrases(self) -> tuple[Phrase, ...]:
        return tuple(phrase for term in self.terms for phrase in term.synonyms)


def read_query(q: str) -> Query:
    """With the register's synonyms."""
    return parse(q, current_synonyms())


@cached_while_fresh()
def current_synonyms() -> Synonyms:
    return read_synonyms(SynonymList.current().lines)


def parse(q: str, synonyms: Synonyms = MappingProxyType({})) -> Query:
    """What is in quotation marks gets no synonyms."""
    terms = [Term((tuple(words),)) for phrase in _QUOTED.findall(q) if (words := stems(phrase))]
    loose, used = split(_QUOTED.sub(" ", q)), dict[str, list[str]]()
    ignored = _FILLERS if terms or not _FILLERS.issuperset(map(stem, loose)) else frozenset()
    for words, others in _in_terms(loose, synonyms):
        if phrases := tuple((word,) for word in map(stem, words) if word not in ignored):
            terms.append(Term(phrases, tuple(others)))
            used |= {" ".join(words): list(others.values())} if others else {}
    return Query(tuple(dict.fromkeys(terms)), used)


def _in_terms(words: list[str], synonyms: Synonyms) -> Iterator[tuple[list[str], Mapping[Phrase, str]]]:
    """Each longest run of words that has synonyms, with those, and every other word on its own."""
    while words:
        phrase = tuple(map(stem, words[:LONGEST_TERM]))
        length = next((length for length in range(len(phrase), 1, -1) if phrase[:length] in synonyms), 1)
        yield words[:length], synonyms.get(phrase[:length], {})
        words = words[length:]
