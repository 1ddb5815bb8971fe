from datetime import timedelta

import pytest
from django.test import Client

from evidence.models import Report
from tests import factories as make
from tests.forms import Form, soup, words

pytestmark = pytest.mark.django_db


@pytest.fixture
def url():
    return f"{make.published().get_absolute_url()}report/"


def report(url, address="192.0.2.1", **values):
    client = Client(enforce_csrf_checks=True, REMOTE_ADDR=address)
    return Form(client, url, "main form").fill(**{"text": "The year is wrong.", **values}).press()


def test_a_report_goes_from_the_record_page_to_the_desk_and_is_closed_there(client, editor_client, editor):
    record_page = soup(client.get(make.published().get_absolute_url()))
    link = record_page.select_one('a[href$="/report/"]')["href"]
    assert "Your report was sent" in words(report(link, text="<b>Wrong</b> year", contact="reader@example.org"))
    assert "192.0.2.1" not in Report.objects.get().sender

    form = Form(editor_client, f"/admin/evidence/report/{Report.objects.get().pk}/change/")
    assert "<b>Wrong</b> year" in words(form.response)
    form.fill(outcome="Corrected.").press()

    closed = Report.objects.get()
    assert (closed.closed_by, closed.contact) == (editor, "")


@pytest.mark.parametrize("values", [{"text": " "}, {"text": "x" * 2001}, {"text": "a\0"}, {"contact": "me"}])
def test_bad_input_is_pointed_out(url, values):
    assert words(report(url, **values), ".errorlist")
    assert not Report.objects.exists()


def test_a_sender_is_held_to_five_an_hour_and_keeps_their_text(url, time_machine):
    for number in range(5):
        assert report(url, f"2001:db8::{number}").status_code == 200
    refused = report(url, "2001:db8::ff", text="One more.")
    assert (refused.status_code, words(refused, "textarea")) == (429, "One more.")
    assert report(url, "192.0.2.2").status_code == 200

    time_machine.move_to(Report.objects.first().received_at + timedelta(hours=1))
    assert report(url, "2001:db8::ff").status_code == 200


def test_a_draft_has_no_report_page(client):
    assert client.get(f"/records/{make.draft().slug}/report/").status_code == 404


def test_the_address_alone_does_not_say_that_a_report_was_sent(url, client):
    receipt = report(url).redirect_chain[-1][0]
    for address in (f"{url}?sent", receipt):
        assert "was sent" not in words(client.get(address))


def test_the_same_words_from_one_browser_are_one_report(url, client):
    for text in ("The year is wrong.", "The place is wrong.", "The year is wrong."):
        assert "Your report was sent" in words(Form(client, url, "main form").fill(text=text).press())
    assert Report.objects.count() == 2


def test_a_report_is_filed_against_the_edition_that_was_read(client):
    first = make.published()
    open_form = Form(client, f"{first.get_absolute_url()}report/", "main form")
    make.revised(first.record, means="Other words.")
    link = soup(client.get(first.permalink)).select_one('a[href$="/report/"]')["href"]

    open_form.fill(text="From a form left open.").press()
    report(link)

    assert [each.edition for each in Report.objects.all()] == [first, first]
