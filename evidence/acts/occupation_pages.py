"""Writing an occupation's page as a draft would have it, on behalf of `publish_assessment`."""

from typing import Any

from evidence.acts.answering import confirm_answer, write_answer
from evidence.acts.judging import judge
from evidence.assessments.draws_on import drawn_records
from evidence.assessments.naming import cited_editions
from evidence.assessments.page import Page, Verdict
from evidence.models import Contributor
from occupations.catalogue.entry_pages import save_codes
from occupations.models import JobTitle, Occupation, OccupationCode, Task
from occupations.models.task import cover_statements


def write_page(
    occupation: Occupation | None,
    live: Page,
    page: Page,
    *,
    writers: list[Contributor],
    approved_by: Contributor | None,
    confirms_answer: bool,
) -> Occupation:
    """Writes only what differs, so that what the draft leaves alone keeps its author and its date."""
    credit: dict[str, Any] = {"by": writers[0], "writers": writers if writers[1:] else [], "approved_by": approved_by}
    occupation = occupation or Occupation()
    _save_if_changed(occupation, slug=page.slug, title=page.title, summary=page.summary, group=page.group)
    if page.job_titles != live.job_titles:
        if live.job_titles:
            occupation.job_titles.all().delete()
        JobTitle.objects.bulk_create(JobTitle(occupation=occupation, title=title) for title in page.job_titles)
    if (page.onet_code, page.onet_fit) != (live.onet_code, live.onet_fit):
        if live.onet_code:
            occupation.codes.onet().filter(code__in=[live.onet_code, page.onet_code]).delete()
        code = OccupationCode(occupation=occupation, code=page.onet_code, fit=page.onet_fit)
        save_codes([code] if page.onet_code else [])

    stored = {task.slug: task for task in occupation.tasks.all()} if live.tasks else {}
    covering = {}
    keeps_order = stored and [task.slug for task in page.tasks[: len(stored)]] == list(stored)
    for order, wanted in enumerate(page.tasks, 1):
        task = stored.get(wanted.slug) or Task(occupation=occupation, slug=wanted.slug)
        place = task.order if keeps_order else order
        _save_if_changed(task, title=wanted.title, description=wanted.description, retired=wanted.retired, order=place)
        was = live.task(wanted.slug)
        if wanted.statements != was.statements:
            covering[task] = wanted.statements
        if wanted.judgement != was.judgement:
            _judge(task, wanted.judgement, credit)
    if covering:
        cover_statements(covering)

    # Last, or the judgements above would make it give way.
    if page.whole_answer != live.whole_answer:
        write_answer(
            occupation=occupation,
            text=page.answer,
            to_check=page.check,
            draws_on=drawn_records(page.draws_on),
            **credit,
        )
    elif confirms_answer and (answer := occupation.answers.given_way().first()):
        confirm_answer(answer=answer, by=approved_by or writers[0])
    return occupation


def _judge(task: Task, verdict: Verdict, credit: dict[str, Any]) -> None:
    judge(
        task=task,
        direction=verdict.direction,
        reason=verdict.reason,
        limits=verdict.limits,
        would_change=verdict.would_change,
        withdrawal_reason=verdict.withdrawal_reason,
        editions=cited_editions(verdict.cites).values(),
        draws_on=drawn_records(verdict.draws_on),
        **credit,
    )


def _save_if_changed(row: Occupation | Task, **values: Any) -> None:
    if row.pk is None or any(getattr(row, name) != value for name, value in values.items()):
        for name, value in values.items():
            setattr(row, name, value)
        row.save()
