import pytest
from django.test import Client

from evidence import acts
from evidence.models import Lead, LeadOrigin
from tests.evidence.inbox.feeds import arrive
from tests.forms import Form, select, words

pytestmark = pytest.mark.django_db


def suggest(client, url, note=""):
    return Form(client, "/suggest/", "main form").fill(url=url, note=note).press()


def test_a_suggestion_reaches_the_editors_once_and_fetches_nothing(copying, client, editor_client):
    assert select(client.get("/method/"), "footer a[href='/suggest/']")
    for _ in range(2):
        page = suggest(client, "Robots arrive http://news.example/story", "<b>Nurses</b>")
        assert words(page, "h1") == "Your suggestion was sent"
    assert (Lead.objects.get().url, LeadOrigin.objects.count(), copying.requests) == (
        "http://news.example/story",
        1,
        [],
    )
    assert "A reader wrote: <b>Nurses</b>" in words(editor_client.get("/admin/evidence/lead/"))
    assert words(Client().get(page.wsgi_request.get_full_path()), "h1") == "Suggest a source"


def test_the_answer_and_the_limit_are_the_same_whatever_the_inbox_holds(client, editor):
    known = arrive("Zanzibar", "https://example.org/known")
    acts.decide_lead(lead=known, status="dismissed", by=editor)
    links = ["https://example.org/new", *(f"example.org/known?utm_source={number}" for number in range(4))]
    assert len({suggest(client, link, "Look.").content for link in links[:2]}) == 1
    for number, link in enumerate(links[2:]):
        suggest(client, link, f"Look {number}.")

    refused = suggest(client, "https://example.org/sixth", "My words.")
    assert (refused.status_code, words(refused, "textarea")) == (429, "My words.")
    assert words(suggest(Client(REMOTE_ADDR="192.0.2.7"), "10.1234/abc"), "h1") == "Your suggestion was sent"
    assert Lead.objects.get(pk=known.pk).status == "dismissed"


def test_what_is_no_link_is_refused_at_its_field(client):
    for text in "", "javascript:alert(1)", "just some words", "http://", "http://[", f"https://example.org/{'x' * 990}":
        page = suggest(client, text)
        assert (page.status_code, bool(select(page, "[name=url][aria-invalid]"))) == (200, True), text
    assert not Lead.objects.exists()
