"""A form is sent after its sign-in has ended."""

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from evidence.admin.assessments.addresses import draft_url
from evidence.models import Edition, Judgement, Note, Record
from tests import factories as make
from tests.evidence.admin.pages import RECORDS, form_url, judge_url, review_url
from tests.evidence.assessments.drafts import proposed
from tests.forms import Form, words

pytestmark = pytest.mark.django_db
TEXT = "Zebras & <b>“quotes”</b>."
BACK = "You had been signed out, so nothing was saved or done"


def sign_in(browser, account, page="/admin/login/?next=/admin/", password=make.PASSWORD):
    return Form(browser, page).fill(username=account.username, password=password).press()


@pytest.fixture
def ann():
    return make.user()


@pytest.fixture
def browser(ann):
    browser = Client(enforce_csrf_checks=True)
    sign_in(browser, ann)
    return browser


def record():
    return form_url(make.draft()), "means", ["_save"], Record.objects.filter(means=TEXT).exists


def new_record():
    return f"{RECORDS}add/", "headline", ["_save"], Record.objects.exists


def note():
    return "/admin/evidence/note/add/", "question", ["_save"], Note.objects.exists


def assessment():
    draft = proposed()
    return draft_url(draft), "summary", ["decision", "save"], draft.revisions.filter(content__summary=TEXT).exists


def review():
    return (
        review_url(make.submitted()),
        "note",
        ["decision", "decline"],
        Edition.objects.filter(state="declined").exists,
    )


def retraction():
    address = f"{RECORDS}{make.published().record_id}/retract/"
    return address, "note", [], Edition.objects.filter(state="retracted").exists


@pytest.mark.parametrize("case", [record, new_record, note, assessment, review, retraction])
def test_the_text_comes_back_after_signing_in_and_nothing_acts_until_it_is_sent_again(browser, ann, case):
    address, name, button, is_done = case()
    form = Form(browser, address).fill(**{name: TEXT})
    Session.objects.all().delete()

    asked = form.press(*button)
    assert "You have been signed out" in words(asked)
    assert not Session.objects.exists()
    again = Form(browser, sign_in(browser, ann, asked))

    assert BACK in words(again.response, ".messagelist")
    assert (again[name], is_done()) == (TEXT, False)
    assert make.PASSWORD not in again.response.text
    again.press(*button)
    assert is_done()


@pytest.fixture
def form(browser):
    """Filled in, and then its session ran out."""
    form = Form(browser, form_url(make.draft())).fill(means=TEXT)
    Session.objects.all().delete()
    return form


def test_it_outlasts_lost_cookies_a_wrong_password_and_another_editors_save(browser, ann, form):
    browser.cookies.clear()
    asked = sign_in(browser, ann, form.press(), password="wrong")
    Form(make.signed_in(make.user()), form.url).fill(region="Wales").press()

    Form(browser, sign_in(browser, ann, asked)).press()

    assert Record.objects.values_list("means", "region").get() == (TEXT, "Wales")


@pytest.mark.parametrize("asked_first", [False, True])
def test_it_comes_back_after_signing_in_from_another_tab(browser, ann, form, asked_first):
    asked = asked_first and form.press()
    sign_in(browser, ann)

    page = sign_in(browser, ann, asked) if asked else form.press()

    assert (BACK in words(page), Form(browser, page)["means"]) == (True, TEXT)
    assert Record.objects.get().means != TEXT


@pytest.mark.parametrize("in_another_tab", [False, True])
def test_another_account_gets_none_of_it(browser, form, in_another_tab):
    if in_another_tab:
        sign_in(browser, make.user())
    page = form.press() if in_another_tab else sign_in(browser, make.user(), form.press())

    assert "filled in by another account" in words(page)
    assert "Zebras" not in page.text + Record.objects.get().means


@pytest.mark.parametrize("is_signed_in", [False, True])
@pytest.mark.parametrize("fault", ["origin", "mark"])
def test_a_form_from_elsewhere_is_refused_as_ever(browser, ann, form, fault, is_signed_in):
    if is_signed_in:
        sign_in(browser, ann)
    data = form.data | {"csrfmiddlewaretoken": ""} | ({"_drawn_for": f"{ann.pk}:a:b"} if fault == "mark" else {})

    page = browser.post(form.url, data, headers={"Origin": "https://example.org"} if fault == "origin" else {})

    assert (page.status_code, "Zebras" in page.text, "_unsent" in page.text) == (403, False, False)
    assert Record.objects.get().means != TEXT


def test_a_judgement_comes_back_whole(browser, ann):
    typed = {"direction": "automating", "reason": TEXT, "would_change": "A study."}
    form = Form(browser, judge_url(make.task())).fill(**typed)
    Session.objects.all().delete()
    again = Form(browser, sign_in(browser, ann, form.press()))
    assert ({name: again[name] for name in typed}, Judgement.objects.count()) == (typed, 0)


def test_a_typed_password_is_not_carried(browser, ann):
    form = Form(browser, "/admin/accounts/user/add/").fill(username="kim", password1="open sesame", password2="x")
    Session.objects.all().delete()
    page = sign_in(browser, ann, form.press())
    assert Form(browser, page)["username"] == "kim"
    assert "password1" not in page.wsgi_request.POST
