"""The panels beside a list, one for each filter. They take several values at once, and show a count beside each.

Counting is most of a list's work, so a closed panel is not counted until somebody opens it.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, cast

from django.contrib import admin, messages
from django.contrib.admin.views.main import PAGE_VAR, ChangeList
from django.core.exceptions import ValidationError
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.html import format_html_join

from accounts.models import User
from common.admin.strict import M, StrictAdmin
from evidence.filters.base import Among, Filter
from evidence.filters.counts import by_condition
from evidence.filters.parameters import NamesField, read_together, spelling
from evidence.filters.records import FILTERS
from evidence.models import Record
from evidence.records.queues import RECORD_QUEUES, TASK_QUEUES, Queue

# Names a panel to draw open. With the header, which volo/panels.js sends, nothing else is drawn.
OPEN_VAR, ALONE = "open", "Volo-Panel-Alone"
# By the error's code, where a reader's wording would not suit a panel.
REFUSALS = {
    "unknown": "There is no %(title)s “%(value)s”. Choose one from the filter.",
    "backwards": "“From” (%(start)s) is later than “to” (%(end)s). Swap them.",
}


class Panel(admin.ListFilter):
    """The stock filters answer a bad value with the whole list. These answer with none of it, and a reason."""

    template = "admin/evidence/filter_panel.html"
    contents: str
    declared: Filter
    # Whether it is open before it is used.
    starts_open = True
    # Whether it leaves out the choices that no row has, so that the sidebar stays short.
    is_sparing = False

    def __init__(self, request: HttpRequest, params: dict[str, Any], model: type[Model], model_admin: Any) -> None:
        self.request = request
        self.title, self.parameters = self.declared.title, list(self.declared.parameters)
        super().__init__(request, params, model, model_admin)
        self.given = {name: values[-1] for name in self.parameters if (values := params.pop(name, None))}
        self.in_use = any(self.given.values())
        self.is_open, self.is_asked_for = self.starts_open or self.in_use, False
        self.chosen: dict[str, Any] = {}
        self.problem = ""
        try:
            self.chosen = read_together(self.declared.parameters, self.given) if self.in_use else {}
        except ValidationError as refusal:
            self.problem = " ".join(self._worded(error) for errors in refusal.error_dict.values() for error in errors)
        self.condition = Q(pk__in=[]) if self.problem else self.declared.matching(Among(Record), self.chosen)

    def _worded(self, error: ValidationError) -> str:
        if error.code in REFUSALS:
            return REFUSALS[error.code] % {"title": self.title, **(error.params or {})}
        return error.messages[0]

    def has_output(self) -> bool:
        return True

    def expected_parameters(self) -> list[str | None]:
        return [*self.parameters]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(self.condition) if self.condition else queryset

    def rows_to_count(self, changelist: ChangeList) -> QuerySet[Any]:
        """Those that the search and the other filters leave, so that a count says what choosing it would add."""
        if not self.condition:
            return cast(QuerySet[Any], changelist.queryset).order_by()
        others = [each.condition for each in _panels(changelist) if each is not self and each.condition]
        rows = changelist.root_queryset.filter(*others).order_by()
        return changelist.model_admin.get_search_results(self.request, rows, changelist.query)[0]

    def other_parameters(self) -> list[tuple[str, str]]:
        """What a panel that is a form must carry along."""
        kept = [name for name in self.request.GET if name not in (*self.parameters, PAGE_VAR)]
        return [(name, value) for name in kept for value in self.request.GET.getlist(name)]


class Ticks(Panel):
    contents = "admin/evidence/filter_choices.html"

    @property
    def is_uncounted(self) -> bool:
        return not self.is_open

    @cached_property
    def ticked(self) -> set[str]:
        return {spelling(value) for values in self.chosen.values() for value in values}

    def options(self, changelist: ChangeList) -> list[tuple[str, str]]:
        """Each one's value, and its label with its count."""
        if not (choices := self.declared.choices()):
            return []
        counts = self.declared.counts(self.rows_to_count(changelist))
        offered = (each for each in choices if not self.is_sparing or each[0] in counts or each[1] in self.ticked)
        return [("", "All"), *((value, f"{label} ({counts.get(key, 0)})") for key, value, label in offered)]

    def choices(self, changelist: ChangeList) -> Iterator[Any]:
        if self.is_uncounted:
            yield changelist.get_query_string({OPEN_VAR: self.parameters[0]})
        else:
            yield from self.counted_choices(changelist)

    def counted_choices(self, changelist: ChangeList) -> Iterator[Any]:
        for value, label in self.options(changelist):
            toggled = sorted(self.ticked ^ {value}) if value else []
            yield {
                "selected": value in self.ticked if value else not self.in_use,
                "query_string": changelist.get_query_string({self.parameters[0]: toggled or None}),
                "label": label,
            }


class DropDown(Ticks):
    contents = "admin/evidence/filter_select.html"

    def counted_choices(self, changelist: ChangeList) -> Iterator[Any]:
        # Joined here, as a template would take longer over a thousand occupations than over the rest of the page.
        options = self.options(changelist)
        rows = ((value, " selected" * (value in self.ticked), label) for value, label in options)
        yield format_html_join("", '<option value="{}"{}>{}</option>', rows)


class Dates(Panel):
    """The two ends of a range, and a box that changes how they are matched."""

    contents = "admin/evidence/filter_range.html"

    def choices(self, changelist: ChangeList) -> Iterator[Any]:
        start, end, *boxes = self.parameters
        yield from ({"name": name, "value": self.given.get(name, "")} for name in (start, end))
        for name in boxes if self.chosen else []:
            ticked = self.declared.matching(Among(Record), {**self.chosen, name: "true"})
            count = self.rows_to_count(changelist).filter(ticked).count()
            label = f"{self.declared.parameters[name].wording} ({count})"
            yield {"name": name, "ticked": self.chosen[name], "label": label}


class Queues(Ticks):
    """Filters by queues, which differ with who is looking."""

    parameter: str
    queues: Mapping[str, Queue]

    @cached_property
    def declared(self) -> Filter:  # type: ignore[override]
        user, queues = cast(User, self.request.user), self.queues
        return Filter(
            {self.parameter: NamesField(look_up=lambda names: {name: name for name in queues})},
            lambda among, names: Q(*(queues[name].condition(user) for name in names), _connector=Q.OR),
            title=str(self.title),
            choices=lambda: [(name, name, queue.label) for name, queue in queues.items()],
            counts=lambda rows: by_condition({name: each.condition(user) for name, each in queues.items()}, rows),
        )


class StatusPanel(Queues):
    title, parameter, queues = "status", "status", RECORD_QUEUES
    starts_open = False


class AttentionPanel(Queues):
    title, parameter, queues = "need for attention", "needs", TASK_QUEUES


# The parameters that take several values.
SEVERAL = {StatusPanel.parameter, AttentionPanel.parameter}
SEVERAL |= {name for each in FILTERS if each.takes_names for name in each.parameters}


def record_panels() -> tuple[type[Panel], ...]:
    """Those that staff use most, then every other filter that has a title."""
    left = {each.title: each for each in FILTERS if each.title}

    def panel(
        title: str, kind: type[Panel] | None = None, *, starts_open: bool = False, is_sparing: bool = True
    ) -> type[Panel]:
        declared = left.pop(title)
        kind = kind or (Ticks if declared.takes_names else Dates)
        terms = {"declared": declared, "starts_open": starts_open, "is_sparing": is_sparing}
        return type(kind.__name__, (kind,), terms)

    main = [
        panel("stage", starts_open=True, is_sparing=False),
        panel("event date", starts_open=True),
        StatusPanel,
        panel("technology", is_sparing=False),
        panel("occupation", DropDown),
    ]
    return (*main, *map(panel, list(left)))


def _panels(changelist: ChangeList) -> Iterable[Panel]:
    return (spec for spec in changelist.filter_specs if isinstance(spec, Panel))


def report_problems(request: HttpRequest, changelist: ChangeList) -> bool:
    problems = [panel.problem for panel in _panels(changelist) if panel.problem]
    for problem in problems:
        messages.error(request, problem)
    return bool(problems)


class StrictFilterAdmin(StrictAdmin[M]):
    """For a list whose filters are all panels."""

    # These always count; the stock switch would only offer to.
    show_facets = admin.ShowFacets.NEVER

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        # The stock search box, and the way back from a form, keep only the last of a repeated parameter.
        given = request.GET.copy()
        for name in given.keys() & SEVERAL:
            given[name] = ",".join(given.getlist(name))
        # Taken off, so that no link on the page carries it on.
        asked_for = given.pop(OPEN_VAR, [])
        request.GET = given  # type: ignore[assignment]
        changelist = super().get_changelist_instance(request)
        for panel in _panels(changelist):
            if panel.parameters[0] in asked_for:
                panel.is_open = panel.is_asked_for = True
        return changelist

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        response = super().changelist_view(request, extra_context)
        if changelist := (getattr(response, "context_data", None) or {}).get("cl"):
            if ALONE in request.headers:
                return TemplateResponse(request, "admin/evidence/filter_alone.html", {"cl": changelist})
            report_problems(request, changelist)
        return response
