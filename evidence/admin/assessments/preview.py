"""The draft as readers would see it: the real page, drawn inside a transaction that is then undone."""

from dataclasses import replace

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse

from common.db.locking import register_lock
from evidence.acts.occupation_pages import write_page
from evidence.admin.base import signer
from evidence.admin.public_pages import public_page
from evidence.assessments.page import Page
from evidence.assessments.plan import Plan
from evidence.assessments.serializers import clean_content
from evidence.models import Contributor

UNNAMED = {"title": "Untitled occupation", "slug": "untitled-occupation-in-preview"}


@register_lock()
def preview(request: HttpRequest, plan: Plan, writers: list[Contributor], *, amended: bool) -> HttpResponse:
    try:
        clean_content(plan.content)
    except ValidationError as refusal:
        return HttpResponse(" ".join(refusal.messages), "text/plain; charset=utf-8", status=422)
    editor = signer(request)
    occupation = write_page(
        plan.occupation,
        plan.live,
        _finished_part(plan),
        writers=list(dict.fromkeys([*writers, editor] if amended or not writers else writers)),
        approved_by=editor,
        confirms_answer=plan.names_answer,
    )
    response = public_page(request, occupation.get_absolute_url())
    transaction.set_rollback(True)
    return response


def _finished_part(plan: Plan) -> Page:
    """Leaves out whatever could not be published yet, so that there is always a page to show."""
    live, page, problems = plan.live, plan.page, plan.problems()
    unfinished = {problem.task for problem in problems}
    tasks = []
    for task in page.tasks:
        was = live.task(task.slug)
        shown = replace(task, title=task.title or was.title, judgement=was.judgement)
        tasks.append(shown if task.slug in unfinished else task)
    page = replace(page, tasks=[task for task in tasks if task.title])
    faulty = {problem.field for problem in problems if not problem.task}
    if faulty & {"title", "slug"}:
        page = replace(page, title=page.title or live.title or UNNAMED["title"], slug=live.slug or UNNAMED["slug"])
    if "onet_code" in faulty:
        page = replace(page, onet_code=live.onet_code, onet_fit=live.onet_fit)
    return page if page.current_tasks else replace(page, answer="", check="")
