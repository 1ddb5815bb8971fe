"""What the overview counts, and that each number opens just that."""

import re
from functools import cache
from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from occupations.models import BusinessFunction, Occupation
from tests import factories as make
from tests.volo.exports.parsing import body, csv_rows
from tests.volo.pages.reader import headlines, link, read, words

pytestmark = pytest.mark.usefixtures("picture")


def counts(client, slug, query=""):
    """By row, the cells that are not zero."""
    [chart] = [each for each in client.get(f"/api/v1/overview/?{query}").json()["charts"] if each["slug"] == slug]
    return {row["key"]: {cell["key"]: cell["count"] for cell in row["cells"] if cell["count"]} for row in chart["rows"]}


def period(client, query=""):
    return {each["key"]: each["count"] for each in client.get(f"/api/v1/overview/?{query}").json()["period"]["counts"]}


@pytest.mark.parametrize(
    "query",
    [
        "",
        "group=43&quarter=2024-q1",
        "group=15,43&stage=adoption,deployment&country=ie,us",
        "from=2024-02&to=2024-08&technology=cognitive-automation",
        "from=2024&to=2024&within=true&scope=groups",
        "names_group=15&q=robots&bearing=automation",
        "borrowed_by=15",
        "occupation=secretary&task=secretary/letters",
        "published_from=2025-01&published_to=2025-03",
        "as_of=2025-03-01",
    ],
)
def test_every_number_opens_exactly_what_it_counts(client, wages, query):
    @cache
    def opened(address):
        page = read(address)
        if jobs := page.select(".jobs tbody td:last-child"):
            return sum(int(words(cell).replace(",", "")) for cell in jobs)
        listed = len(page.select(".results .entries > li"))
        if address.startswith("/records/"):
            # The list counts from the record counts, as the overview does. The spreadsheet asks the database.
            assert len(csv_rows(body(client.get(address.replace("/records/", "/records.csv"))))) == listed, address
        return listed

    page = read(f"/overview/?{query}")
    numbers = page.select("a.number")

    assert len(numbers) > 8
    for number in numbers:
        count = int(number["data-count"])
        assert words(number) in (f"{count:,}", f"{count / 100:.1f}%")
        assert opened(number["href"]) == count, number["href"]
    unlinked = {words(cell) for cell in page.select(".chart td, .chart dd") if not cell.a}
    assert unlinked <= {"0", "0.0%"}
    in_api = re.findall(r'"count":(\d+),"url":"([^"]+)"', client.get(f"/api/v1/overview/?{query}").text)
    assert {(count, "{0.path}?{0.query}".format(urlsplit(url)).rstrip("?")) for count, url in in_api} == {
        (number["data-count"], number["href"]) for number in numbers
    }


def test_a_broad_record_counts_only_in_the_groups_where_it_names_an_occupation(client):
    assert counts(client, "stages") == {
        "15": {"capability": 1, "deployment": 1},
        "21": {"deployment": 1},
        "43": {"pilot": 1, "deployment": 1, "adoption": 1},
        "53": {"deployment": 1},
        "all": {"capability": 1, "pilot": 1, "deployment": 3, "adoption": 2, "constraint": 1},
    }
    apart = {words(each).split(":")[0]: headlines(each.a["href"]) for each in read("/overview/").select("#borrowed li")}
    assert apart == {
        "Computing and mathematics": ["Offices use it"],
        "Office work and customer service": ["Robots are banned"],
        "All work": ["Everybody uses it"],
    }


def test_evidenced_tasks_are_kept_apart_from_inferred_ones(client):
    assert counts(client, "directions") == {
        "15": {"automating-evidenced": 1, "augmented-inference": 1},
        "43": {"automating-evidenced": 2, "augmented-inference": 1},
        "53": {"augmented-inference": 1, "unjudged": 1},
        "all": {"automating-evidenced": 3, "augmented-inference": 3, "unjudged": 1},
    }
    assert counts(client, "tasks", "occupation=secretary&as_of=2025-03")["human-led"] == {"inference": 1}
    found = read("/overview/tasks/?group=43&direction=automating&basis=evidenced").select(".entries > li")
    assert [words(each) for each in found] == [
        "Agent Calls Automating Evidenced Under review",
        "Secretary Letters Automating Evidenced",
    ]


def test_a_function_narrows_records_and_tasks_alike():
    BusinessFunction.objects.create(title="Typing", slug="typing").occupations.set(
        Occupation.objects.filter(title="Secretary")
    )

    assert words(read("/overview/?function=typing").select_one("#totals")).startswith("Records: 3. Tasks: 2.")


def test_the_page_says_when_a_filter_does_not_narrow_tasks():
    assert "do not narrow tasks" in words(read("/overview/?stage=pilot").select_one("#directions"))
    assert "do not narrow tasks" not in words(read("/overview/?group=43").select_one("#directions"))


def test_each_record_is_in_one_quarter_or_set_apart_by_its_year(client):
    assert counts(client, "quarters") == {
        "2015": {"unknown": 1},
        **{"2020": {}, "2021": {}, "2022": {}},
        "2023": {"Q4": 1},
        "2024": {"Q1": 2, "Q3": 2, "unknown": 1},
        "2025": {"Q1": 1},
    }


def test_countries_leave_out_what_is_retracted_or_unpublished(client):
    assert counts(client, "countries") == {"US": {"records": 2}, "IE": {"records": 1}}


def test_employment_counts_exact_codes_once_and_only_for_named_occupations(client, wages):
    def jobs(query=""):
        return {key: row["jobs"] for key, row in counts(client, "employment", query).items() if row}

    assert jobs() == {"assessed": 6_000, "capability": 1_000, "pilot": 2_000, "deployment": 3_500, "adoption": 2_000}
    assert jobs("group=15") == {"assessed": 1_000, "capability": 1_000, "deployment": 1_000}
    assert "Assessed 60.0%" in words(read("/overview/").select_one("#employment .bars"))


def test_with_no_wage_file_the_shares_are_unknown_and_not_zero(client):
    chart = words(read("/overview/").select_one("#employment"))

    assert "No employment figures have been loaded" in chart
    assert "0" not in chart
    assert counts(client, "employment") == {}
    assert "No employment figures" in words(read("/overview/jobs/").main)


def test_a_brief_keeps_what_was_published_though_it_was_later_corrected_or_retracted(client):
    first = "published_from=2025-01&published_to=2025-03"

    assert period(client, first) == {"published": 5, "moved": 0, "corrected": 0, "retracted": 0, "judged": 6}
    assert period(client) == {"published": 4, "moved": 1, "corrected": 1, "retracted": 1, "judged": 0}
    assert period(client, "group=15") == {"published": 2, "moved": 0, "corrected": 1, "retracted": 0, "judged": 0}
    assert period(client, "task=agent/calls")["retracted"] == period(client, "q=answer")["retracted"] == 1
    assert period(client, "published_from=2025&as_of=2025-03-01") == period(client, first)
    assert "Since retracted" in words(read(f"/overview/?{first}").select_one(".listed"))


def test_a_quarters_brief_names_what_changed():
    brief = read(link(read("/overview/").select_one("#period"), "2025 Q2"))

    assert words(brief.h1) == "Brief, April 2025 to June 2025"
    assert {words(each.h2): [words(h3) for h3 in each.select("h3")] for each in brief.select(".listed")} == {
        "Records published": ["Code is reviewed", "Everybody uses it", "Offices use it", "Robots are banned"],
        "Judgements moved": ["Secretary: Letters"],
        "Corrections": ["Robots type"],
        "Retractions": ["Robots answer"],
    }


def test_the_counts_follow_a_publication_and_cost_no_more_queries(client, wages):
    def queries():
        # The few tasks that it names are read once, whatever the filters on evidence.
        client.get("/overview/?group=43&stage=pilot")
        with CaptureQueriesContext(connection) as captured:
            client.get("/overview/?group=43")
        return len(captured)

    before = queries()
    for _ in range(3):
        make.published(tasks=[make.task(of=make.occupation(group="43"))], countries=("IE",))

    assert queries() == before == 1
    assert counts(client, "countries")["IE"] == {"records": 4}
