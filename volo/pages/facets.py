"""The counts beside each choice on /records/, and its chart. Each count allows for every filter but its own."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, QuerySet

from common.db.prepared import prepared
from evidence import reading
from evidence.dates import PartialDate
from evidence.models import Edition, Stage
from evidence.models.edition import EVENT_YEAR, EditionQuerySet
from occupations.models import Occupation
from volo.filters import RecordFilter
from volo.pages.choices import Selection

YEAR_COLUMNS = 6
# The longest bar takes this percentage of its cell, which leaves room for its number.
BAR_SHARE = 55
# Counting by occupation visits every match, and over a long list the leaders tell a reader little.
OCCUPATION_COUNT_LIMIT = 1_000
OCCUPATION_CHOICES = 30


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
        self._filters, self._selection = filters, selection
        self._stages = reading.stages()
        stages, technologies = ({term.pk for term in selection.chosen[name]} for name in ("stage", "technology"))
        by_stage, by_technology = Counter[int](), Counter[int]()
        self._by_stage_and_year = Counter[tuple[int, int]]()

        # One grouped query gives both sets of counts, the chart and the total.
        groups = self._without("stage", "technology").values_list("stage", "technology", EVENT_YEAR)
        for stage, technology, year, count in groups.annotate(Count("pk")):
            in_stage, in_technology = not stages or stage in stages, not technologies or technology in technologies
            by_stage[stage] += count * in_technology
            by_technology[technology] += count * in_stage
            if in_stage and in_technology:
                self._by_stage_and_year[stage, int(year)] += count

        self.total = self._by_stage_and_year.total()
        self.stages = [Choice(each.slug, each.name, by_stage[each.pk], each.pk in stages) for each in self._stages]
        self.technologies = [
            Choice(each.slug, each.name, by_technology[each.pk], each.pk in technologies)
            for each in reading.technologies()
        ]

    def occupations(self) -> list[Choice]:
        """The chosen ones, then those with most records. Over a long list, only the chosen ones."""
        chosen = [each.pk for each in self._selection.chosen["occupation"]]
        pool = self._without("occupation").values("pk")
        size = pool[: OCCUPATION_COUNT_LIMIT + 1].count() if chosen else self.total
        links = Edition.occupations.through.objects.all()
        if size > OCCUPATION_COUNT_LIMIT:
            links, pool = links.filter(occupation__in=chosen), self._without().values("pk")
        counts = Counter(links.filter(edition__in=pool).order_by("occupation").values_list("occupation", flat=True))
        offered = list(dict.fromkeys([*chosen, *(pk for pk, _ in counts.most_common(OCCUPATION_CHOICES))]))
        names = _occupation_names(offered[: max(OCCUPATION_CHOICES, len(chosen))])
        choices = [Choice(slug, title, counts[pk], pk in chosen) for pk, slug, title in names]
        return sorted(choices, key=lambda choice: (not choice.chosen, -choice.count, choice.name))

    def chart(self) -> dict[str, Any]:
        """A row of bars for each stage that has records. The first column also holds all the years before it."""
        years = {year for _, year in self._by_stage_and_year}
        first = max(min(years), max(years) - YEAR_COLUMNS + 1)
        columns = {year: (f"{year}", self._within(year, year)) for year in range(first, max(years) + 1)}
        if min(years) < first:
            columns[first] = (f"≤{first}", self._within(min(years), first))
        counts = Counter[tuple[int, int]]()
        for (stage_id, year), count in self._by_stage_and_year.items():
            counts[stage_id, max(year, first)] += count
        tallest = max(counts.values())

        def bar(stage: Stage, year: int) -> Bar:
            (label, dates), count = columns[year], counts[stage.pk, year]
            url = self._selection.link({**dates, "stage": stage.slug}) if count else ""
            return Bar(label, count, max(4, round(BAR_SHARE * count / tallest)), url)

        return {
            "years": [(label, self._selection.link(dates)) for label, dates in columns.values()],
            "rows": [
                (stage, [bar(stage, year) for year in columns])
                for stage in self._stages
                if any(counts[stage.pk, year] for year in columns)
            ],
        }

    def _within(self, first: int, last: int) -> dict[str, PartialDate]:
        """Those years, cut to the dates already chosen, so that a bar opens exactly the records that it counts."""
        start, end = PartialDate(f"{first:04}"), PartialDate(f"{last:04}")
        chosen = self._selection.chosen
        return {
            "from": max(start, chosen["from"] or start, key=lambda period: period.start),
            "to": min(end, chosen["to"] or end, key=lambda period: period.end),
        }

    def _without(self, *names: str) -> EditionQuerySet:
        return self._filters.select({**self._selection.chosen, **{name: [] for name in names}}).order_by()


@prepared
def _occupation_names(ids: list[int]) -> QuerySet[Occupation, tuple[int, str, str]]:
    return Occupation.objects.filter(pk__in=ids).values_list("pk", "slug", "title")
