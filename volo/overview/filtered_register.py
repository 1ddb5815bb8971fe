"""What one overview is about: the records, tasks and occupations that its filters leave."""

from collections import Counter
from collections.abc import Mapping
from datetime import date
from functools import cached_property
from operator import attrgetter
from typing import Any

from django.utils import timezone

from common.addresses import path_of
from evidence.dates import PartialDate
from evidence.public.as_of import occupation_groups
from evidence.public.counts.overview_counts import OverviewCounts, TaskState, count_overview, task_states
from evidence.public.counts.record_counts import Bits
from evidence.public.occupations.functions import members_of
from evidence.public.vocabulary import StageName, in_order, vocabulary
from occupations.models import Group
from volo.filters.facets import Facets
from volo.filters.filtersets import RecordFilter
from volo.filters.selection import Selection
from volo.overview.charts import Number
from volo.web.addresses import with_query

_BY_GROUP = ("group", "names_group", "borrowed_by")
# A task has no stage, country or event date. Only these filters say anything of it.
OF_TASKS = (*_BY_GROUP, "function", "occupation", "task", "as_of")


def _day(as_of: PartialDate | None) -> date:
    return min(as_of.end if as_of else date.max, timezone.localdate())


def _pins(chosen: Mapping[str, Any]) -> dict[str, str]:
    """What keeps a period's brief the same for good: its records are those first published in it, as they then were."""
    if not (end := chosen["published_to"]) and not chosen["published_from"]:
        return {}
    is_over = end and end.end < timezone.localdate()
    return {"first_published": "true", "as_of": chosen["as_of"] or (end if is_over else "")}


class FilteredRegister:
    def __init__(self, filters: RecordFilter, path: str = "") -> None:
        # What the reader chose, for the form and its chips. All that is counted or linked goes by `selection`.
        self.asked = Selection(path or path_of("overview"), filters.chosen)
        if pins := _pins(filters.chosen):
            filters = RecordFilter({**self.asked.parameters, **pins})
        self.chosen, self.moment = filters.chosen, filters.moment
        self.selection = Selection(self.asked.path, self.chosen)
        self.of_tasks = Selection(path_of("overview-tasks"), {name: self.chosen.get(name) for name in OF_TASKS})
        self._filters = filters

    @cached_property
    def facets(self) -> Facets:
        return Facets(self._filters, self.selection)

    @cached_property
    def task_counts(self) -> Counter[tuple[str, str, str]]:
        """By group, direction and basis. Each group is counted again under "", for the whole."""
        counts = Counter(map(attrgetter("group", "direction", "basis"), self.tasks))
        for (group, direction, basis), count in list(counts.items()):
            counts["", direction, basis] += count if group else 0
        return counts

    @cached_property
    def counts(self) -> OverviewCounts:
        return count_overview(self.facets.record_counts)

    @property
    def day(self) -> date:
        """The day whose register is counted."""
        return _day(self.chosen["as_of"])

    @property
    def day_asked(self) -> date:
        return _day(self.asked.chosen["as_of"])

    @property
    def permalink(self) -> str:
        """The overview on that very day, for whatever is handed on."""
        return self.link("overview", as_of=self.day)

    @property
    def leaves_tasks_alone(self) -> bool:
        """Whether one of its filters narrows the records and not the tasks."""
        return self.selection.parameters != self.of_tasks.parameters

    def link(self, route: str, *arguments: str, **changes: Any) -> str:
        return with_query(path_of(route, *arguments), {**self.selection.parameters, **changes})

    def having(self, facet: str, key: str | int) -> Bits:
        return self.facets.matches & self.facets.by_value[facet].get(key, 0)

    def records(self, bits: Bits, **changes: str | list[str]) -> Number:
        """Those of the matches that the changes select. Where a filter is chosen, offer only its own values."""
        count = bits.bit_count()
        return Number(count, self.link("records", **changes) if count else "")

    def some_tasks(self, count: int, changes: Mapping[str, str]) -> Number:
        return Number(count, self.of_tasks.link(changes) if count else "")

    @cached_property
    def stages(self) -> list[StageName]:
        stages = vocabulary(self.moment).stages
        return [stages[each.pk] for each in self.chosen["stage"]] or in_order(stages)

    @cached_property
    def groups(self) -> list[Group]:
        """In the classification's order, which ranks nothing."""
        return [each for each in Group if all(each in (self.chosen[name] or [each]) for name in _BY_GROUP)]

    @cached_property
    def occupations(self) -> set[int]:
        groups = occupation_groups(self.moment)
        ids = set(groups)
        if any(self.chosen[name] for name in _BY_GROUP):
            ids = {pk for pk in ids if groups[pk] in self.groups}
        if self.chosen["occupation"]:
            ids &= {each.pk for each in self.chosen["occupation"]}
        if self.chosen["function"]:
            ids &= members_of(self.chosen["function"], self.moment)
        if self.chosen["task"]:
            ids &= {each.occupation_id for each in self.chosen["task"]}
        return ids

    @cached_property
    def task_ids(self) -> set[int]:
        """Empty unless tasks were chosen one by one."""
        return {each.pk for each in self.chosen["task"]}

    @cached_property
    def tasks(self) -> list[TaskState]:
        occupations, ids = self.occupations, self.task_ids
        tasks = task_states(self.moment)
        return [task for task in tasks if task.occupation_id in occupations and (not ids or task.id in ids)]

    @property
    def all_records(self) -> Number:
        return self.records(self.facets.matches)

    @property
    def all_tasks(self) -> Number:
        return self.some_tasks(len(self.tasks), {})
