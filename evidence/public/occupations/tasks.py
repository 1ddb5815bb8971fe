"""An occupation and its judged tasks as model instances. To show them, use `read_occupations`."""

from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Prefetch

from evidence.models import PROSE_SECTIONS, EmptySearch, Ground, Judgement, ReviewFlag
from evidence.public.as_of import as_worded
from occupations.models import Occupation, Task


@dataclass
class JudgedTask:
    """Each judgement comes with `under_review`, `flags`, `author` and `grounds`. Earlier ones are newest first."""

    task: Task
    judgement: Judgement | None = None
    earlier: list[Judgement] = field(default_factory=list)
    empty_search: EmptySearch | None = None

    @property
    def cited(self) -> list[int]:
        """The ids of the editions that the judgement cites."""
        return [ground.edition_id for ground in self.judgement.grounds.all()] if self.judgement else []


def find_occupation(slug: str) -> Occupation | None:
    """By its address, present or past. Compare `slug` with the result's to know whether to redirect."""
    return Occupation.objects.filter(slugs__slug=slug).first()


def judged_tasks(occupation: Occupation, moment: datetime | None = None) -> list[JudgedTask]:
    """Every task as it then stood, retired ones included, in a fixed number of queries."""
    tasks = sorted(as_worded(occupation.tasks.all(), moment), key=lambda task: (task.order, task.pk))
    rows = {task.pk: JudgedTask(task) for task in tasks}

    grounds = Ground.objects.select_related("edition").defer(*(f"edition__{name}" for name in PROSE_SECTIONS))
    flags = ReviewFlag.objects.all()
    judgements = Judgement.objects.with_review_flag(moment).filter(task__in=rows).select_related("author")
    searches = EmptySearch.objects.filter(task__in=rows).select_related("by")
    if moment:
        flags = flags.filter(raised_at__lte=moment)
        judgements = judgements.filter(made_at__lte=moment)
        searches = searches.filter(noted_at__lte=moment)

    for judgement in judgements.prefetch_related(Prefetch("grounds", grounds), Prefetch("flags", flags)):
        row = rows[judgement.task_id]
        if row.judgement:
            row.earlier.append(judgement)
        else:
            row.judgement = judgement
    for search in searches.reverse():
        rows[search.task_id].empty_search = search
    return list(rows.values())
