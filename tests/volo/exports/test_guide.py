"""The examples on /data/ are run as they are printed."""

import json
import subprocess
from datetime import timedelta
from urllib.request import urlopen

import time_machine
from bs4 import BeautifulSoup
from django.utils import timezone

from tests import factories
from tests.volo.exports.parsing import csv_rows


def examples(server, language):
    with urlopen(f"{server}/data/") as page:
        return [block.text for block in BeautifulSoup(page, "html.parser").select(f"code.language-{language}")]


def test_the_pandas_examples(live_server, varied):
    task = factories.task()
    with time_machine.travel(timezone.now() - timedelta(days=400)):
        factories.judgement(task, "human-led")
    factories.judgement(task, "augmented")
    names = {}

    for example in examples(live_server, "python"):
        exec(example, names)

    panel = names["panel"].sort_values("date")
    assert sorted(names["live"]["slug"]) == ["a-trust-stops", "scribes"]
    assert list(panel[panel.task_id == str(task.pk)].direction) == ["human-led"] * 12 + ["augmented"]
    assert list(panel[panel.task_id != str(task.pk)].under_review) == [True]


def test_the_pandas_example_does_not_take_namibia_for_a_missing_value(live_server, varied):
    factories.published("Receipts in Windhoek", countries=("NA",))
    factories.published("Nowhere in particular")

    exec(examples(live_server, "python")[0], names := {})

    editions = names["table"]("editions").set_index("headline")
    assert editions["countries"]["Receipts in Windhoek"] == "NA"
    assert editions["countries"].isna()["Nowhere in particular"]


def test_the_curl_examples(live_server, varied):
    varied.job_titles.create(title="Lorry driver")
    [script] = examples(live_server, "shell")

    job, records, spreadsheet, changes = (
        subprocess.run(line, shell=True, check=True, capture_output=True).stdout
        for line in script.splitlines()
        if line.startswith("curl")
    )

    assert json.loads(job)["match"] == "exact"
    assert json.loads(records)["count"] == len(csv_rows(spreadsheet)) == 2
    assert [change["kind"] for change in json.loads(changes)["results"]] == ["retraction", "correction"]
