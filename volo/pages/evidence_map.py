"""Tasks by stages. Every count links to the list that holds exactly those records."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.urls import reverse

from evidence.dates import PartialDate
from evidence.models import Stance
from evidence.public import EvidenceOnFile
from evidence.public.names import OccupationName
from evidence.public.occupations.evidence_on_file import Side
from evidence.public.occupations.occupation import TaskReading
from evidence.public.vocabulary import StageName
from volo.web.addresses import with_query


@dataclass(frozen=True)
class Cell:
    stage: StageName
    count: int = 0
    url: str = ""
    contrary: int = 0
    contrary_url: str = ""


class EvidenceMap:
    def __init__(self, occupation: OccupationName, on_file: EvidenceOnFile, as_of: PartialDate | None) -> None:
        self._occupation, self._on_file, self._as_of = occupation, on_file, as_of
        self._path = reverse("records")

    def rows(self) -> list[tuple[TaskReading, list[Cell]]]:
        """A task that no record tests has no cells."""
        rows = []
        for evidence in self._on_file.tasks:
            if not evidence.judged.task.retired:
                tested = [side.by_stage for side in evidence.sides.values() if side.stance != Stance.UNTESTED]
                subject = {"task": evidence.judged.task.reference}
                cells = (
                    self._cells(subject, sum(tested, Counter()), evidence.sides.get(Stance.AGAINST)) if tested else []
                )
                rows.append((evidence.judged, cells))
        return rows

    def is_listed_under(self, row: TaskReading) -> bool:
        """Whether the task lists any record at all, such as one that does not test it, or was since retracted."""
        return any(each.sides or each.also_cited for each in self._on_file.tasks if each.judged is row)

    def totals(self) -> list[Cell]:
        return self._cells({"occupation": self._occupation.slug}, self._on_file.by_stage)

    def _cells(self, subject: dict[str, Any], counts: Counter[int], against: Side | None = None) -> list[Cell]:
        def cell(stage: StageName) -> Cell:
            if not counts[stage.pk]:
                return Cell(stage)
            query = {**subject, "stage": stage.slug, "as_of": self._as_of}
            contrary = (
                (against.by_stage[stage.pk], with_query(self._path, {**query, "bearing": against.effects}))
                if against
                else (0, "")
            )
            return Cell(stage, counts[stage.pk], with_query(self._path, query), *contrary)

        return [cell(stage) for stage in self._on_file.stages]
