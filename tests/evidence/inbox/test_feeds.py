"""Reading feeds, through the commands."""

from datetime import timedelta

import pytest
import time_machine
from django.core.management import CommandError
from django.utils import timezone

from evidence import acts
from evidence.inbox.watches import Reader
from evidence.models import Lead, LeadStatus, Watch
from tests import stand_ins
from tests.evidence.inbox.feeds import SITE, item, rss, titles, watch, watched
from tests.forms import Form, words
from tests.occupations.releases import run, writes

pytestmark = pytest.mark.django_db
ONE = item("Robots arrive", "https://a.example/1")


def test_add_watch_shows_a_sample_and_adds_a_feed_once(outside):
    outside.pages["/feed"] = (200, rss(ONE, item("He said so", "https://a.example/2")))
    assert "Robots arrive" in run("add_watch", f"{SITE}/feed", "--dry-run")
    assert not Watch.objects.exists()
    assert "“Labour news” gives 1 of 2 items" in run("add_watch", f"{SITE}/feed", "--words", "AI, robot")
    assert writes("add_watch", "www.news.example/feed/") == []
    assert "Dry run, nothing written. Watches read: 1, failed: 0, leads added: 1" in run("fetch_leads", "--dry-run")
    assert (titles(), Watch.objects.get().read_at) == ([], None)
    assert "leads added: 1, already in the inbox: 0, passed over: 1" in run("fetch_leads")
    assert [sql for sql in writes("fetch_leads") if "evidence_watch" not in sql] == []


def test_add_watch_refuses_what_is_no_feed(outside, tmp_path):
    page = b'<html><head><link rel="alternate" type="application/rss+xml" href="/rss"></head></html>'
    (on_disk := tmp_path / "feed.xml").write_bytes(rss(ONE))
    outside.pages |= {"/page": (200, page), "/path": (200, str(on_disk).encode())}
    outside.hosts["inside.example"] = ["10.0.0.1"]
    for url, cause in [
        (f"{SITE}/page", f"not an RSS or Atom feed, but a page that names the feed {SITE}/rss"),
        (f"{SITE}/path", "not an RSS or Atom feed"),
        (f"{SITE}/nothing", "status 404"),
        (on_disk.as_uri(), "Enter an http"),
        ("http://inside.example/feed", "private address"),
    ]:
        with pytest.raises(CommandError, match=cause):
            run("add_watch", url)
    assert (Watch.objects.count(), "10.0.0.1" in outside.dialled) == (0, False)


def test_a_feed_that_is_only_away_can_be_watched(outside, editor_client):
    outside.pages |= {"/feed": (503,), "/other": (500,)}
    assert "could not be read just now: it answered with the status 503" in run("add_watch", f"{SITE}/feed")
    page = Form(editor_client, "/admin/evidence/watch/add/").fill(query=f"{SITE}/other").press("_sample")
    assert "could not be read just now" in words(page, ".sample")
    Form(editor_client, page).press("_save")
    outside.pages["/feed"] = outside.pages["/other"] = (200, rss(ONE))
    assert "Watches read: 2, failed: 0, leads added: 1" in run("fetch_leads")

    outside.pages["/robots.txt"] = (200, b"User-agent: *\nDisallow: /")
    with pytest.raises(CommandError, match="keep out"):
        run("add_watch", f"{SITE}/third")


def test_odd_entries_give_one_lead_each_and_none_comes_back(outside, editor):
    entries = [
        {"title": "No id and no date", "link": "https://a.example/1?utm_source=rss"},
        {"title": "Relative", "link": "papers/2", "pubDate": "Fri, 01 Mar 2024 00:30:00 +0900"},
        {"title": "No link at all"},
        {"description": "<p>No <b>title</b></p><script>x()</script><p>p &lt; 0.05</p>"},
        {"title": "A script for a link", "link": "javascript:alert(1)"},
        *({"title": f"Release {number}", "link": "https://a.example/latest"} for number in (1, 2)),
        {"title": "Long " * 400, "link": "https://a.example/3", "pubDate": "Fri, 01 Mar 2999 00:00:00 GMT"},
        {},
    ]
    watched(outside, rss(*(item(**each, guid=str(100 + number)) for number, each in enumerate(entries))))
    assert "leads added: 8" in run("fetch_leads")
    assert Lead.objects.values_list("url", "published").get(title="Relative") == (f"{SITE}/papers/2", "2024-03-01")
    assert titles(url="") == ["A script for a link", "No link at all", "No title p < 0.05"]
    for lead in Lead.objects.all():
        acts.decide_lead(lead=lead, status=LeadStatus.DISMISSED, by=editor)

    renumbered = rss(*(item(**each, guid=str(200 + number)) for number, each in enumerate(entries[::-1])))
    outside.pages["/feed"] = (200, renumbered)
    watched(outside, rss(item("No id and no date", "http://www.a.example/1")), "/other")
    assert "leads added: 0, already in the inbox: 9" in run("fetch_leads")
    assert titles(status="open") == []
    assert [str(each) for each in Lead.objects.get(title="No id and no date").origins.all()] == ["feed", "other"]


def test_nbers_and_arxivs_own_ways_are_undone(outside):
    nber = item("Robots -- by Ada Lovelace ⓡ Li Wei, Alan Turing, Jr.", "https://www.nber.org/papers/w1#fromrss")
    abstract = "We show that if a<b then wages fall, as c>d. So $n<k$,$m>2$."
    arxiv = [
        item(
            title,
            f"https://arxiv.org/abs/{paper[:10]}",
            description=f"arXiv:{paper} Announce Type: {title} \nAbstract: {abstract}",
            guid=f"oai:arXiv.org:{paper}",
            author=r"J\"org M\"uller, Fran\c{c}ois Roy (Paris, France)",
            pubDate="Fri, 01 Mar 2024 00:00:00 -0500",
        )
        for title, paper in (("cross", "2402.00001v1"), ("new", "2403.00002v1"), ("replace", "2203.01250v3"))
    ]
    watched(outside, rss(nber, *arxiv))
    run("fetch_leads")
    authors = ["Jörg Müller", "François Roy"]
    assert sorted(Lead.objects.values_list("title", "authors", "abstract", "version", "published")) == [
        ("Robots", ["Ada Lovelace", "Li Wei", "Alan Turing, Jr."], "", 0, ""),
        ("cross", authors, abstract, 1, "2024-02"),
        ("new", authors, abstract, 1, "2024-03-01"),
        ("replace", authors, abstract, 3, "2022-03"),
    ]


def test_a_bookmark_is_sent_back_and_never_passes_what_was_not_stored(outside):
    validators = {"ETag": '"1"', "Last-Modified": "Fri, 01 Mar 2024 00:00:00 GMT"}
    feed, whole = watched(outside, rss(ONE), headers=validators), rss(ONE, item("Second", "https://a.example/2"))
    for answer, said in [
        (outside.pages["/feed"], "leads added: 1"),
        ((304,), "Watches read: 1, failed: 0, leads added: 0"),
        ((200, whole[:-40], None, {"ETag": '"2"'}), "malformed or cut short"),
        ((200, b"", None, {"ETag": '"2"'}), "its answer is empty"),
        ((200, rss(), None, {"ETag": '"2"'}), "failed: 0"),
        ((200, whole, None, {"ETag": '"2"'}), "leads added: 1"),
    ]:
        outside.pages["/feed"] = answer
        assert said in run("fetch_leads")
    sent = [(each["If-None-Match"], each["If-Modified-Since"]) for each in outside.headers if each["If-None-Match"]]
    assert sent == [tuple(validators.values())] * 5

    feed.refresh_from_db()
    under_way, before = Reader().read(feed), Watch.objects.get()
    feed.words = "robot"
    acts.save_watch(watch=feed)
    acts.store_reading(watch=before, reading=under_way)
    assert Watch.objects.get().bookmark == {}


def test_a_paged_feed_is_followed_and_a_failed_page_is_asked_for_again(outside):
    first = b'<link xmlns="http://www.w3.org/2005/Atom" rel="next" href="/older"/><item>'
    watched(outside, rss(ONE).replace(b"<item>", first), headers={"ETag": '"1"'})
    assert "failed: 1, leads added: 1" in run("fetch_leads")
    assert Watch.objects.get().bookmark == {}
    outside.pages["/older"] = (200, rss(item("Older", "https://a.example/0")))
    assert "failed: 0, leads added: 1" in run("fetch_leads")


def test_bad_feeds_are_named_and_the_rest_are_read(outside, monkeypatch, real_child_process):
    monkeypatch.setattr("evidence.inbox.watches.FEED_SECONDS", 1)
    monkeypatch.setattr("evidence.inbox.feeds.PARSING_MEGABYTES", 100)
    swelling = f'<!DOCTYPE rss [\n<!ENTITY a "{"x" * 100_000}">\n]>\n'.encode() + rss(ONE).replace(
        b"Robots", b"&a;" * 9999
    )
    outside.hosts["slow.example"] = [stand_ins.PUBLIC]
    outside.pages["/slow"] = stand_ins.drip
    watch("http://slow.example/slow", name="slow")
    for name, body in {"huge": b" " * 5_000_001, "swelling": swelling, "good": rss(ONE)}.items():
        watched(outside, body, f"/{name}")
    watched(outside, rss(item("Never read")), "/off", is_on=False)
    printed = run("fetch_leads")
    assert f"“huge” ({SITE}/huge) failed: its answer is too long." in printed
    assert "“slow” (http://slow.example/slow) failed: it did not answer within" in printed
    assert "/swelling) failed: reading it took over" in printed
    assert titles() == ["Robots arrive"]


def test_only_what_is_due_is_read_and_retry_after_outlasts_the_run(outside):
    watched(outside, (429, b"", None, {"Retry-After": "36000"}))
    assert "failed: 1" in run("fetch_leads", "--due")
    assert Watch.objects.get().due_at > timezone.now() + timedelta(hours=9)
    assert "Watches read: 0, failed: 0" in run("fetch_leads", "--due")
    outside.requests.clear()
    assert ("asked to be left alone until" in run("fetch_leads"), outside.requests) == (True, [])
    outside.pages["/feed"] = (200, rss(ONE))
    with time_machine.travel(timezone.now() + timedelta(hours=11)):
        assert "leads added: 1" in run("fetch_leads")


def test_real_feeds(outside, shared):
    files = sorted((shared / "data/feeds").iterdir())
    for path in files:
        watched(outside, path.read_bytes(), f"/{path.name}", headers={"Content-Type": "text/xml"})
    # Two of them give one entry, under a relative link and a whole one.
    assert "Watches read: 31, failed: 0, leads added: 34, already in the inbox: 1," in run("fetch_leads")
    assert "leads added: 0" in run("fetch_leads")
    for path in files:
        leads = Lead.objects.filter(origins__name=path.name)
        assert len(leads) == sum(path.read_bytes().count(end) for end in (b"</item>", b"</entry>")), path.name
        for lead in leads:
            assert not [mark for mark in ("</", "&#", "&amp;", "�", "Ã©", "Ã£") if mark in lead.title + lead.abstract]
