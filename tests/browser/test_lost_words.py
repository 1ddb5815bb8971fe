"""What only a browser can show of clashes, signing out and look-ups."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from evidence.admin.assessments.addresses import draft_url
from evidence.models import Record, Source
from tests import factories as make
from tests.browser.signed_in import admin_page, button
from tests.browser.test_nothing_lost_or_doubled import fill, settle
from tests.evidence.admin.pages import RECORDS, form_url
from tests.evidence.assessments.drafts import proposed
from tests.forms import Form

pytestmark = pytest.mark.usefixtures("transactional_db", "vocabulary")


@pytest.fixture
def page(new_context, live_server, editor):
    with admin_page(new_context, live_server, editor.user) as page:
        yield page


def reload(page):
    page.reload(wait_until="commit")
    settle(page)


def sign_in(page, account):
    fill(page, {"username": account.username, "password": make.PASSWORD})
    with page.expect_event("load"):
        button(page, "Log in").click()


def test_a_clash_outlasts_reload_preview_and_save(page):
    address = form_url(make.draft(means="It was tried. It worked."))
    page.goto(address)
    fill(page, {"means": "It was tried. It failed."})
    Form(make.signed_in(make.user()), address).fill(means="It was tried. It helped. It was kept.").press()
    button(page, "Save").click()
    expect(page.locator("#clashes")).to_contain_text("Theirs: It helped.")

    reload(page)
    page.get_by_role("link", name="Preview").click()
    button(page, "Back to the form").click()
    button(page, "Save").click()
    expect(page.locator(".errorlist.nonfield")).to_contain_text("choose which to keep")
    page.get_by_label("Yours: It failed.").check()
    button(page, "Save").click()

    expect(page.locator(".messagelist")).to_contain_text("changed successfully")
    assert Record.objects.get().means == "It was tried. It failed. It was kept."


def test_an_assessment_keeps_its_text_and_its_clash_through_signing_in(page, editor):
    address = draft_url(proposed())
    page.goto(address)
    fill(page, {"summary": "His.", "note": "Say more."})
    Form(make.signed_in(make.user()), address).fill(summary="Hers.").press("decision", "save")
    Session.objects.all().delete()
    page.locator(".decision .save").click()
    expect(page.locator("#content")).to_contain_text("You have been signed out")

    sign_in(page, editor.user)
    expect(page.locator(".messagelist")).to_contain_text("Your text is back")
    reload(page)
    page.get_by_label("Theirs: Hers.").check()
    page.locator(".decision .save").click()

    expect(page.locator(".messagelist")).to_contain_text("The draft is saved")
    expect(page.locator("#id_summary")).to_have_value("Hers.")
    expect(page.locator("#note")).to_have_value("Say more.")


def test_back_shows_the_next_account_nothing_that_was_typed(page):
    page.goto(f"{RECORDS}{make.published().record_id}/retract/")
    fill(page, {"note": "Zebras."})
    Session.objects.all().delete()
    page.goto("/admin/login/?next=/admin/")
    sign_in(page, make.user())

    for _ in range(2):
        page.go_back(wait_until="commit")
        settle(page)
    expect(page.locator("[name=note]")).to_have_value("")


@pytest.mark.parametrize(
    ("address", "prefix", "other", "saved"),
    [
        (f"{RECORDS}add/", "citations-0-new_", "10.5555/unknown", ("", "10.5555/unknown")),
        ("/admin/evidence/source/add/", "", "https://example.org/plain", ("https://example.org/plain", "")),
    ],
)
def test_a_replaced_doi_leaves_none_of_its_details(page, outside, address, prefix, other, saved):
    outside.work("10.5555/a", title="Paper A", **{"container-title": "A journal", "issued": {"date-parts": [[2025]]}})
    page.goto(address)
    title = page.locator(f"[name={prefix}title]")
    for is_drawn_again in (False, True):
        fill(page, {f"{prefix}url": "10.5555/a"})
        expect(title).to_have_value("Paper A")
        if is_drawn_again:
            reload(page)
        if is_drawn_again and prefix:
            fill(page, {f"{prefix}identifier": "doi:10.5555/a"})
        fill(page, {f"{prefix}url": other})
        expect(title).to_have_value("")

    title.fill("Paper B")
    if prefix:
        fill(page, {"headline": "Robots", "citations-0-tier": "primary"})
    button(page, "Save").click()
    expect(page.locator(".messagelist")).to_contain_text("added successfully")
    assert Source.objects.values_list("url", "identifier", "publisher", "published").get() == (*saved, "", "")
