"""What stops a draft from being published, and what is merely worth a second look."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.text import get_text_list

from evidence.assessments.draws_on import refusals
from evidence.assessments.naming import cited_editions
from evidence.assessments.page import Page, PageTask
from evidence.assessments.serializers import Content
from evidence.assessments.standing import weigh
from evidence.models import Judgement
from occupations.models import Entry, Occupation, OccupationCode, OccupationSlug, Statement
from occupations.models.task import REPEATED_TITLE, TOO_MANY_TASKS, is_too_many, title_key

USUAL_TASK_COUNTS = range(5, 9)
STATEMENTS_NAMED = 5
NEEDED_TO_JUDGE = {
    "direction": "Choose a direction.",
    "reason": "Give the reason.",
    "would_change": "Say what would change it.",
}


class Problem(NamedTuple):
    field: str
    message: str
    task: str = ""  # Its slug, if the field is a task's.


def refuse(found: Iterable[Problem], content: Content) -> None:
    """Raises any problems under their fields' paths in that draft, as `clean_content` does."""
    positions = {task["slug"]: position for position, task in enumerate(content.get("tasks", []))}
    errors: dict[str, list[str]] = {}
    for field, message, task in found:
        errors.setdefault(f"tasks.{positions[task]}.{field}" if task else field, []).append(message)
    if errors:
        raise ValidationError(errors)


def problems(occupation: Occupation | None, live: Page, page: Page) -> Iterator[Problem]:
    """Why `live` could not become `page`. What the draft leaves as it is raises none."""
    if not page.title:
        yield Problem("title", "Give the title. If you mean an occupation on file, give its slug or its O*NET code.")
    elif not page.slug:
        yield Problem("slug", "Give a slug: none can be made from this title.")
    is_new_address = page.slug != live.slug
    if (
        is_new_address
        and OccupationSlug.objects.filter(slug=page.slug).exclude(occupation=occupation and occupation.pk).exists()
    ):
        yield Problem("slug", f"Another occupation has, or once had, the address “{page.slug}”. Choose another.")
    if page.onet_code and (page.onet_code, page.onet_fit) != (live.onet_code, live.onet_fit):
        yield from _code_problems(occupation, page)
    if not page.current_tasks:
        yield Problem("tasks", "An assessment needs at least one task.")
    if is_too_many(len(page.current_tasks), before=len(live.current_tasks)):
        yield Problem("tasks", TOO_MANY_TASKS.format(len(page.current_tasks)))
    if page.check and not page.answer:
        yield Problem("answer", "Write the answer that the check belongs to, or empty the check.")
    if page.draws_on not in (None, live.draws_on) and not page.answer:
        yield Problem("answer", "Write the answer that draws on these records, or leave them out.")
    yield from (Problem("draws_on", refusal) for refusal in refusals(page.draws_on, already=live.draws_on))
    for task in page.tasks:
        found = [*_wording_problems(live, page, task), *_judgement_problems(occupation, live, task)]
        yield from (Problem(field, message, task.slug) for field, message in found)


def catalogue_problems(occupation: Occupation | None, live: Page, page: Page) -> Iterator[Problem]:
    """Codes and statement ids that the imported catalogue shows to be wrong."""
    is_new_code = page.onet_code not in ("", live.onet_code)
    if is_new_code and Entry.objects.exists() and not Entry.objects.filter(code=page.onet_code).exists():
        yield Problem("onet_code", f"The catalogue has no code {page.onet_code}.")
        return
    allowed = set(statements_under(occupation, page).values_list("pk", flat=True))
    for task in page.tasks if Statement.objects.exists() else []:
        if strays := sorted({*task.statements} - allowed - {*live.task(task.slug).statements}):
            listed = ", ".join(map(str, strays[:10]))
            yield Problem("statements", f"Not among the statements under this occupation’s code: {listed}.", task.slug)


def warnings(occupation: Occupation | None, page: Page) -> list[str]:
    tasks = page.current_tasks
    covered = {number for task in tasks for number in task.statements}
    core = statements_under(occupation, page).filter(kind=Statement.Kind.CORE)
    uncovered = list(core.exclude(pk__in=covered).order_by("pk").values_list("text", flat=True))
    found = [
        len(tasks) not in USUAL_TASK_COUNTS and f"Five to eight tasks describe a job best, and this has {len(tasks)}.",
        *(f"“{task.title}” has no judgement." for task in tasks if not task.judgement),
        not page.answer and "There is no answer, so readers get only the computed summary.",
        page.answer and not page.check and "The answer has no check.",
        uncovered and f"No task covers these core O*NET statements: {_quoted(uncovered)}.",
    ]
    return [warning for warning in found if isinstance(warning, str) and warning]


def _quoted(statements: list[str]) -> str:
    named = [f"“{text.removesuffix('.')}”" for text in statements[:STATEMENTS_NAMED]]
    rest = len(statements) - len(named)
    return get_text_list([*named, f"{rest} more"] if rest else [*named], "and")


def statements_under(occupation: Occupation | None, page: Page) -> QuerySet[Statement]:
    others = occupation.codes.onet().values_list("code", flat=True)[1:] if occupation else []
    return Statement.objects.current().filter(entry__code__in=[page.onet_code, *others])


def _code_problems(occupation: Occupation | None, page: Page) -> Iterator[Problem]:
    rival = OccupationCode(occupation=occupation, code=page.onet_code, fit=page.onet_fit).rival()
    if rival and not rival.is_stand_in:
        advice = f"Draft for that occupation (“{rival.slug}”), or call the fit nearest."
        yield Problem("onet_code", f"“{rival}” is already the exact fit for this code. {advice}")


def _wording_problems(live: Page, page: Page, task: PageTask) -> Iterator[tuple[str, str]]:
    was = live.task(task.slug)
    is_newly_titled = was.retired or title_key(task.title) != title_key(was.title)
    namesakes = [each for each in page.current_tasks if title_key(each.title) == title_key(task.title)]
    if not task.title:
        yield "title", "Give the task a title." if was.title else "A new task needs a title. Is the slug misspelt?"
    elif is_newly_titled and not task.retired and len(namesakes) > 1:
        yield "title", REPEATED_TITLE.format(task.title)
    if not task.description and (was.description or not live.has_task(task.slug)):
        yield "description", "Say in one sentence what the work is."
    if task.retired and not live.has_task(task.slug):
        yield "retired", "Only a published task can be retired. Leave this one out."


def _judgement_problems(occupation: Occupation | None, live: Page, task: PageTask) -> Iterator[tuple[str, str]]:
    verdict, was = task.judgement, live.task(task.slug).judgement
    if verdict == was:
        return
    if task.retired:
        yield "retired", "A retired task cannot be judged. Bring it back, or leave its judgement as it was."
        return
    yield from ((f"judgement.{name}", need) for name, need in NEEDED_TO_JUDGE.items() if not getattr(verdict, name))
    if verdict.withdrawal_reason and not was.cites:
        yield "judgement.withdrawal_reason", "The present judgement cites nothing, so there is nothing to withdraw."
    yield from (("judgement.draws_on", refusal) for refusal in refusals(verdict.draws_on, already=was.draws_on))
    if not (verdict.cites or was.cites):
        return
    editions = cited_editions(verdict.cites)
    stored = occupation.tasks.filter(slug=task.slug).first() if occupation else None
    if unknown := [slug for slug in verdict.cites if slug not in editions]:
        yield from (("judgement.cites", f"There is no live record “{slug}”.") for slug in unknown)
    elif stored is None and editions:
        yield "judgement.cites", "No record bears on a new task yet. Cite nothing now, and cite once one is published."
    elif stored and verdict.direction:
        proposed = Judgement(
            task=stored,
            direction=verdict.direction,
            withdrawal_reason=verdict.withdrawal_reason,
            previous=stored.judgements.current().first(),
        )
        try:
            weigh(proposed, list(editions.values()))
        except ValidationError as refusal:
            field = "judgement.cites" if editions else "judgement.withdrawal_reason"
            yield from ((field, message) for message in refusal.messages)
