"""The counts beside each choice on /records/, and its chart. Each count allows for every filter but its own."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import and_, or_
from typing import Any

from evidence.dates import PartialDate
from evidence.models import Edition, Scope
from evidence.models.content import Design
from evidence.public.counts.quarters import Quarter
from evidence.public.counts.record_counts import FACETS, Bits, count_records
from evidence.public.names import Names, country_name
from evidence.public.occupations.functions import by_function, functions
from evidence.public.vocabulary import StageName, TermName, in_order, vocabulary
from occupations.models import Group
from volo.filters.filtersets import RecordFilter
from volo.filters.selection import Selection

YEAR_COLUMNS = 6
# The longest bar takes this percentage of its cell, which leaves room for its number.
BAR_SHARE = 55
# Counting by occupation visits every match, and over a long list the leaders tell a reader little.
OCCUPATION_COUNT_LIMIT = 1_000
OCCUPATION_CHOICES = 30
# The record counts answer these. Any other filter is put to the database.
_COUNTED = (*FACETS, "function", "occupation", "from", "to", "within", "began_from", "began_to", "sort")
_WHEN_LIVE = ("as_of", "published_from", "published_to", "first_published")
_GROUP_NAMES, _SCOPE_NAMES, _DESIGN_NAMES = dict(Group.choices), dict(Scope.choices), dict(Design.choices)


@dataclass(frozen=True)
class Choice:
    slug: str
    name: str
    count: int
    chosen: bool


@dataclass(frozen=True)
class Bar:
    label: str
    count: int
    percent: int
    url: str


class Facets:
    def __init__(self, filters: RecordFilter, selection: Selection) -> None:
        self._selection, self._chosen, self._moment = selection, selection.chosen, filters.moment
        self.record_counts, chosen = count_records(), selection.chosen
        self.by_value = self.record_counts.facets(self._moment)
        self._terms, self._narrow = vocabulary(self._moment), filters.narrow
        self._keys = {name: [_key(value) for value in chosen[name]] for name in FACETS}
        self._filters = {name: self._having(name, keys) for name, keys in self._keys.items() if keys}
        if chosen["occupation"]:
            self._filters["occupation"] = self.record_counts.filed_under(each.pk for each in chosen["occupation"])
        if chosen["function"]:
            in_function = by_function(self.record_counts, self._moment)
            self._filters["function"] = reduce(or_, (in_function[each.slug] for each in chosen["function"]))
        self._filters["dates"] = self._during(chosen) & self.record_counts.began(
            chosen["began_from"], chosen["began_to"]
        )
        self._filters["rest"] = self.record_counts.live
        if any(value for name, value in chosen.items() if name not in _COUNTED):
            rest = filters.select({**chosen, **dict.fromkeys(_COUNTED)}).order_by()
            self._filters["rest"] = self.record_counts.of(rest.values_list("pk", flat=True))
        self.matches = self._without()
        self.total = self.matches.bit_count()

    def newest(self, start: int, stop: int) -> list[int]:
        if self._chosen.get("sort") == "published":
            return self.record_counts.last_published(self.matches, start, stop)
        return self.record_counts.newest(self.matches, start, stop)

    def ever_matching(self) -> Bits:
        """As `matches`, but among all editions, whenever they were published and whatever has become of them."""
        rest = {name: value for name, value in self._chosen.items() if value and name not in (*_COUNTED, *_WHEN_LIVE)}
        if not rest:
            return self._without("rest")
        found = self._narrow(Edition.objects.published(), rest).order_by().values_list("pk", flat=True)
        return self._without("rest") & self.record_counts.of(found)

    @cached_property
    def stages(self) -> list[Choice]:
        return self._of_terms("stage", self._terms.stages)

    @cached_property
    def technologies(self) -> list[Choice]:
        return self._of_terms("technology", self._terms.technologies)

    @cached_property
    def countries(self) -> list[Choice]:
        return self._of_codes("country", country_name)

    @cached_property
    def groups(self) -> list[Choice]:
        return self._of_codes("group", _GROUP_NAMES.get)

    @cached_property
    def scopes(self) -> list[Choice]:
        return self._of_codes("scope", _SCOPE_NAMES.get)

    @cached_property
    def designs(self) -> list[Choice]:
        return sorted(self._of_codes("design", _DESIGN_NAMES.get), key=lambda choice: Design.values.index(choice.slug))

    @cached_property
    def quarters(self) -> list[Choice]:
        """The chosen ones, then the latest."""
        choices = self._of_codes("quarter", Quarter.named)
        return sorted(choices, key=lambda choice: (choice.chosen, Quarter.named(choice.slug)), reverse=True)

    def occupations(self) -> list[Choice]:
        """The chosen ones, then those with most records. Over a long list, only the chosen ones."""
        chosen, pool = [each.pk for each in self._chosen["occupation"]], self._without("occupation")
        counts = {pk: (pool & self.record_counts.filed_under([pk])).bit_count() for pk in chosen}
        if pool.bit_count() <= OCCUPATION_COUNT_LIMIT:
            counts |= self.record_counts.by_occupation(pool).most_common(OCCUPATION_CHOICES)
        names = Names(self._moment, occupations=list(counts)[: max(OCCUPATION_CHOICES, len(chosen))]).occupations
        return _ranked(Choice(each.slug, each.title, counts[pk], pk in chosen) for pk, each in names.items())

    def functions(self) -> list[Choice]:
        chosen, pool = [each.slug for each in self._chosen["function"]], self._without("function")
        bits = by_function(self.record_counts, self._moment)
        return _ranked(
            Choice(slug, each.title, (pool & bits[slug]).bit_count(), slug in chosen)
            for slug, each in functions(self._moment).items()
            if (each.existed and pool & bits[slug]) or slug in chosen
        )

    def cut_by_dates(self) -> int:
        """How many of the matches may lie partly outside the chosen dates."""
        return (self.matches & ~self._during({**self._chosen, "within": True})).bit_count()

    def chart(self) -> dict[str, Any]:
        """A row of bars for each stage that has records. As in the overview, an event is in the year that it began.

        The first column also holds all the years before it.
        """
        earliest, latest = self.record_counts.years_begun(self.matches)
        first = max(earliest, latest - YEAR_COLUMNS + 1)
        columns = [(f"{year}", self._within(year, year)) for year in range(first, latest + 1)]
        if earliest < first:
            columns[0] = (f"≤{first}", self._within(earliest, first))
        in_column = [self.matches & self.record_counts.began(*dates.values()) for _, dates in columns]
        counts = {
            stage: [(of_stage & each).bit_count() for each in in_column]
            for stage in in_order(self._terms.stages, self._terms.stages)
            if (of_stage := self.matches & self._having("stage", [stage.id]))
        }
        tallest = max([1, *map(max, counts.values())])

        def bar(stage: StageName, count: int, label: str, dates: dict[str, PartialDate]) -> Bar:
            url = self._selection.link({**dates, "stage": stage.slug}) if count else ""
            return Bar(label, count, max(4, round(BAR_SHARE * count / tallest)), url)

        return {
            "years": [(label, self._selection.link(dates)) for label, dates in columns],
            "rows": [
                (stage, [bar(stage, count, *column) for count, column in zip(row, columns, strict=True)])
                for stage, row in counts.items()
            ],
        }

    def _within(self, first: int, last: int) -> dict[str, PartialDate]:
        """Those years, cut to the dates already chosen, so that a bar opens exactly the records that it counts."""
        start, end = PartialDate(f"{first:04}"), PartialDate(f"{last:04}")
        return {
            "began_from": max(start, self._chosen["began_from"] or start, key=lambda period: period.start),
            "began_to": min(end, self._chosen["began_to"] or end, key=lambda period: period.end),
        }

    def _of_terms(self, name: str, terms: Mapping[int, TermName]) -> list[Choice]:
        pool, chosen = self._without(name), self._keys[name]
        counts = {pk: (pool & self._having(name, [pk])).bit_count() for pk in terms}
        offered = in_order(terms, in_use=[pk for pk in terms if counts[pk] or pk in chosen])
        return [Choice(term.slug, term.name, counts[term.id], term.id in chosen) for term in offered]

    def _of_codes(self, name: str, label: Callable[[Any], object]) -> list[Choice]:
        """The chosen ones, and any others that have records."""
        pool, chosen = self._without(name), self._keys[name]
        counts = {code: count for code, bits in self.by_value[name].items() if (count := (pool & bits).bit_count())}
        return _ranked(
            Choice(str(each), str(label(each)), counts.get(each, 0), each in chosen) for each in {*chosen, *counts}
        )

    def _having(self, name: str, keys: Iterable[str | int]) -> Bits:
        return reduce(or_, (self.by_value[name].get(key, 0) for key in keys))

    def _during(self, chosen: Mapping[str, Any]) -> Bits:
        return self.record_counts.during(chosen["from"], chosen["to"], within=bool(chosen["within"]))

    def _without(self, name: str = "") -> Bits:
        return reduce(and_, (bits for each, bits in self._filters.items() if each != name))


def _key(value: Any) -> str | int:
    """What the record counts call a filter's value."""
    return value.id if isinstance(value, TermName) else str(getattr(value, "slug", value))


def _ranked(choices: Iterable[Choice]) -> list[Choice]:
    return sorted(choices, key=lambda choice: (not choice.chosen, -choice.count, choice.name))
