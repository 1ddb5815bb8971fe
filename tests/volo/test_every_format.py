"""Promises that hold whichever way the register is read."""

from random import Random
from urllib.parse import urlencode

import pytest
import time_machine
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from evidence import acts
from evidence.importers.spreadsheets.columns import as_written
from tests import factories
from tests.volo.exports.parsing import ask, body, bundle_tables, csv_rows, feed
from volo.api.base import Pagination
from volo.exports import feeds

pytestmark = pytest.mark.django_db
LISTS = ["/records/", "/records.csv", "/records.atom", "/api/v1/records/"]
STAGES = ["capability", "deployment", "forecast"]
TECHNOLOGIES = ["cognitive-automation", "self-service"]
DATES = ["2023", "2023-12-31", "2024", "2024-03", "2024-03-15", "2024-04-01"]
WORDS = ["robots", "kiosks", "scribes"]


def slug_of(url):
    return url.split("/")[-2]


def on_pages(client, address):
    while address:
        page = BeautifulSoup(body(client.get(address)), "html.parser")
        yield from (slug_of(link["href"]) for link in page.select("#records h3 a"))
        address = (link := page.select_one("a[rel=next]")) and f"/records/{link['href']}"


def in_csv(client, address):
    return [row["slug"] for row in csv_rows(body(client.get(address)))]


def in_feed(client, address):
    while address:
        page = feed(client.get(address))
        yield from (slug_of(entry.link) for entry in page.entries)
        address = next((link.href for link in page.feed.links if link.rel == "next"), None)


def in_api(client, address):
    while address:
        page = client.get(address).json()
        yield from (record["slug"] for record in page["results"])
        address = page["next"]


def test_page_csv_feed_and_api_select_the_same_records(client, vocabulary, monkeypatch):
    monkeypatch.setattr(feeds, "PAGE_SIZE", 9)
    monkeypatch.setattr(Pagination, "page_size", 11)
    chance, sizes = Random(6), set()
    tasks = [factories.task(of=job) for job in (factories.occupation(), factories.occupation()) for _ in range(2)]
    for number in range(26):
        make = factories.submitted if number == 0 else factories.published
        edition = make(
            f"{chance.choice(WORDS)} {number}",
            stage=chance.choice(STAGES),
            technology=chance.choice(TECHNOLOGIES),
            event_date=chance.choice(DATES),
            tasks=chance.sample(tasks, chance.randrange(4)),
        )
        if number == 1:
            acts.retract(record=edition.record, by=factories.author(), note="Wrong.")
        if number == 2:
            factories.revised(edition.record, event_date="2022", slug="renamed")

    def some(values):
        return st.lists(st.sampled_from(values), min_size=1, max_size=2)

    choices = {
        "stage": some(STAGES),
        "technology": some(TECHNOLOGIES),
        "occupation": some([task.occupation.slug for task in tasks]),
        "task": some([task.reference for task in tasks]),
        "from": st.sampled_from(DATES[:4]),
        "to": st.sampled_from(DATES[2:]),
        "q": st.sampled_from(WORDS),
    }

    @settings(max_examples=30)
    @given(st.fixed_dictionaries({}, optional=choices))
    def agree(chosen):
        page, spreadsheet, atom, api = (
            list(read(client, f"{path}?{urlencode(chosen, doseq=True)}"))
            for read, path in zip((on_pages, in_csv, in_feed, in_api), LISTS, strict=True)
        )
        assert page == spreadsheet == api
        assert sorted(atom) == sorted(set(page)) == sorted(page)
        sizes.add(len(page))

    agree()

    assert {0, 24} < sizes


@pytest.mark.parametrize("path", LISTS)
@pytest.mark.parametrize(("name", "value"), [("stage", "bogus"), ("from", "2025-02-30")])
def test_an_invalid_filter_is_refused_by_its_value(client, vocabulary, path, name, value):
    response = client.get(path, {name: value})

    assert response.status_code == 400
    assert value in response.text


@pytest.mark.django_db(transaction=True)
def test_nothing_unpublished_leaks(client, varied):
    insider, task = factories.person(first_name="Marmalade"), varied.tasks.first()
    hidden = {"tasks": [task], "by": insider, "source": factories.source(title="Marmalade papers")}
    live = factories.published(
        slug="live", tasks=[task], follows=factories.draft("Marmalade", **hidden), relation="updates"
    )
    factories.submitted("Marmalade waits", follows=live.record, relation="reverses", **hidden)
    edited = factories.edit(
        live.record, by=insider, headline="Marmalade edit", slug="marmalade-edit", means="Marmalade"
    )
    acts.submit(record=edited, by=insider, kind="correction", note="Marmalade note")
    cited = live.citations.get().source
    cited.title = "Marmalade retitled"
    cited.save()

    paths = ["records/", "records/live/", "records/live/editions/1/", "occupations/nurse/", "changes/", "schema/"]
    addresses = [
        *LISTS[1:],
        "/changes.atom",
        "/occupations/nurse.atom",
        "/data/",
        *(f"/api/v1/{path}" for path in paths),
    ]
    answers = {address: body(client.get(address)).decode() for address in addresses}
    answers["bundle"] = str(bundle_tables(body(client.get("/data/register.zip"))))
    for tool, slug in [
        ("get_record", "live"),
        ("get_occupation", "nurse"),
        ("find_evidence", ""),
        ("list_changes", ""),
    ]:
        answers[tool] = str(dict(ask(tool, **({"slug": slug} if slug else {})).structured_content))

    assert [where for where, text in answers.items() if "marmalade" in text.lower()] == []
    assert client.get("/api/v1/records/?q=marmalade").json()["count"] == 0
    assert client.get("/api/v1/coverage/").json()["records"] == ask("find_evidence").structured_content["count"] == 3
    for slug in ("marmalade", "marmalade-waits", "marmalade-edit"):
        assert client.get(f"/api/v1/records/{slug}/").status_code == 404
        assert ask("get_record", slug=slug).is_error


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("text", ["A\vB & <C> \uffff", "=1+1", "-20% staff", "'=quoted"])
def test_text_stays_text(client, text):
    edition = factories.published(text, slug="odd", means=text, occupations=[factories.occupation(text, slug="job")])
    acts.add_notice(record=edition.record, by=factories.author(), note=text)
    text = text.replace("\v", " ")
    in_xml = text.replace("\uffff", " ").strip()

    assert client.get("/api/v1/records/odd/").json()["headline"] == text
    assert ask("get_record", slug="odd").structured_content["headline"] == text
    for address in ("/records.atom", "/changes.atom", "/occupations/job.atom"):
        entry = feed(client.get(address)).entries[0]
        assert entry.title.endswith(in_xml)
        assert in_xml in BeautifulSoup(entry.summary, "html.parser").text
    editions = bundle_tables(body(client.get("/data/register.zip")))["editions"]
    for [row] in (csv_rows(body(client.get("/records.csv"))), editions):
        assert row["headline"][0] not in "=-"
        assert as_written(row["headline"]) == text


@pytest.mark.parametrize("reinstated", [False, True])
def test_a_retraction_stands_over_earlier_editions_until_the_record_is_reinstated(client, reinstated):
    with time_machine.travel("2025-03-01 12:00 +0000"):
        record = factories.published(slug="letters").record
    factories.revised(record, means="Something else.")
    factories.revised(record, means="A third thing.")
    acts.retract(record=record, by=factories.author(), note="None were typed.")
    if reinstated:
        factories.revised(record, means="They were after all.")

    first = "/records/letters/editions/1/"
    in_full = [first, f"/api/v1{first}", *(f"{path}?as_of=2025-03-01" for path in LISTS[1:])]
    in_brief = ["/records/?as_of=2025-03-01", f"{first}citation.ris", "/records/letters/editions/2/comparison/"]
    answers = {address: body(client.get(address)).decode() for address in [*in_full, *in_brief]}
    for address in in_full:
        for words in ("None were typed.", "counts for nothing"):
            # The page of an edition lists every change to its record.
            if (address, words) != (first, "None were typed."):
                assert (words in answers[address]) != reinstated, address
    for address in in_brief:
        assert ("Since retracted" in answers[address] or "[Retracted]" in answers[address]) != reinstated, address
    assert client.get("/api/v1/records/letters/editions/3/").json()["notices"][0]["note"] == "None were typed."
    entries = feed(client.get("/changes.atom?kind=correction")).entries
    assert sum("Since retracted" in entry.summary for entry in entries) == 1


def test_the_csv_is_a_streamed_download_that_excel_reads_as_utf8(client, varied):
    response = client.get("/records.csv")

    assert response.streaming
    assert response["Content-Disposition"] == 'attachment; filename="records.csv"'
    assert body(response).startswith("\ufeffslug,".encode())
