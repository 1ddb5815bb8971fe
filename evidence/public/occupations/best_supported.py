"""The evidenced judgements that cite most records, for a page that has room for only a few."""

from datetime import datetime
from typing import Any

from django.db.models import Count

from common.db.freshness import cached_while_fresh
from evidence.models import Basis, Judgement
from evidence.public.names import Names
from evidence.public.occupations.judgements import JudgementReading, judgements_on
from evidence.public.occupations.occupation import TaskReading
from evidence.public.occupations.weights import Weight, read_weights


@cached_while_fresh(size=4)
def records_cited(moment: datetime | None) -> dict[int, int]:
    """By task, how many records carry its judgement. An inference, or one that is under review, is left out."""
    judgements: Any = Judgement.objects.as_of(moment).filter(basis=Basis.EVIDENCED, grounds__stood=True)
    return dict(judgements.filter(under_review=False).order_by().values_list("task").annotate(Count("grounds")))


@cached_while_fresh(size=32)
def read_weighed(task_ids: tuple[int, ...], moment: datetime | None) -> list[tuple[JudgementReading, Weight]]:
    """The judgement then in force on each of those tasks, with its weight."""
    in_force = {each.task_id: each for each in reversed(judgements_on(Names(moment, tasks=task_ids), moment))}
    weights = read_weights([TaskReading(each.task, each, (), None) for each in in_force.values()], moment)
    return [(in_force[pk], weights[pk]) for pk in task_ids]
