"""Finding what a cell names, however it is spelled, and the nearest valid value when it names nothing."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Any, Generic, TypeVar

from django.core.exceptions import ValidationError
from django.db.models import Field
from rapidfuzz import fuzz, process

from common.imports.tables import looks_like_a_date
from common.slugs import MARKS
from evidence.models import Stage, Technology
from occupations.models import Fit, Group, Occupation, OccupationCode, OccupationSlug, Task

T = TypeVar("T")
Term = TypeVar("Term", Stage, Technology)
_WORDS = re.compile(rf"(?:[^\W_]|[{MARKS}])+|[+#]")
_OTHER_SPELLINGS = {"randomised": ["randomized"]}


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    """Its words, in any case and punctuation. “C++” and “C#” stay apart."""
    return " ".join(_WORDS.findall(unicodedata.normalize("NFKC", name).casefold()))


class Names(Generic[T]):
    """Each entry is a thing, its one unambiguous name (a slug), and any others.

    A name is suggested for an unknown one if their `likeness` is at least that, out of 100. If none is, `advice` is.
    """

    def __init__(
        self,
        kind: str,
        entries: Iterable[tuple[T, str, Iterable[str]]],
        likeness: int = 0,
        advice: str = "None is on file yet.",
    ) -> None:
        self.kind, self.likeness, self.advice = kind, likeness, advice
        self.things: dict[str, T] = {}
        self.slugs: dict[str, list[str]] = defaultdict(list)
        self.spellings: dict[str, str] = {}
        for thing, slug, others in entries:
            self.things[slug.casefold()] = thing
            for key, name in {_key(name): name for name in (slug, *others)}.items():
                self.slugs[key].append(slug.casefold())
                self.spellings[key] = name

    def find(self, text: str, prefer: Callable[[T], bool] = lambda thing: False) -> T:
        if text.casefold() in self.things:
            return self.things[text.casefold()]
        slugs = self.slugs.get(_key(text), [])
        slugs = [slug for slug in slugs if prefer(self.things[slug])] or slugs
        if len(slugs) > 1:
            raise ValidationError(f"“{text}” names more than one {self.kind}. Write one of: {', '.join(slugs[:10])}.")
        if not slugs:
            raise ValidationError(f"“{text[:100]}” is not a known {self.kind}. {self._advice(text)}")
        return self.things[slugs[0]]

    def split(self, cell: str) -> list[str]:
        """The names in a list. Titles hold commas too, so a comma divides only what is not a name as it stands."""
        if self._knows(cell):
            return [cell] if cell else []
        names: list[str] = []
        for part in re.split(r"[;|\n]", cell):
            pieces = part.split(",")
            names += pieces if not self._knows(part) and any(map(self._knows, pieces)) else [part]
        return [name.strip() for name in names if name.strip()]

    def _knows(self, text: str) -> bool:
        return _key(text) in self.slugs

    def _advice(self, text: str) -> str:
        if looks_like_a_date(text):
            return "A spreadsheet has probably turned a code into a date. Format the column as text and type it again."
        nearest = process.extractOne(_key(text), list(self.spellings), scorer=fuzz.ratio, score_cutoff=self.likeness)
        return f"The nearest is “{self.spellings[nearest[0]]}”." if nearest else self.advice


def choices(kind: str, options: Iterable[tuple[str, object]]) -> Names[str]:
    return Names(kind, ((value, value, [*_OTHER_SPELLINGS.get(value, ()), str(label)]) for value, label in options))


@cache
def choices_of(field: "Field[Any, Any]") -> Names[str]:
    return choices(str(field.verbose_name), field.flatchoices)


def groups() -> Names[str]:
    return Names("group", ((code, code, [f"{code}-0000", str(label)]) for code, label in Group.choices))


def terms(model: type[Term]) -> Names[Term]:
    return Names(str(model._meta.verbose_name), ((term, term.slug, [term.name]) for term in model.objects.all()))


def occupations() -> Names[Occupation]:
    """By slug, title, an old slug, or a code that fits exactly."""
    others = defaultdict(list)
    for pk, slug in OccupationSlug.objects.values_list("occupation", "slug"):
        others[pk].append(slug)
    for pk, code in OccupationCode.objects.filter(fit=Fit.EXACT).values_list("occupation", "code"):
        others[pk] += [code, code.removesuffix(".00")]
    found = Occupation.objects.only("slug", "title")
    return Names("occupation", ((each, each.slug, [*others[each.pk], each.title]) for each in found))


def tasks() -> Names[Task]:
    found = Task.objects.select_related("occupation")
    return Names("task", ((task, task.reference, [str(task), task.slug, task.title]) for task in found))
