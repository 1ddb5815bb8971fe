"""What the overview counts besides records: tasks, jobs, and the acts of a period.

Each part is read once for each state of the register, so a request visits no record.
"""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from typing import NamedTuple

from django.db.models import Q

from common.db.freshness import cached_while_fresh
from evidence.dates import PartialDate
from evidence.models import Change, Edition, Judgement
from evidence.public.as_of import as_it_stood, occupation_groups
from evidence.public.counts.record_counts import Bits, RecordCounts
from evidence.public.periods import between
from occupations.figures.employment import Employment
from occupations.models import Task

UNJUDGED = "unjudged"


class TaskState(NamedTuple):
    id: int
    occupation_id: int
    group: str
    direction: str
    # Empty, as the judgement is None, where the direction is UNJUDGED.
    basis: str
    judgement_id: int | None


class Judging(NamedTuple):
    change_id: int
    task_id: int
    occupation_id: int
    is_first: bool


@dataclass(frozen=True)
class Activity:
    first_editions: Bits
    corrections: Bits
    retractions: Bits
    # Those that first set or changed a task's direction or basis, newest first.
    judgements: list[Judging]


@cached_while_fresh(size=4)
def task_states(moment: datetime | None) -> list[TaskState]:
    """Those not retired, by their occupation's title and then in its own order."""
    judgements = Judgement.objects.as_of(moment).order_by().values_list("task", "direction", "basis", "pk")
    judged = {row[0]: row[1:] for row in judgements}
    tasks = as_it_stood(Task, moment).filter(retired=False).order_by("order", "id")
    by_occupation = defaultdict(list)
    for pk, occupation in tasks.values_list("id", "occupation_id"):
        by_occupation[occupation].append(pk)
    return [
        TaskState(pk, occupation, group, *judged.get(pk, (UNJUDGED, "", None)))
        for occupation, group in occupation_groups(moment).items()
        for pk in by_occupation[occupation]
    ]


class OverviewCounts:
    def __init__(self, record_counts: RecordCounts) -> None:
        self.record_counts = record_counts
        self.activity = lru_cache(maxsize=8)(self._activity)

    @cached_property
    def employment(self) -> Employment:
        return Employment.load()

    @cached_property
    def employment_credit(self) -> str:
        return self.employment.credit()

    @cached_property
    def counted_under(self) -> dict[str, list[int]]:
        """By BLS code, the occupations that fit it exactly."""
        found = defaultdict(list)
        for occupation, code in self.employment.exact_fits():
            found[code].append(occupation)
        return dict(found)

    @cached_property
    def naming(self) -> dict[int, Bits]:
        """For each of those occupations that has any, the editions that name it."""
        counted = {pk for occupations in self.counted_under.values() for pk in occupations}
        return {pk: bits for pk in counted if (bits := self.record_counts.filed_under([pk]))}

    def _activity(self, start: PartialDate | None, end: PartialDate | None, moment: datetime | None) -> Activity:
        def during(field: str) -> Q:
            return between(field, start, end) & (Q(**{f"{field}__lte": moment}) if moment else Q())

        def editions(kind: Change.Kind) -> Bits:
            return self.record_counts.of(changes.filter(kind=kind).values_list("edition", flat=True))

        changes = Change.objects.filter(during("at"))
        first = Edition.objects.filter(during("published_at"), number=1)
        moves = changes.filter(judgement__in=Judgement.objects.moves())
        found = moves.values_list("pk", "judgement__task", "judgement__task__occupation", "judgement__previous")
        return Activity(
            first_editions=self.record_counts.of(first.values_list("pk", flat=True)),
            corrections=editions(Change.Kind.CORRECTION),
            retractions=editions(Change.Kind.RETRACTION),
            judgements=[Judging(pk, task, occupation, not previous) for pk, task, occupation, previous in found],
        )


@lru_cache(maxsize=1)
def count_overview(record_counts: RecordCounts) -> OverviewCounts:
    """These last as long as the record counts do, and their bits mean nothing to a later count."""
    return OverviewCounts(record_counts)
