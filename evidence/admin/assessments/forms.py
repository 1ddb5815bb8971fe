"""The screen's fields. They only carry text to and from a `Page`: the acts hold the limits and the rules."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from django import forms
from django.core.exceptions import BadRequest, ValidationError
from django.http import QueryDict

from common.admin.strict import is_id
from common.prose import tidy
from common.slugs import slug_from
from evidence.admin.draws_on import DrawsOnField
from evidence.assessments.naming import with_task_slugs
from evidence.assessments.page import Page, PageTask
from evidence.assessments.serializers import Content
from evidence.models import Direction
from occupations.models import Fit, Group
from occupations.models.task import MOST_TASKS

WORDING = ("title", "description")
VERDICT = ("direction", "reason", "limits", "would_change", "withdrawal_reason")


def _line(label: str, hint: str = "") -> forms.CharField:
    return forms.CharField(label=label, required=False, widget=forms.TextInput({"placeholder": hint}))


def _prose(label: str, hint: str = "", rows: int = 2) -> forms.CharField:
    return forms.CharField(label=label, required=False, widget=forms.Textarea({"placeholder": hint, "rows": rows}))


class OccupationForm(forms.Form):
    title = _line("Title", "As people say it, in the singular")
    summary = _prose("Summary", "One or two sentences on what the job is")
    answer = _prose("Answer", "Two plain sentences on what is happening to the job", rows=3)
    check = _prose("Check", "One thing that a reader can check in their own work")
    draws_on = DrawsOnField("Every record of this occupation")
    holds = forms.BooleanField(label="The answer still holds, as the judgements below now stand", required=False)
    slug = _line("Address", "Made from the title if left empty")
    group = forms.ChoiceField(choices=[("", "None"), *Group.choices], required=False)
    onet_code = _line("O*NET code", "15-1252.00")
    onet_fit = forms.ChoiceField(label="Fit", choices=Fit.choices, required=False)
    job_titles = _prose("Job titles, one on each line", rows=4)

    @classmethod
    def showing(cls, page: Page, *, holds: bool) -> "OccupationForm":
        return cls(asdict(page) | {"job_titles": "\n".join(page.job_titles), "holds": holds}, label_suffix="")


class TaskForm(forms.Form):
    slug = forms.CharField(required=False, widget=forms.HiddenInput)
    title = _line("Title", "Short and plain")
    description = _prose("What the work is", "One sentence", rows=1)
    direction = forms.ChoiceField(choices=Direction.choices, required=False, widget=forms.RadioSelect)
    reason = _prose("Reason", "Why, in words that somebody who does this task can follow", rows=3)
    limits = _prose("Limits", "What this does not establish (optional)")
    would_change = _prose("What would change it", "The evidence that would make you judge otherwise")
    draws_on = DrawsOnField()
    withdrawal_reason = _prose("Why evidence is set aside", "Needed only to stop citing evidence that still stands")
    retired = forms.BooleanField(required=False)
    # The template draws these two, as the task's evidence and as its column of the grid.
    cites = forms.Field(required=False, widget=forms.CheckboxSelectMultiple)
    statements = forms.Field(required=False, widget=forms.CheckboxSelectMultiple)

    @classmethod
    def showing(cls, task: PageTask, *, number: int, is_live: bool) -> "TaskForm":
        values = asdict(task) | asdict(task.judgement)
        # A new task's address follows its title, unless somebody chose another.
        if not is_live and task.slug.startswith(slug_from(task.title) or "untitled"):
            values["slug"] = ""
        prefix = f"task{number}"
        return cls({f"{prefix}-{name}": value for name, value in values.items()}, prefix=prefix, label_suffix="")


def posted_page(posted: QueryDict, live: Page) -> Page:
    """What the screen held, valid or not. Its rows come in the order in which they stood."""
    prefixes = list(dict.fromkeys(posted.getlist("rows")))
    if len(prefixes) > 2 * MOST_TASKS + len(live.tasks):
        raise BadRequest("The screen has no such number of tasks.")
    values = _text(OccupationForm(posted), OccupationForm.base_fields.keys() - {"holds", "draws_on"})
    values["draws_on"] = OccupationForm(posted)["draws_on"].data
    values["slug"] = values["slug"] or slug_from(values["title"])
    values["onet_fit"] = values["onet_fit"] or Fit.EXACT.value
    values["job_titles"] = list(dict.fromkeys(filter(None, map(str.strip, values["job_titles"].splitlines()))))
    tasks = [_posted_task(TaskForm(posted, prefix=prefix)) for prefix in prefixes]
    kept = [task for task in tasks if live.has_task(task["slug"]) or not (task["retired"] or _is_empty(task))]
    try:
        return Page().with_changes(values | {"tasks": with_task_slugs(kept, live)})
    except ValidationError:
        raise BadRequest("The screen shows each task once.") from None


def _posted_task(form: TaskForm) -> Content:
    return {
        **_text(form, ("slug", *WORDING)),
        "retired": form["retired"].data,
        "statements": [int(number) for number in form["statements"].data if is_id(number)],
        "judgement": {**_text(form, VERDICT), "cites": form["cites"].data, "draws_on": form["draws_on"].data},
    }


def _is_empty(task: Content) -> bool:
    return not any((*(task[name] for name in (*WORDING, "statements")), *task["judgement"].values()))


def _text(form: forms.Form, names: Iterable[str]) -> dict[str, Any]:
    return {name: tidy(form[name].data or "") for name in names}
