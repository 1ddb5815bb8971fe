"""The home page's latest, the list's order, and the week."""

import csv
import io
from datetime import UTC, datetime

import feedparser
import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext

from evidence import acts
from evidence.importers.starter import STARTER_AUTHOR
from evidence.models import Contributor
from tests import factories as make
from tests.volo.pages.reader import headlines, link, read, words
from volo.mcp.tools import find_evidence
from volo.website import bulletin

pytestmark = pytest.mark.django_db


def at(*when):
    return time_machine.travel(datetime(*when, tzinfo=UTC), tick=False)


def listed(page):
    return {each["id"]: [words(title) for title in each.select("h3")] for each in page.select(".bulletin section")}


def test_the_home_page_puts_new_records_before_the_starters_newest_events():
    def latest(query=""):
        return [words(each) for each in read(f"/{query}").select("#latest h3")]

    starter = Contributor.objects.create(name=STARTER_AUTHOR, kind="model")
    with at(2026, 3, 2):
        editions = {year: make.submitted(f"In {year}", event_date=str(year)) for year in (2024, 2025, 2021, 2023, 2020)}
        for edition in editions.values():
            acts.publish(edition=edition, by=starter)
    assert latest() == ["In 2025", "In 2024", "In 2023", "In 2021"]

    with at(2026, 3, 3):
        first, _ = make.published("In 2012", event_date="2012"), make.published("In 2010", event_date="2010")
    make.revised(first.record, headline="In 2012, corrected")
    make.revised(editions[2020].record, kind="typo", means="Mended.")
    acts.retract(record=editions[2025].record, by=starter, note="Wrong.")
    assert latest() == ["In 2010", "In 2012, corrected", "In 2024", "In 2023"]
    assert latest("?as_of=2026-03-03") == ["In 2010", "In 2012", "In 2025", "In 2024"]


def test_every_form_of_the_list_has_the_same_order(client):
    for year in (2021, 2023, 2022):
        make.published(f"Robots {year}", event_date=str(year), measures=["5%"])
    make.published("A trial", stage="pilot", event_date="2019")

    for query, years in {
        "sort=published&stage=deployment": (2022, 2023, 2021),
        "sort=event&stage=deployment": (2023, 2022, 2021),
        "sort=Published&q=robots": (2022, 2023, 2021),
        "sort=event&q=robots": (2023, 2022, 2021),
    }.items():
        expected = [f"Robots {year}" for year in years]
        assert headlines(f"/records/?{query}") == expected
        for path in ("/records.csv", "/measures.csv"):
            rows = csv.DictReader(io.StringIO(client.get(f"{path}?{query}").getvalue().decode("utf-8-sig")))
            assert [each["headline"] for each in rows] == expected
        assert [each["headline"] for each in client.get(f"/api/v1/records/?{query}").json()["results"]] == expected
        assert [
            each.title for each in feedparser.parse(client.get(f"/records.atom?{query}").content).entries
        ] == expected

    assert headlines("/records/")[0] == "Robots 2023"
    first = {sort: find_evidence(sort=sort)["results"][0]["headline"] for sort in ("event", "published")}
    assert first == {"event": "Robots 2023", "published": "A trial"}
    page = read(link(read("/records/?stage=deployment"), "Last published first"))
    assert (words(page.find(id="order")), len(page.select(".chips li"))) == ("Last published first", 1)
    assert page.select_one("form [name=sort]")["value"] == "published"
    for anchor in page.select(".results .kicker a"):
        assert b"not-applied" not in (response := client.get(anchor["href"])).getvalue()
        assert response.status_code == 200
    for path in ("/records/", "/records.csv", "/records.atom", "/api/v1/records/"):
        response = client.get(f"{path}?sort=oldest")
        assert (response.status_code, "Choose from: event, published" in response.text) == (400, True)


def test_a_week_across_the_new_year(client, monkeypatch):
    task = make.task("Notes", of=make.occupation("Nurse"))
    with at(2020, 12, 13, 23, 59, 59, 999999):
        old = make.published("Old", tasks=[task], event_date="2019")
        make.judgement(task, "human-led")
        assert len(feedparser.parse(client.get("/week.atom").content).entries) == 1
    with at(2020, 12, 28):
        gone = make.published("R&D <b>\v", tasks=[task], event_date="2020", countries=["IE"])
        wrong = make.published("40% of notes", tasks=[task], event_date="2018")
        make.judgement(task, cites=[old])
    with at(2021, 1, 3, 23, 59, 59, 999999):
        make.judgement(task, cites=[old])
        make.revised(wrong.record, headline="4% of notes", note="A slipped point.")
        make.revised(wrong.record, kind="typo", note="A comma.", means="A, comma.")
        make.note("Do they?", cites=[old])
    with at(2021, 1, 4):
        acts.retract(record=gone.record, by=make.author(), note="It never happened.")

    with at(2021, 1, 5):
        page = read("/week/2020-W53/")
        assert words(page.h1) == "The week of 28 December 2020 to 3 January 2021"
        assert listed(page) == {
            "corrected": ["4% of notes"],
            "moved": ["Nurse: Notes"],
            "records": ["R&D <b>", "4% of notes"],
            "notes": ["Do they?"],
        }
        text = page.find(id="as-text").get_text()
        assert "- [Since retracted] R&D <b>" in text
        assert f"  Deployment · 2020 · Ireland\n  http://testserver{gone.permalink}\n" in text
        assert [each["href"] for each in page.select(".pager a")] == ["/week/2020-W50/", "/week/2021-W01/"]
        assert listed(read("/week/")) == {"retracted": ["R&D <b>"]}
        assert listed(read("/week/2020-W50/")) == {"records": ["Old"], "judged": ["Nurse"]}
        assert listed(read("/week/?as_of=2020-12-30"))["records"] == ["R&D <b>", "40% of notes"]

        feed = feedparser.parse(client.get("/week.atom").content)
        assert (feed.bozo, [each.link[-9:-1] for each in feed.entries]) == (False, ["2020-W53", "2020-W50"])
        assert "Since retracted" in feed.entries[0].summary

        for empty in ("2020-W51", "0001-W01"):
            assert "Nothing was published" in words(read(f"/week/{empty}/"))
        for bad in ("2019-W53", "2020-W00", "2020-W54", "0000-W01", "2020", "soon"):
            assert words(read(f"/week/{bad}/", 404).h1) == "There is no such week"
        for future in ("2021-W02", "9999-W52"):
            assert words(read(f"/week/{future}/", 404).h1) == "That week has not begun"
        assert client.get("/week/2021-w1/")["Location"] == "/week/2021-W01/"
        read("/week/?topic=gossip", 400)

        monkeypatch.setattr(bulletin, "WHOLE", 1)
        monkeypatch.setattr(bulletin, "FIRST_FEW", 1)
        page = read("/week/2020-W53/")
        assert "These are 1 of 2." in words(page.find(id="records"))
        assert listed(read(link(page, "See them all"))) == {"records": ["R&D <b>", "4% of notes"]}


def test_a_fuller_week_costs_no_more_queries(client):
    def queries():
        task = make.task()
        edition = make.published(tasks=[task])
        (
            make.judgement(task, "human-led"),
            make.judgement(task, cites=[edition]),
            make.revised(edition.record, means="x"),
        )
        client.get("/week/")
        with CaptureQueriesContext(connection) as captured:
            client.get("/week/")
        return len(captured)

    assert queries() == queries() == queries()
