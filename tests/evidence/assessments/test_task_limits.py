"""How many tasks an occupation may have, and tasks that nobody has judged."""

import pytest

from evidence.admin.assessments.addresses import start_url
from evidence.models import AssessmentDraft
from occupations.models import Task
from tests import factories as make
from tests.evidence.assessments.drafts import HYGIENIST
from tests.evidence.assessments.test_screen import Screen
from tests.forms import Form, soup, words
from tests.volo.api.test_proposal_loop import Program

pytestmark = pytest.mark.django_db
URL = "/api/v1/proposals/assessments/"
TOO_MANY = "at most 40 current tasks, and this would make 41"


def cook_with(count):
    cook = make.occupation("Cook")
    Task.objects.bulk_create(
        Task(occupation=cook, slug=f"t{n}", title=f"T{n}", description="Work.") for n in range(count)
    )
    return cook


def test_a_proposal_counts_the_tasks_that_are_there_and_not_the_retired(editor_client):
    cook, program, new = cook_with(40), Program(), HYGIENIST["tasks"][0]
    assert TOO_MANY in program("POST", URL, {"slug": "cook", "tasks": [new]}, [400])["tasks"][0]

    program("POST", URL, {"slug": "cook", "tasks": [new, {"slug": "t0", "retired": True}]})
    Screen(editor_client, AssessmentDraft.objects.get()).decide("publish")
    assert (cook.tasks.count(), cook.tasks.current().count()) == (41, 40)


def test_no_form_adds_one_too_many(editor_client):
    cook, task = cook_with(40), {"title": "More", "description": "Work.", "order": 0}
    refused = [
        Screen(editor_client, start_url(cook)).decide("publish", **{f"task41-{name}": task[name] for name in task}),
        Form(editor_client, f"/admin/occupations/occupation/{cook.pk}/change/").add_row("tasks", **task).press(),
        Form(editor_client, "/admin/occupations/task/add/").fill(occupation=cook.pk, **task).press(),
    ]
    assert [TOO_MANY in words(page) for page in refused] == [True] * 3
    assert cook.tasks.count() == 40


def test_an_occupation_that_is_over_the_limit_can_still_be_reworded(editor_client):
    cook = cook_with(41)
    Screen(editor_client, start_url(cook)).decide("publish", summary="Cooks.")
    cook.refresh_from_db()
    assert cook.summary == "Cooks."


def test_a_task_with_no_judgement_is_published_only_knowingly(editor_client):
    typed = {"title": "Cook", "task1-title": "Frying", "task1-description": "In a pan."}
    asked = Screen(editor_client, start_url(None)).decide("publish", **typed)
    assert not Task.objects.exists()
    assert "no judgement on “Frying”" in words(asked, "#unjudged")

    Screen(editor_client, asked).decide("publish", unjudged=soup(asked).select_one("#unjudged input")["value"])
    assert Task.objects.get().title == "Frying"
