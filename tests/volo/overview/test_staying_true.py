"""Charts add up, slides drop nothing unannounced, and what was counted for a past day stays counted so."""

from importlib import import_module

import pytest
import time_machine
from django.apps import apps

from occupations.models import BusinessFunction, Occupation, Task
from tests import factories as make
from tests.forms import Form
from tests.volo.exports.parsing import body, csv_rows
from tests.volo.overview.test_ways_in_and_out import slide
from tests.volo.pages.reader import headlines, link, read, words

pytestmark = pytest.mark.usefixtures("picture")
FIRST_QUARTER = "published_from=2025-01&published_to=2025-03"


def job(title):
    return Occupation.objects.get(title=title)


def in_every_format(client, query):
    """The page counts from the record counts, and the spreadsheet asks the database."""
    found = sorted(headlines(f"/records/?{query}"))
    assert sorted(row["headline"] for row in csv_rows(body(client.get(f"/records.csv?{query}")))) == found
    return found


@pytest.mark.parametrize("query", ["", "from=2024", "from=2024-02&to=2024-08&within=true", "began_from=2024-02"])
def test_the_bars_of_the_years_sum_to_the_list_and_each_opens_its_count(client, query):
    make.published(event_date="2019-06", event_end="2025-02")
    bars = read(f"/records/?{query}").select(".years td a")

    opened = [in_every_format(client, bar["href"].partition("?")[2]) for bar in bars]

    assert [len(each) for each in opened] == [int(words(bar)) for bar in bars]
    assert sorted(headline for each in opened for headline in each) == in_every_format(client, query)


def test_the_list_and_the_overview_draw_the_same_years():
    table, picture = read("/records/").select_one(".years"), read("/overview/").select_one("#quarters .uprights")
    rows = [[int(words(cell) or 0) for cell in row.select("td")] for row in table.select("tbody tr")]

    assert [words(each) for each in table.select("thead a")] == [words(each) for each in picture.select(".year")]
    assert [sum(column) for column in zip(*rows, strict=True)] == [1, 0, 0, 1, 5, 1]
    assert [words(each) for each in picture.select(".fine") if words(each).isdigit()] == ["1", "1", "2", "2", "1", "1"]


def test_a_slide_has_every_bar_and_counts_what_it_cannot_draw(client):
    make.published(countries=["AT", "BE", "CH", "DE", "DK", "ES", "FI", "FR", "IT", "JP", "NO", "PL", "SE", "ZA", "GB"])

    countries = slide(client, "/overview/countries.svg")

    assert all(name in countries for name in ("Austria", "South Africa", "Switzerland", "United Kingdom"))
    assert "Not drawn: 6 of 9 records, for naming no country." in countries
    assert "the first 12 of 17" in words(read("/overview/").select_one("#countries"))
    assert "Not drawn: 3 of 9 records, for naming no occupation in a group." in slide(client, "/overview/stages.svg")
    assert "Not drawn: 1 of 7 tasks" in slide(client, "/overview/tasks.svg")
    assert "first 12" not in countries
    assert "The grey bar holds all the earlier years" in slide(client, "/overview/quarters.svg")


def test_the_address_on_a_slide_gives_its_numbers_on_any_later_day(client):
    [address] = {row["source"] for row in csv_rows(body(client.get("/overview/stages.csv?group=43")))}
    totals = words(read("/overview/?group=43").select_one("#totals"))
    assert address in slide(client, "/overview/stages.svg?group=43")
    assert address in words(read("/overview/?group=43").select_one(".origin"))

    with time_machine.travel("2025-06-01 12:00 +0000"):
        make.published(tasks=[make.task(of=job("Agent"))])
        assert words(read(address).select_one("#totals")) == totals


def test_a_past_quarters_brief_is_the_same_whatever_comes_later(client):
    def brief(query):
        found = client.get(f"/api/v1/overview/?{query}").json()
        return found["records"]["count"], found

    with time_machine.travel("2025-07-02 12:00 +0000"):
        quarters = [FIRST_QUARTER, "published_from=2025-04&published_to=2025-06"]
        before = [brief(each) for each in quarters]
        make.revised(job("Van driver").editions.get().record, countries=["FR"])
        make.judgement(Task.objects.get(title="Loading"), "new")

        assert [brief(each) for each in quarters] == before
        # "Robots type" was corrected in the second quarter, and belongs to the first alone.
        assert [count for count, _ in before] == [5, 4]
        assert brief("published_from=2025-07&published_to=2025-09")[0] == 0
        page = read(f"/overview/?{FIRST_QUARTER}")
        assert "Counted as of 31 March 2025" in words(page.select_one("#totals"))
        assert [words(each) for each in page.select("#tasks .bars .number")] == ["2", "3", "1"]
        assert words(read(link(page.select_one("#period"), "2025 Q3")).h1) == "Brief, July 2025 to September 2025"


def test_editing_a_function_changes_no_earlier_day(client, editor_client):
    form = Form(editor_client, "/admin/occupations/businessfunction/add/")
    form.fill(title="Driving", slug="driving", occupations=[job("Van driver").pk]).press()
    admin = f"/admin/occupations/businessfunction/{BusinessFunction.objects.get().pk}"

    with time_machine.travel("2025-05-22 12:00 +0000"):
        Form(editor_client, f"{admin}/change/").fill(title="Coding", occupations=[job("Developer").pk]).press()

        assert in_every_format(client, "function=driving") == ["Code is reviewed", "Robots type"]
        # On a day before it was set up, too.
        for query in ("function=driving&as_of=2025-05-21", "function=driving&as_of=2025-03"):
            assert in_every_format(client, query) == ["Vans drive"]
            assert words(read(f"/overview/?{query}").select_one("#totals")).startswith("Records: 1. Tasks: 2.")
            assert "Coding" not in words(read(f"/records/?{query}"))
        held = client.get("/api/v1/functions/driving/?as_of=2025-05-21").json()
        assert (held["title"], [each["title"] for each in held["occupations"]]) == ("Driving", ["Van driver"])
        assert "Van driver" in editor_client.get(f"{admin}/history/").text


def test_an_upgrade_gives_past_days_the_members_that_a_function_has(client):
    function = BusinessFunction.objects.create(title="Driving", slug="driving")
    # As an earlier release left it: with members, and no history of them.
    function.occupations.through.objects.create(businessfunction=function, occupation=job("Van driver"))
    import_module("occupations.migrations.0006_function_members_history").keep_members(apps, None)

    with time_machine.travel("2025-05-22 12:00 +0000"):
        function.occupations.set([job("Developer")])
        assert in_every_format(client, "function=driving&as_of=2025-05-21") == ["Vans drive"]


def test_moving_an_occupation_to_another_group_changes_no_earlier_day(client):
    driver = job("Van driver")
    driver.group = "41"
    driver.save()

    for name in ("group", "names_group"):
        assert in_every_format(client, f"{name}=53&as_of=2025-03") == in_every_format(client, f"{name}=41") != []
        assert in_every_format(client, f"{name}=41&as_of=2025-03") == []
    assert len(read("/overview/tasks/?group=53&as_of=2025-03").select(".entries > li")) == 2
