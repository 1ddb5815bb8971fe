"""The readers' filters by country, function, group, scope and day of publication, for the staff's list of records."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django.db.models import Count, Q, QuerySet
from django_countries import countries

from common.db.codes import any_of
from evidence.admin.filters import CountedFilter, DatesFilter
from evidence.models import Edition, Record, Scope
from evidence.public.names import country_name
from evidence.public.periods import between
from occupations.models import BusinessFunction, Group


class FoldedFilter(CountedFilter):
    """Closed until it is used, and offers only what some record has, so that the sidebar stays short."""

    template = "admin/evidence/filter_folded.html"

    def labels(self) -> dict[str, Any]:
        raise NotImplementedError

    def counts(self, rows: QuerySet[Any]) -> Counter[str]:
        raise NotImplementedError

    def options(self, rows: QuerySet[Any]) -> Iterator[tuple[str, str, int]]:
        counts = self.counts(rows)
        return (
            (code, str(name), counts[code])
            for code, name in self.labels().items()
            if counts[code] or code in self.chosen
        )


class CountryFilter(FoldedFilter):
    title, parameters = "country", ("country",)

    def values(self, given: list[str]) -> list[str]:
        return [code.upper() for code in super().values(given)]

    def labels(self) -> dict[str, Any]:
        return {code: country_name(code) for code in sorted(countries.countries, key=country_name)}

    def condition(self) -> Q:
        self.require_known(self.labels())
        return any_of("countries", self.chosen)

    def counts(self, rows: QuerySet[Any]) -> Counter[str]:
        return Counter(
            code for codes in rows.exclude(countries="").values_list("countries", flat=True) for code in codes
        )


class GroupFilter(FoldedFilter):
    title, parameters = "group", ("group",)
    links = Record.occupations.through.objects

    def labels(self) -> dict[str, Any]:
        return dict(Group.choices)

    def condition(self) -> Q:
        self.require_known(Group.values)
        named = self.links.filter(occupation__group__in=self.chosen)
        return any_of("groups", self.chosen) | Q(pk__in=named.values("record"))

    def counts(self, rows: QuerySet[Any]) -> Counter[str]:
        links = self.links.filter(record__in=rows.values("pk")) if rows.query.where else self.links.all()
        counts = Counter(dict(links.values_list("occupation__group").annotate(Count("record", distinct=True))))
        # A record that names both a group and one of its occupations counts once.
        broad = rows.filter(scope=Scope.GROUPS)
        counted = set(self.links.filter(record__in=broad.values("pk")).values_list("record", "occupation__group"))
        counts.update(
            code for pk, codes in broad.values_list("pk", "groups") for code in codes if (pk, code) not in counted
        )
        return counts


class FunctionFilter(FoldedFilter):
    title, parameters = "function", ("function",)
    links = Record.occupations.through.objects

    @cached_property
    def titles(self) -> dict[str, str]:
        return dict(BusinessFunction.objects.values_list("slug", "title"))

    def labels(self) -> dict[str, Any]:
        return self.titles

    def has_output(self) -> bool:
        return bool(self.chosen or self.titles)

    def condition(self) -> Q:
        self.require_known(self.titles)
        return Q(pk__in=self.links.filter(occupation__functions__slug__in=self.chosen).values("record"))

    def counts(self, rows: QuerySet[Any]) -> Counter[str]:
        links = self.links.filter(record__in=rows.values("pk")) if rows.query.where else self.links.all()
        return Counter(dict(links.values_list("occupation__functions__slug").annotate(Count("record", distinct=True))))


class ScopeFilter(FoldedFilter):
    title, parameters = "scope", ("scope",)

    def labels(self) -> dict[str, Any]:
        return dict(Scope.choices)

    def condition(self) -> Q:
        self.require_known(Scope.values)
        return Q(scope__in=self.chosen)

    def counts(self, rows: QuerySet[Any]) -> Counter[str]:
        return Counter(dict(rows.values_list("scope").annotate(Count("pk"))))


class PublishedFilter(DatesFilter):
    title, parameters = "date published", ("published_from", "published_to")
    folded = True

    def condition(self) -> Q:
        return Q(pk__in=Edition.objects.live().filter(between("published_at", *self.range())).values("record"))


REACH_FILTERS = [CountryFilter, FunctionFilter, GroupFilter, ScopeFilter, PublishedFilter]
