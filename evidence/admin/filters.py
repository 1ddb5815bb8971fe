"""List filters that take several values at once, show a count beside each, and name a value they do not know."""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import Any, cast

from django.contrib import admin, messages
from django.contrib.admin.views.main import PAGE_VAR, ChangeList
from django.core.exceptions import ValidationError
from django.db.models import Count, Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse

from accounts.models import User
from common.admin.strict import M, StrictAdmin
from evidence.dates import PartialDate
from evidence.models import Record, Stage, Technology
from evidence.public.periods import during
from evidence.records.queues import Queue, record_queues, task_queues
from occupations.models import Occupation


class StrictFilter(admin.ListFilter):
    """The stock filters answer a bad value with the whole list. These answer with none of it, and a reason."""

    parameters: tuple[str, ...]

    def __init__(self, request: HttpRequest, params: dict[str, Any], model: type[Model], model_admin: Any) -> None:
        super().__init__(request, params, model, model_admin)
        self.request = request
        self.given = {name: self.values(params.pop(name, [])) for name in self.parameters}
        self.problem = ""

    def values(self, given: list[str]) -> list[str]:
        return [value for value in given if value]

    def condition(self) -> Q:
        raise NotImplementedError

    def has_output(self) -> bool:
        return True

    def expected_parameters(self) -> list[str | None]:
        return list(self.parameters)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if not any(self.given.values()):
            return queryset
        try:
            return queryset.filter(self.condition())
        except ValidationError as error:
            self.problem = " ".join(error.messages)
            return queryset.none()

    def other_parameters(self) -> list[tuple[str, str]]:
        """What a filter that is a form must carry along."""
        kept = [name for name in self.request.GET if name not in (*self.parameters, PAGE_VAR)]
        return [(name, value) for name in kept for value in self.request.GET.getlist(name)]


def report_problems(request: HttpRequest, changelist: ChangeList) -> bool:
    problems = [spec.problem for spec in changelist.filter_specs if isinstance(spec, StrictFilter) and spec.problem]
    for problem in problems:
        messages.error(request, problem)
    return bool(problems)


class StrictFilterAdmin(StrictAdmin[M]):
    # These filters always count; the stock switch would only offer to.
    show_facets = admin.ShowFacets.NEVER

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        # The stock search box, and the way back from a form, keep only the last of a repeated parameter.
        given = request.GET.copy()
        for kind in self.get_list_filter(request):
            if isinstance(kind, type) and issubclass(kind, CountedFilter) and (name := kind.parameters[0]) in given:
                given[name] = ",".join(given.getlist(name))
        request.GET = given  # type: ignore[assignment]
        return super().get_changelist_instance(request)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        response = super().changelist_view(request, extra_context)
        if changelist := (getattr(response, "context_data", None) or {}).get("cl"):
            report_problems(request, changelist)
        return response


class CountedFilter(StrictFilter):
    template = "admin/evidence/filter_choices.html"

    def values(self, given: list[str]) -> list[str]:
        return super().values(",".join(given).split(","))

    def options(self, rows: QuerySet[Any]) -> Iterator[tuple[str, str, int]]:
        """Each value with its label, and how many of these rows have it."""
        raise NotImplementedError

    @property
    def chosen(self) -> list[str]:
        return self.given[self.parameters[0]]

    def require_known(self, known: Any) -> None:
        if unknown := [value for value in self.chosen if value not in known]:
            raise ValidationError(f"There is no {self.title} “{unknown[0][:60]}”. Choose one from the filter.")

    def choices(self, changelist: ChangeList) -> Iterator[Any]:
        [name] = self.parameters
        yield {"selected": not self.chosen, "query_string": changelist.get_query_string({name: None}), "label": "All"}
        # Counted under every other filter, so that a count says what choosing it would add.
        rows = changelist.get_queryset(self.request, exclude_parameters=[name]).order_by()
        for value, label, count in self.options(rows):
            toggled = sorted(set(self.chosen) ^ {value})
            yield {
                "selected": value in self.chosen,
                # Made only if the template asks: a drop-down of a thousand occupations has no links.
                "query_string": partial(changelist.get_query_string, {name: toggled or None}),
                "value": value,
                "label": f"{label} ({count})",
            }


class TermFilter(CountedFilter):
    model: type[Stage] | type[Technology]

    def condition(self) -> Q:
        ids = dict(self.model.objects.values_list("slug", "pk"))
        self.require_known(ids)
        return Q(**{f"{self.parameters[0]}__in": [ids[slug] for slug in self.chosen]})

    def options(self, rows: QuerySet[Any]) -> Iterator[tuple[str, str, int]]:
        counts = dict(rows.values_list(self.parameters[0]).annotate(Count("pk")))
        return ((term.slug, term.name, counts.get(term.pk, 0)) for term in self.model.objects.all())


class StageFilter(TermFilter):
    title, parameters, model = "stage", ("stage",), Stage


class TechnologyFilter(TermFilter):
    title, parameters, model = "technology", ("technology",), Technology


class OccupationFilter(CountedFilter):
    title, parameters = "occupation", ("occupation",)
    template = "admin/evidence/filter_select.html"
    links = Record.occupations.through.objects

    def condition(self) -> Q:
        ids = dict(Occupation.objects.filter(slug__in=self.chosen).values_list("slug", "pk"))
        self.require_known(ids)
        return Q(pk__in=self.links.filter(occupation__in=ids.values()).values("record"))

    def options(self, rows: QuerySet[Any]) -> Iterator[tuple[str, str, int]]:
        links = self.links.filter(record__in=rows.values("pk")) if rows.query.where else self.links.all()
        counts = dict(links.values_list("occupation").annotate(Count("pk")))
        for pk, slug, title in Occupation.objects.values_list("pk", "slug", "title"):
            if pk in counts or slug in self.chosen:
                yield slug, title, counts.get(pk, 0)


class QueueFilter(CountedFilter):
    queues: dict[str, Queue]

    def condition(self) -> Q:
        self.require_known(self.queues)
        return Q(*(self.queues[name].condition for name in self.chosen), _connector=Q.OR)

    def options(self, rows: QuerySet[Any]) -> Iterator[tuple[str, str, int]]:
        return ((name, queue.label, rows.filter(queue.condition).count()) for name, queue in self.queues.items())


class StatusFilter(QueueFilter):
    title, parameters = "status", ("status",)

    @cached_property
    def queues(self) -> dict[str, Queue]:  # type: ignore[override]
        return record_queues(cast(User, self.request.user))


class AttentionFilter(QueueFilter):
    title, parameters = "need for attention", ("needs",)

    @cached_property
    def queues(self) -> dict[str, Queue]:  # type: ignore[override]
        return task_queues()


class DatesFilter(StrictFilter):
    """Its first two parameters are the ends of a range."""

    template = "admin/evidence/filter_range.html"
    folded = False

    @property
    def in_use(self) -> bool:
        return any(self.given.values())

    def last(self, name: str) -> str:
        return self.given[name][-1] if self.given[name] else ""

    def range(self) -> tuple[PartialDate | None, PartialDate | None]:
        start, end = (PartialDate.parse(text) if (text := self.last(name)) else None for name in self.parameters[:2])
        if start and end and start.start > end.end:
            raise ValidationError(f"“From” ({start}) is later than “to” ({end}). Swap them.")
        return start, end

    def choices(self, changelist: ChangeList) -> Iterator[Any]:
        return ({"name": name, "value": self.last(name)} for name in self.parameters[:2])


class EventDateFilter(DatesFilter):
    title, parameters = "event date", ("from", "to", "within")

    def condition(self) -> Q:
        if self.last("within").lower() not in ("", "true", "1", "false", "0"):
            raise ValidationError(f"“{self.last('within')[:60]}” is neither true nor false.")
        return during(*self.range(), within=self.is_within)

    @property
    def is_within(self) -> bool:
        return self.last("within").lower() in ("true", "1")

    def choices(self, changelist: ChangeList) -> Iterator[Any]:
        yield from super().choices(changelist)
        if self.in_use and not self.problem:
            count = changelist.queryset.filter(during(*self.range(), within=True)).count()
            yield {"name": "within", "ticked": self.is_within, "count": count}
