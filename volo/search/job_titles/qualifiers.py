"""Titles that nobody has listed, but that hold one of the editors': an “ICU nurse” is a nurse."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from volo.search.fixtures import read_fixture
from volo.search.job_titles.index import Layer
from volo.search.job_titles.names import Title, name_of, words_of
from volo.search.words import singular, stem


@dataclass(frozen=True)
class _Words:
    """`fixtures/qualifiers.toml` says what each is."""

    workplaces: frozenset[str]
    terms: frozenset[str]
    vague: frozenset[str]
    anybody: frozenset[str]
    roles: frozenset[str]
    bosses: frozenset[str]
    other_jobs: Mapping[str, frozenset[str]]


def jobs_qualified(layer: Layer, words: list[str]) -> list[Title]:
    """The longest titles that the words end in, unless the words before those make it another job."""
    *qualifiers, last = map(singular, words)
    known = _words()
    endings = ["".join([*qualifiers[start:], last]) for start in range(1, len(words))]
    if any(known.other_jobs.get(name, frozenset()).intersection(qualifiers) for name in endings):
        return []
    name = next(filter(layer.named, endings), "")
    if last in known.vague:
        is_clear = name != last or (known.workplaces | known.terms).issuperset(qualifiers)
        return layer.titles(layer.named(name)) if is_clear else []
    # A “primary maths teacher” is a “primary teacher” too.
    pairs = [title for word in qualifiers for title in layer.titles(layer.named(word + last))]
    return pairs if pairs and name == last else pairs + layer.titles(layer.named(name))


def jobs_in_workplace(layer: Layer, words: list[str]) -> list[Title]:
    """Where the last word says only that somebody works: a “call centre worker” may be a “call centre agent”."""
    *place, last = map(singular, words)
    known = _words()
    # One word seldom says enough: a “travel worker” is no “travel nurse”.
    says_enough = last in known.anybody | known.roles if len(place) > 1 else last in known.anybody
    if not says_enough or not (len(place) > 1 or known.workplaces.intersection(place)):
        return []
    return [
        title
        for title in layer.titles(layer.having(stem(words[0])))
        for *its_place, its_last in [words_of(title.text)]
        if name_of(its_place) == "".join(place) and singular(its_last) not in known.bosses
    ]


def lines_of_work(names: Iterable[str]) -> frozenset[str]:
    """What occupations' names say of the work, such as “data entry” in “Data entry keyer”."""
    return frozenset(name_of(words[:-1]) for words in map(words_of, names) if len(words) > 2)


@cache
def _words() -> _Words:
    def listed(text: str) -> frozenset[str]:
        return frozenset(map(singular, text.split()))

    lists = read_fixture("qualifiers.toml")
    other_jobs = {name_of(job.split()): listed(text) for job, text in lists.pop("other_jobs").items()}
    return _Words(other_jobs=other_jobs, **{name: listed(text) for name, text in lists.items()})
