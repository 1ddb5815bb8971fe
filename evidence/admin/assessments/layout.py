"""What the screen draws: a card for each task, and the grid of statements."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

from django import forms
from django.db.models import Exists, OuterRef, Q

from evidence.admin.assessments.forms import OccupationForm, TaskForm
from evidence.admin.draws_on import OFFERED, offer
from evidence.assessments.checks import USUAL_TASK_COUNTS, statements_under
from evidence.assessments.differences import differences
from evidence.assessments.page import PageTask
from evidence.assessments.plan import Plan
from evidence.models import PROSE_SECTIONS, AnswerFlag, Edition, EditionBearing, Judgement
from occupations.models import Occupation, Statement

RECORDS_LISTED = 10
SPARE_CARDS = 3


class Evidence(NamedTuple):
    slug: str
    is_cited: bool
    # None for a cited record that is not live, or does not bear on the task.
    bearing: EditionBearing | None


@dataclass(frozen=True)
class Card:
    form: TaskForm
    task: PageTask
    # None for a task that is not published.
    was: PageTask | None
    evidence: list[Evidence]
    statements: list[Statement]
    # Ids that the catalogue does not hold, which the grid cannot show.
    awaited: list[int]
    is_spare: bool

    @property
    def state(self) -> str:
        if self.was is None:
            return "New" if self.task.slug else ""
        return "Retired" if self.task.retired else "Changed" if self.task != self.was else "Unchanged"

    @property
    def is_open(self) -> bool:
        return bool(self.form.errors) or not (self.is_spare or self.task == self.was)


class Row(NamedTuple):
    statement: Statement
    boxes: list[tuple[Card, bool]]
    is_covered: bool


def layout(plan: Plan, *, holds: bool, errors: dict[str, list[str]]) -> dict[str, Any]:
    """`errors` are keyed by paths into `plan.content`."""
    page = plan.page
    covered = {number for task in page.tasks for number in task.statements}
    under = statements_under(plan.occupation, page).values("pk")
    statements = list(Statement.objects.filter(Q(pk__in=under) | Q(pk__in=covered)))
    form, cards = OccupationForm.showing(page, holds=holds), _cards(plan, statements)
    if plan.occupation:
        offer(form, plan.occupation.editions.live().only("slug", "headline").order_by("-event_date", "-pk")[:OFFERED])
    unplaced = [message for path, messages in errors.items() for message in _place(path, messages, form, cards)]
    columns = [card for card in cards if not card.task.retired]
    boxes = ((each, [(card, each.pk in card.task.statements) for card in columns]) for each in statements)
    grid = [Row(statement, row, any(ticked for _, ticked in row)) for statement, row in boxes]
    return {
        "form": form,
        "cards": cards,
        "columns": columns,
        "grid": grid,
        "uncovered": [row.statement for row in grid if not row.is_covered],
        "refusals": unplaced,
        "has_errors": bool(errors),
        "differences": list(differences(plan.live, page)),
        "warnings": plan.warnings() if page.current_tasks else [],
        **_on_file(plan.occupation),
    }


def _cards(plan: Plan, statements: list[Statement]) -> list[Card]:
    page, live, bearings = plan.page, plan.live, _bearings(plan.occupation)
    invited = 0 if page.tasks else USUAL_TASK_COUNTS.start
    tasks = [*page.tasks, *[PageTask("")] * (invited + SPARE_CARDS)]
    known = {statement.pk for statement in statements}
    cards = [
        Card(
            form=TaskForm.showing(task, number=number, is_live=live.has_task(task.slug)),
            task=task,
            was=live.task(task.slug) if live.has_task(task.slug) else None,
            evidence=_evidence(task, live.task(task.slug), bearings[task.slug]),
            statements=[statement for statement in statements if statement.pk in task.statements],
            awaited=[number for number in task.statements if number not in known],
            is_spare=number > len(page.tasks) + invited,
        )
        for number, task in enumerate(tasks, 1)
    ]
    for card in cards:
        offer(card.form, (bearing.edition for bearing in bearings[card.task.slug]))
    return cards


def _bearings(occupation: Occupation | None) -> dict[str, list[EditionBearing]]:
    """By task, newest first, each with whether its record `stands`."""
    stands = Exists(Edition.objects.standing().filter(pk=OuterRef("edition")))
    live = EditionBearing.objects.filter(task__occupation=occupation, edition__in=Edition.objects.live())
    rows = live.select_related("task", "edition__stage").defer(*(f"edition__{name}" for name in PROSE_SECTIONS))
    by_task: dict[str, list[EditionBearing]] = defaultdict(list)
    for bearing in rows.annotate(stands=stands).order_by("-edition__event_date", "-pk") if occupation else []:
        by_task[bearing.task.slug].append(bearing)
    return by_task


def _evidence(task: PageTask, was: PageTask, bearings: list[EditionBearing]) -> list[Evidence]:
    by_slug = {bearing.edition.slug: bearing for bearing in bearings}
    slugs = dict.fromkeys([*task.judgement.cites, *was.judgement.cites, *list(by_slug)[:RECORDS_LISTED]])
    return [Evidence(slug, slug in task.judgement.cites, by_slug.get(slug)) for slug in slugs]


def _on_file(occupation: Occupation | None) -> dict[str, Any]:
    if occupation is None:
        return {}
    live = occupation.editions.live().select_related("stage").order_by("-event_date", "-pk")
    unpublished = occupation.records.exclude(editions__published_at__isnull=False)
    flagged = Judgement.objects.flagged().filter(task__occupation=occupation)
    return {
        "records": live[:RECORDS_LISTED],
        "record_count": live.count(),
        "unpublished": unpublished.count(),
        "under_review": dict(flagged.values_list("task__slug", "task")),
        "answer_flags": AnswerFlag.objects.filter(answer__in=occupation.answers.current()).select_related("record"),
    }


def _place(path: str, messages: list[str], form: forms.Form, cards: list[Card]) -> list[str]:
    """Puts an error on its field. Returns it if the screen has no such field."""
    steps = path.split(".")
    if steps[0] == "tasks" and steps[1:]:
        form, steps = cards[int(steps[1])].form, [step for step in steps[2:] if step != "judgement"]
    if not steps or steps[0] not in form.fields or form[steps[0]].is_hidden:
        return messages
    for message in messages:
        form.add_error(steps[0], message)
    return []
