"""A form that is sent again, as it was or edited further, and with no script to help."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client

from accounts.models import User
from common.models import SentForm
from evidence.models import Change, EmptySearch, Record, Source, Token
from occupations.models import Occupation
from tests import factories as make
from tests.evidence.admin.pages import RECORDS, form_url
from tests.forms import Form, soup, words

pytestmark = pytest.mark.django_db


def test_a_repeat_says_what_the_first_said_and_leads_where_it_led(editor_client):
    first, second = make.source(), make.source()
    form = Form(editor_client, f"/admin/evidence/source/{first.pk}/merge/{second.pk}/").fill(keep="first")
    once, again = form.press(), form.press()
    assert again.redirect_chain == once.redirect_chain
    assert words(again, ".messagelist").startswith("Merged. That form had already been sent")


def test_a_message_that_the_browser_already_holds_is_not_doubled(editor_client):
    form = Form(editor_client, f"{RECORDS}{make.published().record_id}/notice/").fill(note="In doubt.")
    editor_client.post(form.url, {**form.data, "_save": "1"})
    assert words(form.press(), ".messagelist").count("The notice is up.") == 1


def test_the_same_words_on_a_fresh_form_are_a_new_act(editor_client):
    url = f"{RECORDS}{make.published().record_id}/notice/"
    for _ in range(2):
        Form(editor_client, url).fill(note="In doubt.").press()
    assert Change.objects.count() == 2


def test_two_clicks_that_arrive_together_act_once(transactional_db, editor):
    form = Form(make.signed_in(editor.user), "/admin/occupations/occupation/add/").fill(title="Packer")
    clients = [Client(), Client()]
    for client in clients:
        client.cookies.update(form.client.cookies)

    def click(client):
        try:
            return client.post(form.url, form.data).url
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        assert len(set(pool.map(click, clients))) == 1
    assert Occupation.objects.count() == 1


def test_no_secret_is_remembered_or_shown_twice(editor_client):
    form = Form(editor_client, "/admin/evidence/token/add/").fill(label="A script", contributor=make.author().pk)
    secret = words(form.press(), "#secret")
    password = "a long pass\u202eword of mine"
    Form(editor_client, "/admin/accounts/user/add/").fill(username="x", password1=password, password2=password).press()

    for _ in range(2):
        again = words(form.press())
        assert "You already added “A script”" in again
        assert secret not in again
    assert Token.objects.count() == 1
    account, kept = User.objects.get(username="x"), str(list(SentForm.objects.values()))
    assert account.check_password(password)
    assert (secret in kept, "of mine" in kept) == (False, False)


def test_an_add_form_that_is_edited_further_changes_what_it_added(editor_client):
    first, second, source = make.task(), make.task(), make.source()
    form = Form(editor_client, f"{RECORDS}add/").fill(headline="Robots", **{"bearings-0-task": first.pk})
    form.fill(**{"bearings-0-effect": "mixed", "citations-0-source": source.pk, "citations-0-tier": "primary"})
    form.press("_preview")

    form.fill(region="Wales", **{"bearings-0-effect": "against"}).add_row("bearings", task=second.pk, effect="mixed")
    assert "changed successfully" in words(form.press())

    record = Record.objects.get()
    assert (record.slug, record.region, record.citations.get().source) == ("robots", "Wales", source)
    assert list(record.bearings.values_list("task", "effect")) == [(first.pk, "against"), (second.pk, "mixed")]


def test_a_form_that_is_edited_further_still_meets_another_editors_save(editor_client):
    form = Form(editor_client, f"{RECORDS}add/").fill(headline="Robots")
    form.press("_preview")
    Form(make.signed_in(make.user()), form_url(Record.objects.get())).fill(means="Theirs.").press()

    page = form.fill(region="Wales").press()

    assert "Somebody else saved this" in words(page)
    Form(editor_client, page).press()
    assert list(Record.objects.values_list("means", "region")) == [("Theirs.", "Wales")]


def test_what_cannot_be_changed_is_not_added_twice_unasked(editor_client):
    form = Form(editor_client, f"/admin/evidence/emptysearch/add/?task={make.task().pk}")
    form.fill(searched_on="2024-01-01", note="Nothing.").press()
    page = form.fill(note="Nothing at all.").press()
    assert "You already added" in words(page, ".errorlist")
    assert (Form(editor_client, page)["note"], EmptySearch.objects.count()) == ("Nothing at all.", 1)


def test_a_repeat_in_a_popup_closes_it_again(editor_client):
    form = Form(editor_client, "/admin/evidence/source/add/?_popup=1", "#source_form").fill(title="A report")
    assert form.press().content == form.press().content
    assert Source.objects.count() == 1


def test_drawing_a_form_again_saves_nothing(editor_client):
    record = make.draft()
    page = Form(editor_client, form_url(record)).fill(region="Wales").press("_resume")
    assert (Form(editor_client, page)["region"], Record.objects.get().region) == ("Wales", "")
    assert not words(page, ".errornote")


def test_the_text_of_a_draft_that_was_deleted_meanwhile_is_kept(editor_client):
    record = make.draft(tasks=[make.task()])
    form = Form(editor_client, form_url(record)).fill(means="An hour’s work.")
    Form(editor_client, f"{RECORDS}{record.pk}/delete/").press()

    page = form.press()

    assert "Somebody deleted this" in words(page)
    Form(editor_client, page).press()
    anew = Record.objects.get()
    assert (anew.means, anew.citations.count(), anew.bearings.count()) == ("An hour’s work.", 1, 1)


def test_no_box_cuts_what_is_pasted_and_no_form_takes_controls(editor_client, client):
    report = client.get(f"{make.published().get_absolute_url()}report/")
    form = Form(editor_client, "/admin/occupations/occupation/add/")
    for page in (report, form.response, editor_client.get(f"{RECORDS}add/")):
        assert not soup(page).select("[maxlength]")

    form.fill(title="Pack\u202eer\x07").press()
    assert Occupation.objects.filter(title="Packer").exists()
