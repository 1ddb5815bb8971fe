"""What the register covers, and what it does not."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from common.db.freshness import cached_while_fresh
from evidence.models import Basis, Edition
from evidence.public.as_of import as_it_stood
from evidence.public.counts.overview_counts import task_states
from evidence.public.names import OccupationName
from evidence.public.reviews import reviewed_occupations
from occupations.models import Occupation


@dataclass(frozen=True)
class ListedOccupation(OccupationName):
    is_assessed: bool


@dataclass(frozen=True)
class Coverage:
    records: int
    assessed_occupations: int
    catalogue_only_occupations: int
    tasks: int
    evidenced_tasks: int
    inferred_tasks: int
    reviewed_occupations: int

    @property
    def unjudged_tasks(self) -> int:
        return self.tasks - self.evidenced_tasks - self.inferred_tasks


@cached_while_fresh(size=4)
def listed_occupations(moment: datetime | None) -> list[ListedOccupation]:
    """Every one that there was, by title, at its address of today."""
    assessed = {task.occupation_id for task in task_states(moment)}
    slugs = dict(Occupation.objects.values_list("pk", "slug"))
    found = as_it_stood(Occupation, moment).order_by("title", "id")
    return [
        ListedOccupation(pk, True, slugs.get(pk, slug), title, summary, group, is_assessed=pk in assessed)
        for pk, slug, title, summary, group in found.values_list("id", "slug", "title", "summary", "group")
    ]


def coverage(moment: datetime | None = None) -> Coverage:
    tasks = task_states(moment)
    bases, assessed = Counter(task.basis for task in tasks), len({task.occupation_id for task in tasks})
    return Coverage(
        records=Edition.objects.as_of(moment).count(),
        assessed_occupations=assessed,
        catalogue_only_occupations=len(listed_occupations(moment)) - assessed,
        tasks=len(tasks),
        evidenced_tasks=bases[Basis.EVIDENCED],
        inferred_tasks=bases[Basis.INFERENCE],
        reviewed_occupations=len(reviewed_occupations(moment)),
    )
