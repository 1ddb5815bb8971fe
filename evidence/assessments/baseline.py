"""The register as a draft's writer found it, so that publishing can tell whether it has changed since."""

from collections import defaultdict
from dataclasses import asdict, dataclass
from typing import Any, Self

from django.db.models import Exists, OuterRef, Q

from evidence.assessments.draws_on import drawn_slugs, latest_slugs
from evidence.assessments.page import Page, PageTask, Verdict
from evidence.assessments.serializers import Content
from evidence.models import Edition, Ground, Judgement, RecordSlug
from occupations.models import Fit, Occupation, Task
from occupations.models.task import AwaitedStatement


@dataclass(frozen=True)
class Baseline:
    page: Page
    # By record id: its live edition's id, and whether that could carry a judgement.
    evidence: dict[int, tuple[int, bool]]

    @classmethod
    def of(cls, occupation: Occupation | None, content: Content, page: Page | None = None) -> Self:
        """Now. The evidence is what is filed under the occupation, and whatever else the draft names.

        `page` is its live page, if that has just been read.
        """
        page = page or live_page(occupation)
        named = page.with_changes(content).records
        if not (occupation or named):
            return cls(page, {})
        wanted = Q(record__in=RecordSlug.objects.filter(slug__in=named).values("record"))
        if occupation:
            wanted |= Q(pk__in=occupation.editions.values("pk"))
        stands = Exists(Edition.objects.standing().filter(pk=OuterRef("pk")))
        rows = Edition.objects.live().filter(wanted).values_list("record", "pk", stands)
        return cls(page, {record: (edition, standing) for record, edition, standing in rows})

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        evidence = {record: (edition, standing) for record, edition, standing in stored["evidence"]}
        return cls(Page().with_changes(stored["page"]), evidence)

    def as_json(self) -> dict[str, Any]:
        return {"page": asdict(self.page), "evidence": sorted([pk, *rest] for pk, rest in self.evidence.items())}


def live_page(occupation: Occupation | None) -> Page:
    if occupation is None:
        return Page()
    code, answer = occupation.codes.onet().first(), occupation.answers.current().first()
    tasks = list(Task.objects.filter(occupation=occupation))
    statements, verdicts = _statements(tasks), _verdicts(tasks)
    return Page(
        slug=occupation.slug,
        title=occupation.title,
        summary=occupation.summary,
        group=occupation.group,
        onet_code=code.code if code else "",
        onet_fit=code.fit if code else Fit.EXACT.value,
        job_titles=list(occupation.job_titles.values_list("title", flat=True)),
        answer=answer.text if answer else "",
        check=answer.to_check if answer else "",
        draws_on=drawn_slugs(answer.stated_records) if answer else None,
        tasks=[
            PageTask(
                task.slug, task.title, task.description, sorted(statements[task.pk]), task.retired, verdicts[task.pk]
            )
            for task in tasks
        ],
    )


def _statements(tasks: list[Task]) -> dict[int, list[int]]:
    linked = Task.statements.through.objects.filter(task__in=tasks).values_list("task", "statement")
    awaited = AwaitedStatement.objects.filter(task__in=tasks).values_list("task", "number")
    numbers = defaultdict(list)
    for task, number in (*linked, *awaited):
        numbers[task].append(number)
    return numbers


def _verdicts(tasks: list[Task]) -> dict[int, Verdict]:
    judgements = list(Judgement.objects.current().filter(task__in=tasks).order_by())
    grounds = Ground.objects.filter(judgement__in=judgements).values_list("judgement", "edition__record")
    drawn = Judgement.draws_on.through.objects.filter(judgement__in=judgements).values_list("judgement", "record")
    slugs = latest_slugs([record for _, record in (*grounds, *drawn)])
    verdicts: dict[int, Verdict] = defaultdict(Verdict)
    for each in judgements:
        cites, named = (sorted({slugs[record] for pk, record in links if pk == each.pk}) for links in (grounds, drawn))
        draws_on = named if each.draws_on_stated else None
        verdicts[each.task_id] = Verdict(each.direction, each.reason, each.limits, each.would_change, cites, draws_on)
    return verdicts
