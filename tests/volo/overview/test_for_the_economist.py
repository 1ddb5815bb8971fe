"""The bundle's flat table, and the pandas on /data/ that must agree with the overview."""

import io

import pytest

from occupations.models import Occupation
from tests import factories as make
from tests.occupations.releases import KITES, page_of, run
from tests.occupations.world import write_world
from tests.volo.exports.parsing import body, bundle_tables
from tests.volo.pages.reader import read


def flat(client):
    return {row["task"]: row for row in bundle_tables(body(client.get("/data/register.zip")))["task_summary"]}


def test_the_flat_table_has_a_row_for_each_task(client, picture, wages):
    rows = flat(client)

    def cells(task, names):
        return [rows[task][name] for name in names.split()]

    assert len(rows) == 8
    assert cells("Letters", "direction basis soc_code employment us_employment records_deployment") == [
        *("automating", "evidenced", "43-6014", "2000", "10000", "1")
    ]
    assert cells("Calls", "under_review records_deployment records_forecast") == ["true", "0", "0"]
    assert cells("Diary", "basis records_pilot") == ["inference", "0"]
    assert cells("Loading", "direction onet_fit employment") == ["", "nearest", ""]


def test_it_carries_isco_and_task_ids(client, vocabulary, tmp_path):
    write_world(tmp_path)
    run("import_catalogue", tmp_path)
    make.task("Cutting", of=page_of(KITES)).statements.set([3, 1])

    row = flat(client)["Cutting"]

    assert [row[name] for name in ("isco_codes", "onet_task_ids", "employment")] == ["7319", "1;3", "12340"]


def test_the_pandas_agrees_with_the_overview(client, picture, wages, monkeypatch):
    make.published(occupations=[Occupation.objects.get(title="Agent")], event_date="2022")
    monkeypatch.setattr("urllib.request.urlopen", lambda url: io.BytesIO(body(client.get(url))))
    names = {}

    for example in read("/data/").select("code.language-python"):
        exec(example.text, names)

    def percent(key, query=""):
        [chart] = [c for c in client.get(f"/api/v1/overview/?{query}").json()["charts"] if c["slug"] == "employment"]
        return next(row["percent"] for row in chart["rows"] if row["key"] == key)

    on_the_site = {year: percent("deployment", f"from={year}&to={year}") for year in (2022, 2023, 2024)}
    assert names["by_year"].to_dict() == pytest.approx(on_the_site)
    assert on_the_site == {2022: 30, 2023: 5, 2024: 35}
    assert names["assessed"].drop_duplicates("employment_code")["share"].sum() == percent("assessed") == 60
