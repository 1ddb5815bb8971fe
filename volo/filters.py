"""The filters that pages, downloads, feeds, the API and MCP share.

They are strict. django-filter alone drops an invalid value and answers with everything; here `qs` raises instead.
"""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from django_filters.filterset import FilterSet

from evidence import reading
from evidence.dates import overlapping
from evidence.models import Change, Edition, EditionBearing, Effect, Stage, Technology
from evidence.models.edition import EditionQuerySet
from occupations.models import Occupation, OccupationSlug, Task
from volo.parameters import AsOfFilter, InvalidFilterError, NamesFilter, PeriodFilter, TextFilter
from volo.search.fulltext import MAX_QUERY_LENGTH, matching

__all__ = ["QUERY_LIMIT", "ChangeFilter", "InvalidFilterError", "RecordFilter", "StrictFilterSet"]

QUERY_LIMIT = MAX_QUERY_LENGTH


def _by_slug(terms: Iterable[Stage | Technology]) -> dict[str, Stage | Technology]:
    return {term.slug: term for term in terms}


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


class StrictFilterSet(FilterSet):
    occupation = NamesFilter(
        look_up=_occupations,
        advice=_("Use the last part of the address of an occupation’s page."),
        label=_("Occupations, by slug"),
    )
    as_of = AsOfFilter(label=_("The register as it stood at the end of this day (UTC)"))

    def __init__(self, data: Mapping[str, Any] | None = None, *args: Any, **kwargs: Any) -> None:
        super().__init__(data, *args, **kwargs)  # type: ignore[no-untyped-call]
        self.is_bound = True

    @property
    def chosen(self) -> dict[str, Any]:
        """The cleaned value of every filter."""
        if not self.is_valid():
            raise InvalidFilterError(self.errors)
        return dict(self.form.cleaned_data)

    @property
    def moment(self) -> datetime | None:
        return reading.end_of(self.chosen["as_of"])

    @property
    def qs(self) -> QuerySet[Any]:
        return self.select(self.chosen)

    def select(self, chosen: Mapping[str, Any]) -> QuerySet[Any]:
        raise NotImplementedError


class _DateRangeForm(forms.Form):
    def clean(self) -> None:
        start, end = self.cleaned_data.get("from"), self.cleaned_data.get("to")
        if start and end and start.start > end.end:
            message = _("“%(start)s” is later than “to”, which is “%(end)s”. Swap the two dates.")
            raise ValidationError({"from": message % {"start": start, "end": end}})


class RecordFilter(StrictFilterSet):
    """`RecordFilter(request.GET).qs` is the live editions that match, newest event first, or best match first.

    It applies `as_of` itself, so any queryset passed in should be `published()`, not `live()`.
    """

    q = TextFilter(max_length=QUERY_LIMIT, label=_("Words in the record"))
    stage = NamesFilter(look_up=lambda slugs: _by_slug(reading.stages()), label=_("Stages, by slug"))
    technology = NamesFilter(look_up=lambda slugs: _by_slug(reading.technologies()), label=_("Technologies, by slug"))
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

    class Meta:
        model = Edition
        fields: list[str] = []
        form = _DateRangeForm

    def select(self, chosen: Mapping[str, Any]) -> EditionQuerySet:
        """Links are matched in subqueries, so a record with several tasks or occupations appears once."""
        editions: EditionQuerySet = self.queryset.as_of(self.moment).order_by("-event_date", "-pk")
        editions = editions.filter(overlapping("event_date", chosen["from"], chosen["to"]))
        for name in ("stage", "technology"):
            if chosen[name]:
                editions = editions.filter(**{f"{name}__in": chosen[name]})
        if chosen["occupation"]:
            links = Edition.occupations.through.objects.filter(occupation__in=chosen["occupation"])
            editions = editions.filter(pk__in=links.values("edition"))
        if chosen["task"] or chosen["bearing"]:
            bearings = EditionBearing.objects.filter(effect__in=chosen["bearing"] or set(Effect) - {Effect.UNTESTED})
            if chosen["task"]:
                bearings = bearings.filter(task__in=chosen["task"])
            editions = editions.filter(pk__in=bearings.values("edition"))
        return matching(editions, chosen["q"]) if chosen["q"] else editions


class ChangeFilter(StrictFilterSet):
    """`ChangeFilter(request.GET).qs` is the public changes that match, newest first."""

    kind = NamesFilter(look_up=lambda names: {kind.value: kind for kind in Change.Kind}, label=_("Kinds of change"))

    class Meta:
        model = Change
        fields: list[str] = []

    def select(self, chosen: Mapping[str, Any]) -> QuerySet[Change]:
        changes = reading.changes()
        if chosen["occupation"]:
            changes = changes.filter(reading.changes_to(chosen["occupation"]))
        if chosen["kind"]:
            changes = changes.filter(kind__in=chosen["kind"])
        return changes.filter(at__lte=self.moment) if self.moment else changes
