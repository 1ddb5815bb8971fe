import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from zipfile import ZipFile

import frictionless
import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.db import connection

from evidence import acts
from evidence.models import ArchiveCopy
from occupations.models import Concept, ConceptLink, Dataset
from tests import factories
from tests.volo.exports.parsing import body, bundle_tables
from volo.exports.bundle import store
from volo.exports.bundle.columns import Table

pytestmark = pytest.mark.django_db
URL = "/data/register.zip"


@pytest.fixture
def export(tmp_path):
    def run(*options):
        call_command("export_register", tmp_path / "register.zip", *options)
        return bundle_tables((tmp_path / "register.zip").read_bytes())

    return run


def problems(folder):
    ZipFile(folder / "register.zip").extractall(folder / "unpacked")
    return frictionless.validate(folder / "unpacked" / "datapackage.json").flatten(["type", "message"])


def fill_the_newer_tables(job):
    by, editor = factories.author(), factories.person()
    credit = {"writers": [by, editor], "approved_by": editor}
    records = [job.editions.live().latest("pk").record]
    factories.judgement(job.tasks.last(), "human-led", limits="Days only.", draws_on=records, **credit)
    acts.write_answer(occupation=job, text="Notes are going.", draws_on=records, by=by, **credit)
    factories.revised(records[0], means="Corrected.")
    acts.sign_off(job, by=editor)
    factories.note("Who writes the notes?", cites=[job.editions.live().first()])
    copy = {"url": "https://example.org/copy", "captured_on": "2024-05-03", "accepted_at": datetime.now(UTC)}
    ArchiveCopy.objects.create(original="https://example.org/1", url_key="example.org/1", accepted_by=editor, **copy)
    Dataset.objects.update(slug="bls-oews")
    nurse = Concept.objects.create(uri="https://example.org/nurse", scheme="esco", code="2221.1", title="nurse")
    ConceptLink.objects.create(onet_code=job.onet_code.code, uri=nurse.uri, relation=ConceptLink.Relation.values[0])


def test_the_validator_accepts_it(varied, export, tmp_path, settings):
    settings.DATA_LICENCE = "CC0-1.0"
    fields = {"measures": ["4%"], "findings": {varied: "Most."}, "countries": ["IE", "US"], "event_end": "2025"}
    factories.published('He said "no",\nthen “left”', means="One.\n\nTwo; \\three", **fields)
    fill_the_newer_tables(varied)

    tables = export()

    assert problems(tmp_path) == []
    assert json.loads((tmp_path / "unpacked/datapackage.json").read_text())["licenses"][0]["name"] == "CC0-1.0"
    assert [name for name, rows in tables.items() if not rows] == []
    assert [row["status"] for row in tables["records"]] == ["live", "live", "retracted", "live"]
    assert [tables["editions"][0][f"event_{part}"] for part in ("date", "start", "end")] == [
        *("2024-03", "2024-03-01", "2024-03-31")
    ]


def test_the_checksums_catch_an_altered_table(varied, export, tmp_path):
    export()
    ZipFile(tmp_path / "register.zip").extractall(tmp_path)
    tasks = tmp_path / "tasks.csv"
    tasks.write_bytes(tasks.read_bytes().replace(b"Ward", b"Word"))

    assert frictionless.validate(tmp_path / "datapackage.json").flatten(["type"]) == [["hash-count"]]


def test_as_of_gives_what_an_export_on_that_day_gave(vocabulary, export, tmp_path):
    by = factories.author()
    with time_machine.travel(datetime(2030, 1, 10, 23, 59, tzinfo=UTC)):
        task, source, waiting = factories.task(), factories.source(), factories.submitted()
        first = factories.published(tasks=[task], source=source)
        second = factories.published(tasks=[task], follows=waiting.record, relation="updates")
        factories.judgement(task, cites=[first])
        on_the_day = export()

    with time_machine.travel(datetime(2030, 1, 11, 0, 1, tzinfo=UTC)):
        acts.publish(edition=waiting, by=factories.person())
        factories.revised(first.record, headline="Corrected", slug="corrected")
        acts.retract_source(source=source, by=by, note="Withdrawn.")
        acts.retract(record=second.record, by=by, note="Wrong.")
        factories.judgement(task, "human-led", by=factories.person())
        acts.note_empty_search(task=factories.task(), searched_on=first.interpreted_on, by=by)
        for row, field in ((task, "title"), (task.occupation, "title"), (first.stage, "name"), (by, "name")):
            setattr(row, field, "Reworded")
            row.save()
        today = export()

        assert export("--as-of", "2030-01-10") == on_the_day
    assert problems(tmp_path) == []
    assert today["citations"][1]["source_retracted_at"]
    assert today["judgements"][0]["under_review_since"]
    assert [row["relation"] for row in on_the_day["editions"]] == ["", ""]


def test_the_route_builds_once_for_each_state_of_the_register(client, varied, monkeypatch, settings):
    builds, write = [], store.save_bundle
    monkeypatch.setattr(store, "save_bundle", lambda *args: builds.append(write(*args)))
    first = client.get(URL)
    assert body(first) == body(client.get(URL))
    assert client.get(URL, headers={"If-None-Match": first["ETag"]}).status_code == 304
    assert len(builds) == 1

    factories.published("Just in")
    second = client.get(URL, headers={"If-None-Match": first["ETag"]})

    assert bundle_tables(body(second))["editions"][-1]["headline"] == "Just in"
    assert len(list((settings.VOLO_HOME / "bundle").glob("*.zip"))) == 1

    settings.DATA_LICENCE = "CC0-1.0"
    body(client.get(URL, headers={"If-None-Match": second["ETag"]}))
    assert len(builds) == 3


def test_every_node_serves_the_same_bytes(client, varied, settings, tmp_path):
    here = client.get(URL)
    settings.VOLO_HOME = tmp_path
    with time_machine.travel(datetime(2031, 1, 1, tzinfo=UTC)):
        there = client.get(URL)

    assert (there["ETag"], body(there)) == (here["ETag"], body(here))


@pytest.mark.django_db(transaction=True)
def test_an_editor_can_publish_during_a_build_and_the_tables_still_agree(varied, export, monkeypatch, tmp_path):
    rows = Table.rows

    def publish():
        factories.published("Mid-build", tasks=[factories.task()])
        connection.close()

    def interrupted(table):
        if table.name == "bearings":
            ThreadPoolExecutor(1).submit(publish).result(timeout=20)
        return rows(table)

    monkeypatch.setattr(Table, "rows", interrupted)

    assert "Mid-build" not in str(export())
    assert problems(tmp_path) == []


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("r.zip", ["--as-of", "2025-02-30"], "--as-of: “2025-02-30” is not a date"),
        ("r.zip", ["--as-of", "2999"], "in the future"),
        ("missing/r.zip", [], "Cannot write"),
        ("", [], "not an ordinary file"),
    ],
)
def test_a_refused_export_says_why_and_leaves_nothing(tmp_path, name, options, message):
    with pytest.raises(CommandError, match=message):
        call_command("export_register", tmp_path / name, *options)

    assert list(tmp_path.iterdir()) == []
