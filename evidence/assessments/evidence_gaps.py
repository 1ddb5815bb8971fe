"""Which tasks most need evidence. It goes by what is published alone."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import Count, Max
from django.utils import timezone

from evidence.models import Basis, Edition, EditionBearing, Effect, EmptySearch, Judgement
from occupations.figures.employment import Employment
from occupations.models import Task

# After this long, it is worth looking again where an editor found nothing.
SEARCH_HOLDS_FOR = timedelta(days=180)


@dataclass(frozen=True)
class Gap:
    task: Task
    judgement: Judgement | None
    # That could carry a judgement on it.
    records: int
    employment: int | None
    searched_on: date | None


def evidence_gaps() -> list[Gap]:
    """Those with no evidenced judgement, or one under review. The fewest records first, and then the largest jobs."""
    judgements = {each.task_id: each for each in Judgement.objects.as_of(None)}
    bearings = EditionBearing.objects.filter(edition__in=Edition.objects.standing()).exclude(effect=Effect.UNTESTED)
    records = dict(bearings.order_by().values_list("task").annotate(Count("pk")))
    searched = dict(EmptySearch.objects.order_by().values_list("task").annotate(Max("searched_on")))
    employment = Employment.load()
    jobs = {occupation: employment.jobs[code] for occupation, code in employment.exact_fits()}
    gaps = [
        Gap(task, judgement, records.get(task.pk, 0), jobs.get(task.occupation_id), searched.get(task.pk))
        for task in Task.objects.current().select_related("occupation").order_by("occupation", "order", "pk")
        if not (judgement := judgements.get(task.pk)) or judgement.basis != Basis.EVIDENCED or judgement.under_review
    ]
    lately = timezone.localdate() - SEARCH_HOLDS_FOR
    return sorted(gaps, key=lambda gap: ((gap.searched_on or lately) > lately, gap.records, -(gap.employment or 0)))
