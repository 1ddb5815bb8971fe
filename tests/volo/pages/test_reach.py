"""Finding records by where, for whom and when, and showing broad ones as borrowed."""

from datetime import UTC, datetime
from random import Random
from urllib.parse import urlencode

import pytest
import time_machine
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from evidence import acts
from evidence.dates import PartialDate
from occupations.models import BusinessFunction
from tests import factories as make
from tests.volo.exports.parsing import body, csv_rows, feed
from tests.volo.pages.reader import headlines, link, read, words

DATES = [
    "2023",
    "2023-12-31",
    "2024",
    "2024-01",
    "2024-01-01",
    "2024-03",
    "2024-03-15",
    "2024-03-31",
    "2024-12",
    "2025",
]
FACETS = ("country", "function", "group", "scope")


def counts(page, name):
    return {box["value"]: int(words(box.parent.select_one(".muted"))) for box in page.select(f"input[name={name}]")}


def staff_list(client, query):
    response = client.get(f"/admin/evidence/record/?{query}&{urlencode({'open': FACETS}, doseq=True)}")
    return sorted(each.headline for each in response.context["cl"].result_list), BeautifulSoup(
        response.text, "html.parser"
    )


def test_lists_counts_and_downloads_agree_with_a_plain_reading_of_the_filters(client, editor_client):
    chance, records = Random(12), {}
    jobs = [make.occupation(group=group) for group in ("43", "43", "15")]
    functions = {"office": jobs[:2], "records": jobs[1:]}
    for slug, members in functions.items():
        BusinessFunction.objects.create(slug=slug, title=slug).occupations.set(members)
    for number in range(18):
        start, end = sorted(chance.sample(DATES, 2))
        scope = chance.choice(["occupations", "groups", "all"])
        fields = {
            "event_date": start,
            "event_end": chance.choice(["", end]),
            "countries": chance.sample(["IE", "US", "GB"], chance.randrange(3)),
            "scope": scope,
            "groups": chance.sample(["43", "29"], chance.randint(1, 2)) if scope == "groups" else [],
            "occupations": chance.sample(jobs, chance.randint(scope == "occupations", 2)),
        }
        with time_machine.travel(datetime(2026, 1 + number % 3, 1 + 27 * (number % 2), tzinfo=UTC)):
            make.published(f"Event {number}", **fields)
        records[f"Event {number}"] = {
            "country": set(fields["countries"]),
            "group": {*fields["groups"], *(job.group for job in fields["occupations"])},
            "function": {slug for slug, members in functions.items() if set(members) & set(fields["occupations"])},
            "scope": {scope},
            "first": PartialDate(start).start,
            "last": PartialDate(fields["event_end"] or start).end,
            "month": f"2026-0{1 + number % 3}",
        }

    def matching(chosen):
        start, end = PartialDate(chosen.get("from", "0001")).start, PartialDate(chosen.get("to", "9999")).end
        early, late = ("first", "last") if "within" in chosen else ("last", "first")
        return sorted(
            name
            for name, each in records.items()
            if all(each[facet] & set(chosen[facet]) for facet in FACETS if facet in chosen)
            and each[early] >= start
            and each[late] <= end
            and chosen.get("published_from", "") <= each["month"] <= chosen.get("published_to", "9")
        )

    def some(*values):
        return st.lists(st.sampled_from(values), min_size=1, max_size=2, unique=True)

    choices = {
        "country": some("IE", "US", "FR"),
        "group": some("43", "15", "29"),
        "function": some(*functions),
        "scope": some("occupations", "groups", "all"),
        "from": st.sampled_from(DATES[:7]),
        "to": st.sampled_from([DATES[2], *DATES[5:]]),
        "within": st.just("true"),
        "published_from": st.just("2026-02"),
        "published_to": st.just("2026-02"),
    }
    sizes = set()

    @settings(max_examples=25)
    @given(st.fixed_dictionaries({}, optional=choices))
    def agree(chosen):
        query, wanted = urlencode(chosen, doseq=True), matching(chosen)
        page, (staff, sidebar) = read(f"/records/?{query}"), staff_list(editor_client, query)
        listed = [words(heading) for heading in page.select("#records h3")]
        assert listed == [row["headline"] for row in csv_rows(body(client.get(f"/records.csv?{query}")))]
        assert sorted(listed) == staff == wanted
        for facet in FACETS:
            shown = counts(page, facet)
            assert shown == {value: len(matching({**chosen, facet: [value]})) for value in shown}
            assert set(shown) >= {value for name in wanted for value in records[name][facet]}
            for_staff = [words(each) for each in sidebar.select(f"[data-filter-title={facet}] li")][1:]
            assert sorted(int(label.rpartition("(")[2][:-1]) for label in for_staff) == sorted(shown.values())
        cut = len(wanted) - len(matching({**chosen, "within": "true"}))
        assert [words(hint).split()[0] for hint in page.select("#cut")] == [str(cut)] * bool(cut)
        for bar in page.select(".years td a")[:2]:
            assert len(headlines(bar["href"])) == int(words(bar))
        sizes.add(len(wanted))

    agree()
    assert len(sizes) > 4


def test_a_range_that_cuts_through_vague_dates_says_so_and_offers_within():
    make.published("Some time that year", event_date="2024")
    make.published("That very day", event_date="2024-03-15")

    page = read("/records/?from=2024-03&to=2024-03")

    assert words(page.select_one("#cut")).startswith("1 of these may lie partly outside your dates")
    assert headlines(link(page, "Show only events wholly inside")) == ["That very day"]


@pytest.mark.parametrize(
    "query", ["country=UK", "group=99", "scope=some", "within=perhaps", "published_from=2025&published_to=2024"]
)
def test_a_bad_value_is_named(client, editor_client, query):
    value = query.rpartition("=")[2]

    assert value in words(read(f"/records/?{query}", 400).select_one("[role=alert]"))
    assert value in client.get(f"/api/v1/records/?{query}").text
    assert value in words(staff_list(editor_client, query)[1].select_one(".messagelist"))


def test_the_country_is_on_every_evidence_line():
    task = make.task(of=make.occupation("Clerk"))
    make.published(tasks=[task], countries=["IE"], event_date="2024-01", event_end="2024-06")

    for address in ("/", "/records/?country=ie", "/occupations/clerk/", "/search/?q=employer"):
        assert "January 2024 to June 2024 Ireland" in words(read(address)), address


def test_a_broad_record_is_borrowed_by_those_that_it_covers_and_counted_only_for_those_that_it_names(client):
    clerk, typist = make.occupation("Clerk", group="43"), make.occupation("Typist", group="43")
    make.occupation("Teller", group="43")  # With no task, it is in the catalogue only.
    for job in (clerk, typist, make.occupation("Nurse", group="29")):
        make.task(of=job)
    trial = make.published("Offices", scope="groups", groups=["43"], findings={typist: "Used it most."})
    make.published("Everybody", scope="all")
    make.submitted("Unpublished", scope="all")

    def borrowed(slug):
        address = f"/occupations/{slug}/" + ("" if slug == "teller" else "details/")
        return [words(each.h3) for each in read(address).select("#borrowed li:has(h3)")]

    assert borrowed("clerk") == borrowed("teller") == ["Offices", "Everybody"]
    assert borrowed("typist") == borrowed("nurse") == ["Everybody"]
    page = read("/occupations/clerk/details/")
    assert [words(tag) for tag in page.select("#borrowed .tag")] == ["Borrowed"] * 2
    assert "Nothing" in words(read("/occupations/clerk/").select_one(".summary"))
    assert not page.select("#timeline, .map .count")
    assert headlines("/records/?occupation=clerk") == feed(client.get("/occupations/clerk.atom")).entries == []
    assert "On this job: Used it most." in words(read("/occupations/typist/details/"))
    in_api = client.get("/api/v1/occupations/teller/").json()["borrowed"]
    assert [each["record"]["headline"] for each in in_api] == ["Offices", "Everybody"]

    acts.retract(record=trial.record, by=make.author(), note="Wrong.")
    assert borrowed("clerk") == ["Everybody"]
