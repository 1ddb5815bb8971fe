"""Two editors have one form open."""

import pytest

from evidence import acts
from evidence.models import Edition
from tests import factories as make
from tests.clashes import keep
from tests.evidence.admin.pages import form_url
from tests.forms import Form, words

pytestmark = pytest.mark.django_db
REFUSED = "Somebody else saved this"


@pytest.fixture
def record():
    return make.draft("Sorting by machine", tasks=[make.task("Sorting")], means="It scored 16.9.\n\nThat is low.")


@pytest.fixture
def ann(record):
    return Form(make.signed_in(make.user()), form_url(record))


@pytest.fixture
def bob(record):
    return Form(make.signed_in(make.user()), form_url(record))


@pytest.mark.parametrize("button", ["_save", "_continue", "_preview", "_submit"])
def test_the_second_is_refused_sees_what_changed_and_keeps_their_text(record, ann, bob, button):
    ann.fill(means="It scored 19.6.\r\n\r\nThat is low.").press()

    page = bob.fill(applies="Bob’s text.").press(button)

    assert REFUSED in words(page)
    assert (words(page, "del"), words(page, "ins")) == ("16.9.", "19.6.")
    assert Form(bob.client, page)["applies"] == "Bob’s text."
    record.refresh_from_db()
    assert record.applies != "Bob’s text."
    assert not Edition.objects.exists()


def test_pressing_again_keeps_both_editors_work(record, ann, bob):
    ann.fill(means="Ann’s meaning.", headline="Ann’s headline").press()
    page = bob.fill(applies="Bob’s text.", headline="Bob’s headline").press()

    keep(Form(bob.client, page), "mine").press()

    record.refresh_from_db()
    assert (record.means, record.applies, record.headline) == ("Ann’s meaning.", "Bob’s text.", "Bob’s headline")


def test_a_change_to_a_task_link_alone_makes_the_form_stale(record, ann, bob):
    hers, his = make.task("Packing"), make.task("Loading")
    ann.add_row("bearings", task=hers.pk, effect="mixed").press()

    page = bob.add_row("bearings", task=his.pk, effect="against").press("_submit")

    assert REFUSED in words(page)
    assert "Packing" in words(page, "ins")
    Form(bob.client, page).press()
    assert [bearing.task.title for bearing in record.bearings.all()] == ["Sorting", "Packing", "Loading"]


@pytest.mark.parametrize(("effect", "left"), [("automation", []), ("mixed", ["mixed"])])
def test_a_removed_row_comes_back_only_if_the_second_editor_changed_it(record, ann, bob, effect, left):
    ann.fill(**{"bearings-0-DELETE": "on"}).press()
    page = bob.fill(**{"bearings-0-effect": effect}).press()
    assert REFUSED in words(page)

    form = Form(bob.client, page)
    assert "changed successfully" in words((keep(form, "mine") if left else form).press())
    assert list(record.bearings.values_list("effect", flat=True)) == left


def test_an_unchanged_save_makes_nobody_stale(ann, bob):
    ann.press()
    assert "changed successfully" in words(bob.fill(region="Wales").press())


def test_a_first_publication_makes_nobody_stale(record, bob):
    acts.publish(edition=acts.submit(record=record, by=make.author()), by=make.author())
    assert "changed successfully" in words(bob.fill(region="Wales").press())


def test_a_field_that_the_form_did_not_yet_have_keeps_the_other_editors_text(record, ann, bob):
    acts.publish(edition=acts.submit(record=record, by=make.author()), by=make.author())
    Form(ann.client, form_url(record)).fill(next_kind="typo", next_note="Ann’s note.").press()

    Form(bob.client, bob.fill(region="Wales").press()).press()

    record.refresh_from_db()
    assert (record.region, record.next_kind, record.next_note) == ("Wales", "typo", "Ann’s note.")


@pytest.mark.parametrize("page", ["change", "group"])
def test_a_form_sent_twice_adds_its_task_once(editor_client, page):
    job = make.task("Sorting").occupation
    form = Form(editor_client, f"/admin/occupations/occupation/{job.pk}/{page}/")
    form.fill(**{"tasks-1-title": "Packing", "tasks-1-description": "Filling boxes."}).press()

    assert "had already been sent" in words(form.press())
    assert [task.title for task in job.tasks.all()] == ["Sorting", "Packing"]


def test_a_form_that_came_back_with_errors_can_still_go_stale(ann, bob):
    page = bob.fill(event_date="soon").press()
    ann.fill(region="Wales").press()
    assert REFUSED in words(Form(bob.client, page).fill(event_date="2024").press())


def test_wording_forms_are_guarded_too(editor_client):
    stage = make.stage("deployment")
    first, second = (Form(editor_client, f"/admin/evidence/stage/{stage.pk}/change/") for _ in range(2))
    first.fill(can_move=[]).press()

    Form(editor_client, second.fill(definition="New words.").press()).press()

    stage.refresh_from_db()
    assert (stage.can_move, stage.definition) == (False, "New words.")


@pytest.mark.parametrize("damaged", ["", "{", "[1, 2]", '[{"a": 1}, {}]', "[" * 100_000])
def test_a_damaged_form_is_a_bad_request(ann, damaged):
    assert ann.fill(_opened_with=damaged).press().status_code == 400
