"""The filters that pages, downloads, feeds, the API and MCP share.

They are strict. django-filter alone drops an invalid value and answers with everything; here `qs` raises instead.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache, reduce
from operator import or_
from typing import Any, Self

from django import forms
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy as _
from django_countries import countries
from django_filters.filterset import FilterSet

from common.db.codes import any_of
from evidence import public
from evidence.models import Change, Edition, EditionBearing, Effect, Scope
from evidence.models.edition import EditionQuerySet
from evidence.public.as_of import as_it_stood
from evidence.public.counts.quarters import Quarter
from evidence.public.names import country_name
from evidence.public.occupations.functions import members_of
from evidence.public.periods import began, between, during
from evidence.public.vocabulary import TermName, vocabulary
from occupations.models import BusinessFunction, Group, Occupation, OccupationSlug, Task
from volo.search.fulltext import matching
from volo.search.words import MAX_QUERY_LENGTH
from volo.web.parameters import AsOfFilter, InvalidFilterError, NamesFilter, PeriodFilter, TextFilter, YesFilter

__all__ = ["QUERY_LIMIT", "ChangeFilter", "InvalidFilterError", "RecordFilter", "StrictFilterSet"]

QUERY_LIMIT = MAX_QUERY_LENGTH


@dataclass(frozen=True)
class Country:
    slug: str

    def __str__(self) -> str:
        return country_name(self.slug)


def _by_slug(terms: Iterable[TermName]) -> dict[str, TermName]:
    return {term.slug: term for term in terms}


def _countries(codes: list[str]) -> dict[str, Country]:
    return {code: Country(code.upper()) for code in sorted(codes) if code.upper() in countries.countries}


def _occupations(slugs: list[str]) -> dict[str, Occupation]:
    addresses = OccupationSlug.objects.filter(slug__in=slugs).select_related("occupation").order_by("slug")
    return {address.slug: address.occupation for address in addresses}


def _tasks(references: list[str]) -> dict[str, Task]:
    slugs = [slug for reference in references for slug in reference.split("/")[:2]]
    occupations = _occupations(slugs)
    tasks = Task.objects.filter(occupation__in=occupations.values(), slug__in=slugs).select_related("occupation")
    return {
        f"{slug}/{task.slug}": task for task in tasks for slug, job in occupations.items() if task.occupation == job
    }


def _groups(codes: list[str]) -> dict[str, Group]:
    return {group.value: group for group in Group}


def _quarters(slugs: list[str]) -> dict[str, Quarter]:
    return {slug: quarter for slug in sorted(slugs, key=str.lower) if (quarter := Quarter.named(slug))}


def _naming(occupations: Iterable[Any]) -> Q:
    return Q(pk__in=Edition.occupations.through.objects.filter(occupation__in=occupations).values("edition"))


class _DateRangeForm(forms.Form):
    def clean(self) -> None:
        for first, last in (("from", "to"), ("began_from", "began_to"), ("published_from", "published_to")):
            start, end = self.cleaned_data.get(first), self.cleaned_data.get(last)
            if start and end and start.start > end.end:
                message = _("“%(start)s” is later than “%(name)s”, which is “%(end)s”. Swap the two dates.")
                self.add_error(first, message % {"start": start, "name": last, "end": end})


@lru_cache(maxsize=100)
def _form_class(filters: type["StrictFilterSet"], names: tuple[str, ...]) -> type[forms.Form]:
    return type("FilterForm", (_DateRangeForm,), {name: filters.base_filters[name].field for name in names})


class StrictFilterSet(FilterSet):
    base_filters: dict[str, Any]

    occupation = NamesFilter(
        look_up=_occupations,
        advice=_("Use the last part of the address of an occupation’s page."),
        label=_("Occupations, by slug"),
    )
    as_of = AsOfFilter(label=_("The register as it stood at the end of this day (UTC)"))

    def __init__(
        self, data: Mapping[str, Any] | None = None, queryset: Any = None, *, request: Any = None, prefix: Any = None
    ) -> None:
        # FilterSet would copy every filter for each request, which takes longer than the list. Ours never change.
        self.is_bound, self.data, self.filters = True, data or {}, self.base_filters
        self.queryset = Edition.objects.all() if queryset is None else queryset
        self.request, self.form_prefix = request, prefix

    def get_form_class(self) -> type[forms.Form]:
        """With only the fields that were sent, since a form copies and cleans every one that it has."""
        return _form_class(type(self), tuple(name for name in self.filters if name in self.data))

    @property
    def chosen(self) -> dict[str, Any]:
        """The cleaned value of every filter."""
        if not self.is_valid():
            raise InvalidFilterError(self.errors)
        unsent = {name: [] if isinstance(each, NamesFilter) else "" for name, each in self.filters.items()}
        return unsent | dict(self.form.cleaned_data)

    def without_errors(self) -> Self:
        """The same but for the filters that were refused, so that one slip does not cost the rest."""
        sent = self.data.lists() if hasattr(self.data, "lists") else self.data.items()
        return type(self)({name: values for name, values in sent if name not in self.errors})

    @property
    def moment(self) -> datetime | None:
        return public.end_of(self.chosen["as_of"])

    @property
    def qs(self) -> QuerySet[Any]:
        return self.select(self.chosen)

    def select(self, chosen: Mapping[str, Any]) -> QuerySet[Any]:
        raise NotImplementedError


class RecordFilter(StrictFilterSet):
    """`RecordFilter(request.GET).qs` is the live editions that match, newest event first, or best match first.

    It applies `as_of` itself, so any queryset passed in should be `published()`, not `live()`.
    """

    q = TextFilter(max_length=QUERY_LIMIT, label=_("Words in the record"))
    stage = NamesFilter(look_up=lambda slugs: _by_slug(vocabulary().stages.values()), label=_("Stages, by slug"))
    technology = NamesFilter(
        look_up=lambda slugs: _by_slug(vocabulary().technologies.values()), label=_("Technologies, by slug")
    )
    country = NamesFilter(
        look_up=_countries,
        advice=_("Use a country’s two-letter ISO code, such as IE, US or GB."),
        label=_("Countries, by two-letter ISO code"),
    )
    group = NamesFilter(
        look_up=_groups,
        label=_("SOC major groups, such as 43: the record’s own, or those of its occupations"),
    )
    names_group = NamesFilter(look_up=_groups, label=_("Groups in which the record names an occupation"))
    borrowed_by = NamesFilter(look_up=_groups, label=_("Groups that it is about, naming none of their occupations"))
    function = NamesFilter(
        look_up=lambda slugs: {each.slug: each for each in BusinessFunction.objects.all()},
        label=_("Business functions, by slug: records that name one of their occupations"),
    )
    scope = NamesFilter(
        look_up=lambda names: {scope.value: scope for scope in Scope},
        label=_("Whom the record is about: occupations, groups or all"),
    )
    task = NamesFilter(
        look_up=_tasks,
        advice=_("Name a task as occupation-slug/task-slug."),
        label=_("Tasks that the record tests, as occupation-slug/task-slug"),
    )
    bearing = NamesFilter(
        look_up=lambda names: {effect.value: effect for effect in Effect},
        label=_("How it bears on those tasks, or on any: automation, augmentation, against, mixed or untested"),
    )
    # "from" is a Python keyword.
    vars()["from"] = PeriodFilter(label=_("Events in or after 2024, 2024-03 or 2024-03-15"))
    to = PeriodFilter(label=_("Events in or before 2024, 2024-03 or 2024-03-15"))
    within = YesFilter(label=_("Only events that lie wholly inside those dates"))
    began_from = PeriodFilter(label=_("Events whose first day is in or after this year, month or day"))
    began_to = PeriodFilter(label=_("Events whose first day is in or before this year, month or day"))
    quarter = NamesFilter(
        look_up=_quarters,
        advice=_("Write a quarter as 2025-Q3, or 2025-unknown for events dated only by year."),
        label=_("Quarters in which the event began, as 2025-Q3, or 2025-unknown if it is dated only by year"),
    )
    published_from = PeriodFilter(label=_("Editions published in or after this year, month or day (UTC)"))
    published_to = PeriodFilter(label=_("Editions published in or before this year, month or day (UTC)"))
    first_published = YesFilter(label=_("Put those two dates to each record’s first edition, not to its latest"))

    class Meta:
        model = Edition
        fields: list[str] = []

    def select(self, chosen: Mapping[str, Any]) -> EditionQuerySet:
        return self.narrow(self.queryset.as_of(self.moment).order_by("-event_date", "-pk"), chosen)

    def narrow(self, editions: EditionQuerySet, chosen: Mapping[str, Any]) -> EditionQuerySet:
        """Links are matched in subqueries, so a record with several tasks or occupations appears once."""
        chosen = dict.fromkeys(self.filters) | dict(chosen)
        published = between("published_at", chosen["published_from"], chosen["published_to"])
        if published and chosen["first_published"]:
            published = Q(record__in=Edition.objects.filter(published, number=1).values("record"))
        editions = editions.filter(
            during(chosen["from"], chosen["to"], within=bool(chosen["within"])),
            began(chosen["began_from"], chosen["began_to"]),
            published,
        )
        for name in ("stage", "technology"):
            if terms := chosen[name]:
                editions = editions.filter(**{f"{name}__in": [term.pk for term in terms]})
        if chosen["scope"]:
            editions = editions.filter(scope__in=chosen["scope"])
        if chosen["country"]:
            editions = editions.filter(any_of("countries", (country.slug for country in chosen["country"])))
        if chosen["group"]:
            editions = editions.filter(any_of("groups", chosen["group"]) | self._naming_one_in(chosen["group"]))
        if chosen["names_group"]:
            editions = editions.filter(self._naming_one_in(chosen["names_group"]))
        if chosen["borrowed_by"]:
            borrowing = (Q(groups__contains=group) & ~self._naming_one_in([group]) for group in chosen["borrowed_by"])
            editions = editions.filter(reduce(or_, borrowing))
        if chosen["quarter"]:
            editions = editions.filter(reduce(or_, (quarter.holds_event() for quarter in chosen["quarter"])))
        if chosen["occupation"]:
            editions = editions.filter(_naming(chosen["occupation"]))
        if chosen["function"]:
            editions = editions.filter(_naming(members_of(chosen["function"], self.moment)))
        if chosen["task"] or chosen["bearing"]:
            bearings = EditionBearing.objects.filter(effect__in=chosen["bearing"] or set(Effect) - {Effect.UNTESTED})
            if chosen["task"]:
                bearings = bearings.filter(task__in=chosen["task"])
            editions = editions.filter(pk__in=bearings.values("edition"))
        return matching(editions, chosen["q"]) if chosen["q"] else editions

    def _naming_one_in(self, groups: Iterable[str]) -> Q:
        return _naming(as_it_stood(Occupation, self.moment).filter(group__in=groups).values("id"))


class ChangeFilter(StrictFilterSet):
    """`ChangeFilter(request.GET).qs` is the public changes that match, newest first."""

    kind = NamesFilter(look_up=lambda names: {kind.value: kind for kind in Change.Kind}, label=_("Kinds of change"))
    vars()["from"] = PeriodFilter(label=_("Changes made in or after 2024, 2024-03 or 2024-03-15 (UTC)"))
    to = PeriodFilter(label=_("Changes made in or before 2024, 2024-03 or 2024-03-15 (UTC)"))

    class Meta:
        model = Change
        fields: list[str] = []

    def select(self, chosen: Mapping[str, Any]) -> QuerySet[Change]:
        changes = public.changes().filter(between("at", chosen.get("from"), chosen.get("to")))
        if chosen["occupation"]:
            changes = changes.filter(public.changes_to(chosen["occupation"], self.moment))
        if chosen["kind"]:
            changes = changes.filter(kind__in=chosen["kind"])
        return changes.filter(at__lte=self.moment) if self.moment else changes
