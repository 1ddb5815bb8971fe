"""Writing an occupation's page as a draft would have it, on behalf of `publish_assessment`."""

from itertools import count
from typing import Any

from simple_history.utils import bulk_create_with_history

from evidence.acts.answering import confirm_answer, write_answer
from evidence.acts.judging import NewJudgement, add_judgements
from evidence.assessments.draws_on import drawn_records
from evidence.assessments.naming import cited_editions
from evidence.assessments.page import Page, Verdict
from evidence.models import Contributor, Judgement
from occupations.catalogue.entry_pages import save_codes
from occupations.models import JobTitle, Occupation, OccupationCode, Task
from occupations.models.task import add_statements, cover_statements
from occupations.signals import tasks_added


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
    author, co_writers = writers[0], writers if writers[1:] else []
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

    tasks = _write_tasks(occupation, live, page)
    changes = [(tasks[wanted.slug], live.task(wanted.slug), wanted) for wanted in page.tasks]
    if covering := {task: wanted.statements for task, was, wanted in changes if wanted.statements != was.statements}:
        (cover_statements if live.tasks else add_statements)(covering)
    if verdicts := {task: wanted.judgement for task, was, wanted in changes if wanted.judgement != was.judgement}:
        add_judgements([_judgement(*each, author, approved_by) for each in verdicts.items()], writers=co_writers)

    # Last, or the judgements above would make it give way.
    if page.whole_answer != live.whole_answer:
        write_answer(
            occupation=occupation,
            text=page.answer,
            to_check=page.check,
            draws_on=drawn_records(page.draws_on),
            by=author,
            writers=co_writers,
            approved_by=approved_by,
        )
    elif confirms_answer and (answer := occupation.answers.to_confirm().first()):
        confirm_answer(answer=answer, by=approved_by or author)
    return occupation


def _write_tasks(occupation: Occupation, live: Page, page: Page) -> dict[str, Task]:
    """Returns them all, by slug."""
    stored = {task.slug: task for task in occupation.tasks.all()} if live.tasks else {}
    keeps_order = [task.slug for task in page.tasks[: len(stored)]] == list(stored)
    after_the_last = count(max((task.order for task in stored.values()), default=0) + 1)
    new = []
    for order, wanted in enumerate(page.tasks, 1):
        words = {"title": wanted.title, "description": wanted.description, "retired": wanted.retired}
        if task := stored.get(wanted.slug):
            _save_if_changed(task, **words, order=task.order if keeps_order else order)
        else:
            place = next(after_the_last) if keeps_order else order
            new.append(Task(occupation=occupation, slug=wanted.slug, **words, order=place))
    if new:
        bulk_create_with_history(new, Task)
        tasks_added.send(Task, tasks=new)
    return stored | {task.slug: task for task in new}


def _judgement(task: Task, verdict: Verdict, author: Contributor, approved_by: Contributor | None) -> NewJudgement:
    judgement = Judgement(
        task=task,
        direction=verdict.direction,
        reason=verdict.reason,
        limits=verdict.limits,
        would_change=verdict.would_change,
        withdrawal_reason=verdict.withdrawal_reason,
        author=author,
        approved_by=approved_by,
    )
    cited = dict.fromkeys(cited_editions(verdict.cites).values())
    return NewJudgement(judgement, list(cited), drawn_records(verdict.draws_on))


def _save_if_changed(row: Occupation | Task, **values: Any) -> None:
    if row.pk is None or any(getattr(row, name) != value for name, value in values.items()):
        for name, value in values.items():
            setattr(row, name, value)
        row.save()
