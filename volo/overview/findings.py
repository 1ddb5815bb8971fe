"""What the overview opens with: what the evidence shows, and where there is none."""

from collections import Counter
from typing import NamedTuple

from django.utils.translation import gettext as _

from evidence.models import Basis, Direction
from evidence.models.content import Design
from evidence.public.counts.overview_counts import UNJUDGED
from evidence.public.occupations.best_supported import read_weighed, records_cited
from evidence.public.occupations.judgements import JudgementReading
from evidence.public.occupations.weights import Weight
from occupations.models import Group
from volo.overview.charts import Number
from volo.overview.filtered_register import FilteredRegister

NAMED = 2
# The designs that can tell what a technology caused from what merely came with it.
EXPERIMENTS = (Design.RANDOMISED, Design.QUASI_EXPERIMENTAL)


class Way(NamedTuple):
    direction: Direction
    evidenced: Number
    named: list[tuple[JudgementReading, Weight]]


class Findings:
    def __init__(self, register: FilteredRegister) -> None:
        self._register = register
        evidenced = Basis.EVIDENCED.value
        self._evidenced = [task for task in register.tasks if task.basis == evidenced]
        inferred = sum(register.task_counts["", direction, Basis.INFERENCE] for direction in Direction.values)
        self.evidenced = register.some_tasks(len(self._evidenced), {"basis": Basis.EVIDENCED})
        self.inferred = register.some_tasks(inferred, {"basis": Basis.INFERENCE})
        self.unjudged = register.some_tasks(register.task_counts["", UNJUDGED, ""], {"direction": UNJUDGED})
        designs = [each.value for each in EXPERIMENTS if each in (register.chosen["design"] or EXPERIMENTS)]
        # A record has one design, so no bit is added twice.
        self.experiments = register.records(sum(register.having("design", each) for each in designs), design=designs)

    def counts(self) -> list[tuple[str, str, Number]]:
        return [
            ("evidenced", _("Evidenced tasks"), self.evidenced),
            ("inference", _("Tasks judged by inference alone"), self.inferred),
            (UNJUDGED, _("Tasks not yet judged"), self.unjudged),
            ("experiments", _("Records of randomised trials and quasi-experiments"), self.experiments),
        ]

    def under_review(self) -> int:
        """Of the evidenced."""
        sound = records_cited(self._register.moment)
        return sum(task.id not in sound for task in self._evidenced)

    def ways(self) -> list[Way]:
        """Each direction that has evidence, naming the tasks that cite most records, and then the latest judged."""
        register, cited = self._register, records_cited(self._register.moment)
        sound = [task for task in self._evidenced if task.id in cited]
        sound.sort(key=lambda task: (cited[task.id], task.judgement_id), reverse=True)
        ids = tuple(pk for way in Direction for pk in [task.id for task in sound if task.direction == way][:NAMED])
        named = read_weighed(ids, register.moment) if ids else []
        counts = Counter(task.direction for task in self._evidenced)
        return [
            Way(
                direction,
                register.some_tasks(counts[direction], {"direction": direction, "basis": Basis.EVIDENCED}),
                [(judgement, weight) for judgement, weight in named if judgement.direction == direction],
            )
            for direction in Direction
            if counts[direction]
        ]

    def groups_without_evidence(self) -> list[Group]:
        """None where the filters leave only part of a group, since the rest of it may have some."""
        if any(self._register.chosen[name] for name in ("function", "occupation", "task")):
            return []
        evidenced = {task.group for task in self._evidenced}
        return [group for group in self._register.groups if group not in evidenced]
