"""One measure over time."""

import pytest

from evidence import acts
from tests import factories as make
from tests.volo.exports.parsing import body, csv_rows
from tests.volo.pages.reader import link, read, words


def measured(value, day, make=make.published, **fields):
    return make(event_date=day, measures=[{"value": value, "series": "medals"}, "99 others"], **fields)


def test_a_series_charts_the_live_numbers_and_lists_them_all(client):
    measured("40 per cent", "2025")
    measured("10%", "2024-10-09", slug="first")
    measured("10 to 20%", "2025-06")
    measured("3 medals", "2025-07")
    measured("77%", "2025", make=make.submitted)
    acts.retract(record=measured("88%", "2025").record, by=make.author(), note="Wrong.")

    page = read(link(read("/records/first/"), "See it over time"))

    assert [words(each) for each in page.select(".numbers dt")] == ["10%", "40 per cent", "10 to 20%", "3 medals"]
    assert "2 values are not charted" in words(page)
    levels = {words(each): float(each["y"]) for each in page.select("svg > text[dy='-4']")}
    assert [dot["transform"] for dot in page.select("svg .lane")] == [
        f"translate(0 {levels[at]})" for at in ("10%", "40%")
    ]
    assert levels["0%"] > levels["40%"]
    rows = csv_rows(body(client.get(link(page, "Download the series"))))
    assert [(row["event_date"], row["number"], row["unit"], row["where"]) for row in rows[:3]] == [
        ("2024-10-09", "10", "percent", "page 3"),
        ("2025", "40", "percent", "page 3"),
        ("2025-06", "", "percent", "page 3"),
    ]


@pytest.mark.parametrize("value", ["0", "-5%", "0.0001", "1" * 60, "about half"])
def test_any_lone_value_has_a_page(client, value):
    measured(value, "2024")

    assert value in words(read("/series/medals/"))
    assert client.get("/series/medals.csv").status_code == 200


def test_a_series_that_only_a_draft_has_is_not_found(client):
    measured("10%", "2024", make=make.submitted)

    assert client.get("/series/medals/").status_code == client.get("/series/medals.csv").status_code == 404


@pytest.mark.parametrize("dash", "-‐‑‒–—−")
def test_a_minus_typed_as_any_dash_is_charted_as_a_fall(dash):
    for value, year in ("3%", "2022"), (f"{dash}4%", "2023"), (f"{dash}12%", "2024"):
        measured(value, year)

    page = read("/series/medals/")

    zero = next(float(each["y"]) for each in page.select("svg > text[dy='-4']") if words(each) == "0%")
    rise, fall, greater_fall = (float(dot["transform"][12:-1]) for dot in page.select("svg .lane"))
    assert rise < zero < fall < greater_fall


def test_sums_in_millions_and_billions_share_a_chart():
    measured("$900 million", "2023")
    measured("$1.2bn", "2024")

    page = read("/series/medals/")

    assert len(page.select("svg .lane")) == 2
    assert [words(each) for each in page.select("svg > text[dy='-4']")] == ["$0", "$500m", "$1bn", "$1.5bn"]


def test_a_series_is_headed_by_what_it_measures():
    headings = []
    for of in ("contests won", "contests won", "contests won by the leader"):
        make.published(measures=[{"value": "5%", "series": "cw-2", "of": of}])
        headings.append(words(read("/series/cw-2/").h1))

    assert headings == ["Contests won", "Contests won", "Contests won, and measures like it"]
