"""Watches and leads in the admin."""

import pytest
from django.db import connection

from evidence import acts
from evidence.inbox import feeds
from evidence.models import Lead, LeadStatus, Watch
from tests import factories as make
from tests.evidence.inbox.feeds import SITE, item, rss, titles, watched
from tests.forms import Form, select, words
from tests.occupations.releases import run

pytestmark = pytest.mark.django_db
WATCHES, LEADS = "/admin/evidence/watch/", "/admin/evidence/lead/"
FEED = rss(item("Robots & <welders>", "https://a.example/1"), item("Automated tills", "https://a.example/2"))


def test_a_watch_is_saved_only_after_its_very_sample_was_seen(outside, editor_client):
    outside.pages["/feed"] = (200, FEED)
    page = Form(editor_client, f"{WATCHES}add/").fill(query=f"{SITE}/gone").press("_sample")
    assert "It could not be read: it answered with the status 404." in words(page)
    page = Form(editor_client, page).fill(query=f"{SITE}/feed").press("_save")
    assert "It gives 2 items" in words(page, ".sample")
    page = Form(editor_client, page).fill(words="automat*").press("_save")
    assert words(page, ".sample").endswith("Your words take 1 of its 2 items. Automated tills")
    assert not Watch.objects.exists()

    form = Form(editor_client, page)
    form.press("_save")
    form.press("_save")
    watch = Watch.objects.get()
    assert (watch.name, watch.words, watch.is_on, titles()) == ("Labour news", "automat*", True, [])
    assert "watched already" in words(Form(editor_client, f"{WATCHES}add/").fill(query="news.example/feed/").press())

    outside.requests.clear()
    Form(editor_client, f"{WATCHES}{watch.pk}/change/").fill(is_on=[]).press()
    assert (Watch.objects.get().is_on, outside.requests) == (False, [])


def test_good_watches_are_offered_and_none_is_on(outside, editor_client):
    offers = select(editor_client.get(WATCHES), ".offers a")
    assert [each.text().split()[0] for each in offers] == ["NBER", "arXiv", "Federal", "BLS"]
    assert Form(editor_client, offers[0].attrs["href"])["query"] == "https://back.nber.org/rss/new.xml"
    assert (Watch.objects.count(), outside.requests) == (0, [])
    assert "Upkeep" not in words(editor_client.get("/admin/"))


def test_read_now_asks_with_no_lock_held_and_the_list_shows_the_share_kept(outside, editor, editor_client, monkeypatch):
    welder, depths, parsed, shared = make.occupation("Welder"), [], feeds.parsed, connection.atomic_blocks
    monkeypatch.setattr(feeds, "parsed", lambda answer: depths.append(len(shared)) or parsed(answer))
    watched(outside, rss(item("Robots & welders", "https://a.example/1"), item("Tills"), item("Drones")))
    page = Form(editor_client, WATCHES, ".object-tools form").press()
    assert ("leads added: 3" in words(page), depths) == (True, [len(shared)])
    assert Lead.objects.get(occupations=welder).title == "Robots & welders"
    for title, status in ("Tills", LeadStatus.KEPT), ("Drones", LeadStatus.DISMISSED):
        acts.decide_lead(lead=Lead.objects.get(title=title), status=status, by=editor)
    assert words(editor_client.get(WATCHES), ".field-share_kept") == "50% kept (1 of 2), and 1 to decide"


def test_a_failure_reaches_the_desk_only_if_it_lasts(outside, editor_client):
    watched(outside, (500,))
    run("fetch_leads")
    assert "status 500" in words(editor_client.get(WATCHES), ".failure")
    desk = editor_client.get("/admin/")
    assert ("failing" in words(desk, ".waiting"), "Upkeep has never run" in words(desk)) == (False, True)
    run("fetch_leads"), run("fetch_leads")
    assert "1 watch that keeps failing" in words(editor_client.get("/admin/"), ".waiting")
    outside.pages["/feed"] = (200, FEED)
    run("fetch_leads")
    assert words(editor_client.get("/admin/"), ".waiting") == "2 open leads"


def test_a_pasted_link_is_looked_up_and_says_what_is_known_of_it(outside):
    outside.work("10.1234/abc", title="Robots and wages")
    make.source(identifier="doi:10.1234/abc")
    client = make.signed_in(make.user("Contributor"))

    def paste(link):
        return words(Form(client, f"{LEADS}add/").fill(link=link).press(), ".messagelist, .errornote")

    assert paste("10.1234/ABC") == "“ Robots and wages ” was added. Already a source"
    assert "was a lead already, and is open" in paste("doi.org/10.1234/abc")
    assert "was added" in paste("arXiv:2410.07095")
    assert paste("javascript:alert(1)") == "Enter an http:// or https:// address, a DOI or an arXiv id."
    assert paste("") == "Give a link or a title."
    assert titles() == ["Robots and wages", "arXiv:2410.07095"]
