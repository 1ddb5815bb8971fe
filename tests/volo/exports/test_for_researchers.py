"""The table of measures, and others' figures in the bundle."""

import json
from zipfile import ZipFile

import frictionless
import pytest
import time_machine
from django.core.management import call_command

from evidence import acts
from occupations.models import Dataset
from tests import factories as make
from tests.occupations.figure_files import ALL
from tests.occupations.releases import KITES, LAMPS, STUNT_KITES, run, write_csv, write_release
from tests.volo.exports.parsing import body, bundle_tables, csv_rows
from tests.volo.pages.reader import link, read

pytestmark = pytest.mark.django_db


def test_measures_download_as_one_tidy_table_under_the_filters(client, django_assert_max_num_queries):
    def rows(query=""):
        return csv_rows(body(client.get(f"/measures.csv?{query}")))

    jobs = [make.occupation("Clerk"), make.occupation("Typist")]
    numbers = [{"value": "fell 4.5%", "sample": "=200 staff"}, "16.9% (95% CI 12–20)", "-20% staff", "most"]
    with time_machine.travel("2025-03-01 12:00 +0000"):
        trial = make.published(slug="trial", design="randomised", occupations=jobs, measures=numbers)
        gone = make.published(slug="gone", stage="pilot", event_date="2020", measures=["7%"])
    make.published(slug="poll", stage="pilot", event_date="2021", measures=["3%"])
    make.published(slug="numberless")
    make.submitted(measures=["99%"])
    acts.retract(record=gone.record, by=make.author(), note="Wrong.")
    acts.add_notice(record=trial.record, by=make.author(), note="Queried.")

    found = rows("occupation=clerk,typist")

    assert [[row[name] for name in ("value", "number", "low", "high", "sample")] for row in found] == [
        ["fell 4.5%", "-4.5", "", "", "'=200 staff"],
        ["16.9% (95% CI 12–20)", "16.9", "12", "20", ""],
        ["'-20% staff", "-20", "", "", ""],
        ["most", "", "", "", ""],
    ]
    assert [found[0][name] for name in ("unit", "design", "cautions", "url")] == [
        *("percent", "randomised", "Carries a notice", "http://testserver/records/trial/editions/1/")
    ]
    assert ["sign comes from “value” alone" in row["number_note"] for row in found] == [True, True, True, False]
    with django_assert_max_num_queries(20):
        assert [row["record"] for row in rows()] == [*["trial"] * 4, "poll"]
    assert [row["record"] for row in rows("stage=pilot&as_of=2025-03-02")] == ["gone"]
    assert [row["record"] for row in rows("q=event&stage=pilot")] == ["poll"]
    assert client.get("/measures.csv?stage=bogus").status_code == 400


def test_the_bundle_has_others_figures_with_their_credits_and_licences(tmp_path):
    run("import_onet", write_release(tmp_path / "release"))
    for rows in ALL:
        run("import_figures", write_csv(tmp_path / "national_M2025_dl.csv", rows))
    unlicensed = Dataset.objects.create(slug="unlicensed", title="Marmalade", licence="All rights reserved")
    unlicensed.measures.create(column="x", unit="score").figures.create(subject=KITES, statement_id=1, value=1)

    call_command("export_register", tmp_path / "register.zip")

    ZipFile(tmp_path / "register.zip").extractall(folder := tmp_path / "unpacked")
    assert frictionless.validate(folder / "datapackage.json").flatten(["type", "message"]) == []
    tables = bundle_tables((tmp_path / "register.zip").read_bytes())
    pay = {
        row["onet_code"]: (row["value"], row["label"], row["broader"])
        for row in tables["occupation_figures"]
        if row["indicator"] == "bls-oews/A_MEDIAN"
    }
    assert pay[KITES] == ("44720.0", "", "false")
    assert pay[STUNT_KITES] == ("44720.0", "", "true")
    assert pay[LAMPS] == ("", "Not published", "false")
    assert {row["indicator"]: row["value"] or row["label"] for row in tables["statement_figures"][:3]} == {
        "anthropic-tasks/penetration": "0.75",
        "gpts-tasks/gpt4_exposure": "with more software",
        "gpts-tasks/human_exposure_agg": "no",
    }
    readme, guide = (folder / "README.md").read_text(), read("/data/")
    resources = {each["name"]: each for each in json.loads((folder / "datapackage.json").read_text())["resources"]}
    assert len(tables["studies"]) == len(ALL)
    for study in tables["studies"]:
        assert all(study[part] in readme for part in ("title", "publisher", "url", "licence_url", "notice"))
        assert study["licence_url"] in [each["path"] for each in resources["occupation_figures"]["licenses"]]
        assert link(guide.select("article > ul")[-1], study["licence"]) == study["licence_url"]
    assert "Copyright (c) 2024 OpenAI. Permission is hereby granted" in readme
    assert "unlicensed" not in str(tables)
    assert "Marmalade" not in readme
