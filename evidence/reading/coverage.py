"""What the register covers, and what it does not."""

from dataclasses import dataclass

from django.db.models import Count, Q

from evidence.models import Basis, Edition, Judgement
from occupations.models import Occupation, Task


@dataclass(frozen=True)
class Coverage:
    records: int
    assessed_occupations: int
    catalogue_only_occupations: int
    tasks: int
    evidenced_tasks: int
    inferred_tasks: int

    @property
    def unjudged_tasks(self) -> int:
        return self.tasks - self.evidenced_tasks - self.inferred_tasks


def coverage() -> Coverage:
    tasks = Task.objects.current().aggregate(tasks=Count("pk"), occupations=Count("occupation", distinct=True))
    judgements = Judgement.objects.current().exclude(task__in=Task.objects.filter(retired=True))
    bases = judgements.aggregate(**{basis: Count("pk", filter=Q(basis=basis)) for basis in Basis.values})
    return Coverage(
        records=Edition.objects.live().count(),
        assessed_occupations=tasks["occupations"],
        catalogue_only_occupations=Occupation.objects.count() - tasks["occupations"],
        tasks=tasks["tasks"],
        evidenced_tasks=bases[Basis.EVIDENCED],
        inferred_tasks=bases[Basis.INFERENCE],
    )
