"""An action on a list does only what the list showed."""

import pytest

from evidence import acts
from evidence.models import Edition, Record, Token
from tests import factories as make
from tests.evidence.admin.pages import RECORDS
from tests.forms import Form, words

pytestmark = pytest.mark.django_db


def select(client, action, *rows, page=RECORDS, **more):
    return Form(client, page).fill(action=action, _selected_action=[row.pk for row in rows], **more)


def press(form):
    return form.press("index", "0")


def test_an_amended_submission_is_not_published_under_its_new_headline(editor_client):
    record = make.edit(make.submitted("Old").record, headline="New")

    assert "“New” was not published. It has been edited" in words(press(select(editor_client, "publish", record)))
    assert not Edition.objects.live().exists()

    press(select(editor_client, "submit", record))
    press(select(editor_client, "publish", record))
    assert Edition.objects.live().get().headline == "New"


def test_an_amended_public_note_is_not_left_behind(editor_client):
    record = make.edit(make.published().record, means="Mended.")
    acts.submit(record=record, by=make.author(), kind="typo", note="A typo.")
    make.edit(record, next_kind="correction", next_note="It was wrong.")

    assert "It has been edited" in words(press(select(editor_client, "publish", record)), ".error")


@pytest.mark.parametrize("resubmits", [False, True])
@pytest.mark.parametrize("action", ["publish", "submit"])
def test_what_was_amended_after_the_list_was_drawn_is_left_alone(editor_client, action, resubmits):
    record, other = make.submitted("Seen").record, make.submitted("Untouched").record
    form = select(editor_client, action, record, other)
    make.edit(record, headline="Unseen")
    if resubmits:
        acts.submit(record=record, by=make.author())
    before = list(record.editions.values())

    page = press(form)

    assert "“Unseen” was not" in words(page, ".error")
    assert "1 record" in words(page, ".success")
    assert list(record.editions.values()) == before


@pytest.mark.parametrize("on_the_list", [True, False])
def test_a_draft_is_not_deleted_with_words_that_were_not_seen(editor_client, on_the_list):
    record = make.draft("Stub")
    form = select(editor_client, "delete_selected", record)
    confirming = None if on_the_list else Form(editor_client, press(form))
    make.edit(record, means="An hour’s work.")

    assert "“Stub” has just changed" in words(press(form) if on_the_list else confirming.press("post"), ".error")
    Form(editor_client, press(select(editor_client, "delete_selected", record))).press("post")
    assert not Record.objects.exists()


def test_nor_is_it_deleted_from_its_own_page(editor_client):
    record = make.draft("Stub")
    confirming = Form(editor_client, f"{RECORDS}{record.pk}/delete/")
    make.edit(record, means="An hour’s work.")

    again = confirming.press()
    assert "Nothing was deleted" in words(again, ".error")
    Form(editor_client, again).press()
    assert not Record.objects.exists()


def test_a_list_that_does_not_say_what_it_showed_does_nothing(editor_client):
    assert "Nothing was done" in words(press(select(editor_client, "submit", make.draft(), listed="")), ".error")
    assert not Edition.objects.exists()


def test_select_all_reaches_the_other_pages(editor_client, monkeypatch):
    monkeypatch.setattr("evidence.admin.records.model_admin.RecordAdmin.list_per_page", 1)
    records = [make.draft() for _ in range(3)]
    press(select(editor_client, "submit", records[0], select_across=1))
    assert Edition.objects.pending().count() == 3


def test_select_all_does_not_reach_what_joined_the_list_since():
    def issue(label):
        acts.issue_token(token=(token := Token(contributor=make.author(), label=label)), by=make.author())
        return token

    manager = make.signed_in(make.user("Managing editor"))
    form = select(manager, "revoke", issue("Old"), page="/admin/evidence/token/", select_across=1)
    issue("Its replacement")

    assert "“Its replacement” joined the list after you opened it" in words(press(form), ".error")
    assert Token.objects.working().count() == 2
