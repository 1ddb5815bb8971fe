"""One measure over time."""

import pytest

from evidence import acts
from tests import factories as make
from tests.volo.outlets.reading import body, csv_rows
from tests.volo.pages.reader import link, read, words
from volo.pages.series import number_in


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
        ("2024-10-09", "10", "%", "page 3"),
        ("2025", "40", "%", "page 3"),
        ("2025-06", "", "", "page 3"),
    ]


@pytest.mark.parametrize("value", ["0", "-5%", "0.0001", "1" * 60, "about half"])
def test_any_lone_value_has_a_page(client, value):
    measured(value, "2024")

    assert value in words(read("/series/medals/"))
    assert client.get("/series/medals.csv").status_code == 200


def test_a_series_that_only_a_draft_has_is_not_found(client):
    measured("10%", "2024", make=make.submitted)

    assert client.get("/series/medals/").status_code == client.get("/series/medals.csv").status_code == 404


@pytest.mark.parametrize(
    ("value", "read_as"),
    [
        ("16.9%", ("16.9", "%")),
        ("−3 points", ("-3", "points")),
        ("$1,200 million", ("1200", "$ million")),
        *((value, None) for value in ("1,5", "10–20%", "<1%", "up to 30%", "1 in 4", "≈5", "16.9% ± 1.1")),
    ],
)
def test_only_a_single_plain_number_is_read(value, read_as):
    number = number_in(value)
    assert (number and (str(number.amount), number.unit)) == read_as
