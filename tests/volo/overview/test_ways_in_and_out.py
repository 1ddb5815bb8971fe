"""Reaching the overview, being refused by it, and taking its charts away."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from django.contrib.staticfiles import finders

from evidence.models import Stage
from tests import factories as make
from tests.volo.exports.parsing import body, csv_rows
from tests.volo.pages.reader import link, read, words
from volo.overview.chart_files import PALETTE
from volo.overview.views import CHARTS


def slide(client, address):
    return " ".join(" ".join(ElementTree.fromstring(body(client.get(address))).itertext()).split())


def test_each_chart_downloads_as_its_table_and_as_a_slide(client, picture, wages):
    page = read("/overview/?country=US")

    for chart in (page.find(id=slug) for slug in CHARTS):
        table = [[words(cell).replace(",", "") for cell in row.select("th, td")] for row in chart.select("tbody tr")]
        rows = csv_rows(body(client.get(link(chart, "CSV"))))
        for row in rows:
            if "percent" in row:
                row["percent"] = f"{float(row['percent']):.1f}%"
        assert [[cell.replace(",", "") for cell in [*row.values()][1:-2]] for row in rows] == table != []
        text = slide(client, link(chart, "SVG"))
        assert words(chart.h2) in text
        assert "not what is happening" in text
        assert "Source: VOLO, as the register stood on 20 May 2025" in text
        assert "http://testserver/overview/?country=US" in text
        assert all(row[0] in text for row in table if not row[0].startswith("Every matching"))
    assert "Job survey, A bureau, May 2025" in text


def test_a_slide_needs_no_other_file_and_keeps_text_as_text(client, picture):
    stage = make.stage()
    stage.name = "=<b>&"
    stage.save()

    drawn = client.get("/overview/stages.svg", {"stage": "deployment", "q": "robots \v<script>\uffff"})

    assert "=<b>&" in " ".join(ElementTree.fromstring(drawn.content).itertext())
    assert not re.search("<script|<style|style=|href=|class=", drawn.text)
    assert drawn["Content-Disposition"] == 'attachment; filename="stages-2025-05-20.svg"'


def test_slides_have_the_colours_of_the_site():
    light = Path(finders.find("volo/palette.css")).read_text().split("@media")[0]

    assert PALETTE.items() <= dict(re.findall(r"--([-a-z]+): (#\w+);", light)).items()
    assert {value for value, _ in Stage._meta.get_field("colour").choices} <= PALETTE.keys()


def test_an_empty_register_has_every_chart_and_list(client, db):
    for path in ("", "tasks/", "jobs/", "jobs/assessed/", "period/moved/"):
        read(f"/overview/{path}")
    for slug in CHARTS:
        assert "Source:" in slide(client, f"/overview/{slug}.svg")
        assert csv_rows(body(client.get(f"/overview/{slug}.csv"))) == []


@pytest.mark.parametrize(
    "path", ["/overview/", "/api/v1/overview/", "/overview/stages.svg", "/overview/tasks/", "/overview/period/moved/"]
)
def test_an_invalid_filter_is_refused_by_its_value(client, vocabulary, path):
    for name, value in [("quarter", "2025-Q5"), ("stage", "bogus"), ("names_group", "44"), ("from", "2025-02-30")]:
        response = client.get(path, {name: value})

        assert response.status_code == 400
        assert value in response.text


def test_what_is_not_there_is_not_found(vocabulary):
    for path in ("risk.svg", "stages.png", "period/lost/", "tasks/?page=2"):
        read(f"/overview/{path}", 404)
    assert "doomed" in words(read("/overview/tasks/?direction=doomed", 400))


def test_the_earliest_and_latest_dates_are_no_fault(picture):
    for query in ("as_of=0001", "published_to=0001", "published_from=9999", "quarter=0001-Q1,9999-unknown"):
        read(f"/overview/?{query}")
    assert "Write a quarter as" in words(read("/overview/?quarter=0000-Q1", 400))


def test_the_home_page_leads_with_a_chart_whose_numbers_open(picture):
    chart = read("/").select_one("main section")

    assert "not what is happening" in words(chart)
    assert words(chart.select_one(".bars > div")) == "Automating 3"
    assert words(read(chart.select_one(".bars a")["href"]).select_one(".results h2")) == "3 tasks"


def test_readers_and_staff_reach_it_from_their_filtered_lists(picture, editor_client):
    listed = editor_client.get("/admin/evidence/record/?stage=deployment&stage=pilot&from=2024-03&o=1")
    for page in (BeautifulSoup(listed.content, "html.parser"), read("/records/?stage=deployment,pilot&from=2024-03")):
        overview = read(link(page, "Overview of th"))

        assert words(overview.select_one("#totals")).startswith("Records: 2.")
