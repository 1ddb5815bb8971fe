"""What holds across the site."""

import re
from urllib.parse import urljoin, urlsplit

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from common.db import frozen
from evidence import acts
from evidence.models import Edition, EditionBearing, EditionCitation, Effect, Record, Source, Stage
from tests import factories as make
from tests.volo.pages.reader import read, words

MARKER = "zzyzx"


def test_no_link_is_broken_and_nothing_unpublished_leaks(client):
    task, secret_task = make.task(), make.task()
    hidden = {"means": MARKER, "to_check": MARKER, "event_date": "1999", "stage": "forecast", "tasks": [task]}
    draft = make.draft(f"{MARKER} draft", **hidden)
    live = make.published("Live", tasks=[task], follows=draft, relation="updates").record
    make.judgement(task, cites=[make.revised(live, means="Corrected.", follows=None, relation="")])
    make.submitted(f"{MARKER} pending", follows=live, relation="reverses", **hidden)
    Source.objects.update(title=MARKER)
    live.bearings.create(task=secret_task, effect="automation")
    live.occupations.add(secret_task.occupation)
    make.edit(live, headline=MARKER, slug=MARKER, means=MARKER, event_date="1999")
    acts.submit(record=live, by=make.author(), kind="correction", note=MARKER)

    seen, waiting = set(), {"/", "/sitemap-records.xml", "/sitemap-occupations.xml"}
    while waiting:
        seen.add(address := waiting.pop())
        response = client.get(address)
        body = response.getvalue().decode(errors="replace")
        assert response.status_code == 200, address
        assert not response.cookies or address.endswith(("/report/", "/suggest/")), address
        assert MARKER not in body, address
        assert 'datetime="1999"' not in body, address
        links = {urljoin(address, href).replace("&amp;", "&") for href in re.findall(r'<a [^>]*href="([^"#]+)', body)}
        # The overview's filters combine without end, and each of its numbers adds more.
        links = {each for each in links if not (each.startswith("/overview/") and "?" in each and "?" in address)}
        waiting |= {each for each in links - seen if each.startswith("/") and not each.startswith("/api/")}

    assert {
        "/records/live/editions/1/",
        "/records/live/editions/2/comparison/",
        task.occupation.get_absolute_url(),
    } < seen
    assert words(read("/records/").select_one(".results h2")) == "1 record"
    assert [words(figure) for figure in read("/").select(".figures dd")] == ["2", "1", "1", "0"]
    assert not read(secret_task.occupation.get_absolute_url() + "details/").select(".map .count")
    read(f"/records/{MARKER}/", 404)


@pytest.mark.parametrize("path", ["/", "/occupations/", "/records/", "/changes/", "/method/", "/sitemap-records.xml"])
def test_an_empty_register_has_every_page(client, path):
    assert client.get(path).status_code == 200


def test_the_method_is_drawn_from_the_tables():
    Stage.objects.create(name="Rumour", slug="rumour", definition="Somebody said so.", order=9)

    page = read("/method/")

    assert words(page.select_one("#stage-rumour")) == "Rumour Cannot move a judgement on its own Somebody said so."
    assert "Can move a judgement" in words(page.select_one("#stage-deployment"))
    row = page.select(".stances tbody tr")[1]
    assert [words(cell) for cell in row.select("th, td")][:3] == ["Points to augmentation", "Against", "For"]
    assert "model-written" not in words(page)


def test_only_assessed_and_unfiltered_pages_are_offered_for_indexing(client, settings, monkeypatch):
    settings.SITE_URL, settings.SITE_CONTACT = "https://register.example", "desk@register.example"
    monkeypatch.setattr("volo.pages.crawling.Records.limit", 1)
    make.occupation("Baker")
    task = make.task(of=make.occupation("Clerk"))
    gone, *_ = (make.published(slug=slug, tasks=[task]) for slug in ("gone", "one", "two"))
    acts.retract(record=gone.record, by=make.author(), note="Wrong.")

    def locations(address):
        return re.findall("<loc>(.*?)</loc>", client.get("{0.path}?{0.query}".format(urlsplit(address))).text)

    [index] = re.findall("Sitemap: (.*)", client.get("/robots.txt").text)
    listed = [each.removeprefix(settings.SITE_URL) for section in locations(index) for each in locations(section)]

    assert listed[-3:] == ["/occupations/clerk/", "/records/one/", "/records/two/"]
    assert "/occupations/baker/" not in listed
    for path in listed:
        page = read(path)
        assert not page.select("[name=robots]")
        assert page.select_one("[rel=canonical]")["href"] == settings.SITE_URL + path
        assert page.select_one("[property='og:description']")["content"]
        assert page.select_one("footer a[href='mailto:desk@register.example']")
    assert len({words(read(path).title) for path in listed}) == len(listed)
    for path in ("/occupations/baker/", "/records/?stage=pilot", "/occupations/clerk/?as_of=2024"):
        assert read(path).select_one("[name=robots]")["content"] == "noindex"


def test_a_fault_gets_the_styled_page(monkeypatch):
    monkeypatch.setattr("evidence.public.coverage", lambda moment: 1 / 0)

    response = Client(raise_request_exception=False).get("/")

    assert response.status_code == 500
    assert "went wrong on our side" in response.text
    assert "volo/site" in response.text


@frozen.thawed()
def _multiply(edition, tasks, count):
    """Copies of a live edition, written in bulk because the acts would take a minute."""
    stages = list(Stage.objects.all())
    records = Record.objects.bulk_create(Record(headline="Copy", slug=f"copy-{n}") for n in range(count))
    fields = {**Edition.objects.filter(pk=edition.pk).values().get(), "id": None}
    copies = Edition.objects.bulk_create(
        Edition(
            **fields
            | {"record_id": each.pk, "slug": each.slug, "stage_id": stages[n % len(stages)].pk}
            | {"event_date": f"{2010 + n % 15}-{1 + n % 11:02}-{1 + n % 28:02}"}
        )
        for n, each in enumerate(records)
    )
    tasks[0].occupation.editions.add(*copies)
    citation = edition.citations.values().get() | {"id": None}
    EditionCitation.objects.bulk_create(EditionCitation(**citation | {"edition_id": copy.pk}) for copy in copies)
    EditionBearing.objects.bulk_create(
        EditionBearing(edition=copy, task=tasks[n % len(tasks)], effect=Effect.values[n % len(Effect)])
        for n, copy in enumerate(copies)
    )


def test_two_thousand_records_cost_no_more_queries_and_leave_pages_short(client):
    job = make.occupation("Clerk")
    tasks = [make.task(of=job) for _ in range(6)]
    edition = make.published(slug="first", tasks=tasks)
    for task in tasks:
        make.judgement(task, cites=[edition])
    pinned = {
        "/occupations/clerk/": 21,
        "/occupations/clerk/?as_of=" + str(timezone.localdate()): 23,
        "/records/first/": 11,
        "/records/?stage=deployment&from=2024": 6,
        "/occupations/": 2,
        "/changes/": 10,
        "/": 16,
    }

    def queries(path):
        # Once what seldom changes is cached, as it is for all but the first reader after a change.
        client.get(path)
        with CaptureQueriesContext(connection) as captured:
            assert client.get(path).status_code == 200
        return len(captured)

    few = {path: queries(path) for path in pinned}
    _multiply(edition, tasks, 1999)

    assert {path: queries(path) for path in pinned} == few == pinned
    page = read("/occupations/clerk/")
    assert "2,000 records" in words(page.select_one(".summary"))
    assert len(page.select("a[href^='/records/copy-']")) <= 60
    assert 0 < len(read("/occupations/clerk/details/").select(".timeline rect")) <= 7 * 15
    assert len(str(page)) < 100_000
