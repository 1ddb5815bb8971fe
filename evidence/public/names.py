"""Occupations and tasks by name, as they are worded now or were at one moment."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from django_countries import countries

from common.addresses import path_of
from common.db.rows import rows
from evidence.public.vocabulary import Name, reworded
from occupations.models import Occupation, Task


@dataclass(frozen=True)
class OccupationName(Name):
    slug: str
    title: str
    summary: str
    group: str

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return path_of("occupation", self.slug)


@dataclass(frozen=True)
class TaskName(Name):
    occupation: OccupationName
    slug: str
    title: str
    description: str
    order: int
    retired: bool

    def __str__(self) -> str:
        return f"{self.occupation}: {self.title}"

    def get_absolute_url(self) -> str:
        return f"{self.occupation.get_absolute_url()}#task-{self.slug}"

    @property
    def reference(self) -> str:
        return f"{self.occupation.slug}/{self.slug}"


_OCCUPATIONS = 'SELECT id, slug, title, summary, "group" FROM occupations_occupation WHERE id IN (%s)'
_TASKS = 'SELECT id, occupation_id, slug, title, description, "order", retired FROM occupations_task WHERE {} IN (%s)'


class Names:
    """Those occupations and those tasks, each by id. `tasks_of` asks for every task of some occupations."""

    def __init__(
        self,
        moment: datetime | None,
        *,
        occupations: Iterable[int] = (),
        tasks: Collection[int] = (),
        tasks_of: Collection[int] = (),
    ) -> None:
        found = rows(_TASKS.format("id"), tasks) + rows(_TASKS.format("occupation_id"), tasks_of)
        wanted = {*occupations, *tasks_of, *(row["occupation_id"] for row in found)}
        jobs = {row["id"]: OccupationName(existed=True, **row) for row in rows(_OCCUPATIONS, wanted)}
        self.occupations = reworded(Occupation, jobs, moment)
        named = (TaskName(existed=True, occupation=self.occupations[row.pop("occupation_id")], **row) for row in found)
        self.tasks = reworded(Task, {task.id: task for task in named}, moment)

    def by_title(self, occupation_ids: Iterable[int]) -> tuple[OccupationName, ...]:
        return tuple(sorted((self.occupations[pk] for pk in occupation_ids), key=lambda each: (each.title, each.id)))


@cache
def country_name(code: str) -> str:
    return str(countries.name(code) or code)
