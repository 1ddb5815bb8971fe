"""Every field of a record can be imported, and comes back from an export."""

import csv
import io
import json
from functools import partial

import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from evidence import acts
from evidence.importers.spreadsheets import csv_lines
from evidence.importers.spreadsheets.columns import CONTENT
from evidence.importers.spreadsheets.guide import column_guide
from evidence.models import Act, Bearing, Citation, Finding, Measure, Record, Source
from evidence.records.snapshots import LINKS, Snapshot, content_fields
from tests import factories
from tests.files import run_import

# Nobody signs by filling in a cell.
SIGNATURES = {"interpreted_by", "interpreted_on", "verified_by", "verified_on"}
SIGNATURES |= {"interpretation_entered_by", "verification_entered_by"}
MEASURE = {"value": "41%", "of": "letters", "where": "page 3", "quote": "Some 41%", "sample": "200", "series": "typing"}
MEASURE |= {"number": -7.5, "unit": "letters a day", "low": -9, "high": 0}
ROW = {
    **{column: f"The {column}" for column in ("headline", "region", "interested_party", "source_title")},
    **{column: f"The {column}" for column in ("applies", "means", "not_shown", "check", "source_read")},
    **{"slug": "whole", "stage": "pilot", "technology": "self-service", "relation": "updates", "earlier_record": "old"},
    **{"event_date": "2025-01", "event_end": "June 2025", "reported_date": "2025-07-01", "countries": "uk; Ireland"},
    **{"scope": "groups", "groups": "43-0000; Law", "occupations": "Packer", "findings": "Packer: Most: by far."},
    **{"tasks": "Taping", "bearings": "mixed", "source_publisher": "Press", "source_published": "2025"},
    **{"source_url": "https://e.org/a", "source_identifier": "10.5555/a", "source_archive_url": "https://e.org/saved"},
    **{"source_title_reconstructed": "yes", "source_tier": "primary", "opened": "part"},
    **{"design": "survey", "source_authors": "Ada Example; Example, Inc."},
    "more_sources": json.dumps([{"source_title": "Second", "source_tier": "secondary", "opened": "no"}]),
    "measures": json.dumps([{**MEASURE, "value": "7", "source": 1}, {**MEASURE, "source": 2}]),
}


@pytest.fixture
def run(vocabulary, editor, tmp_path):
    factories.task("Taping", of=factories.occupation("Packer"))
    return partial(run_import, "import_records", tmp_path / "records.csv")


def sheet(*rows):
    writer = csv.DictWriter(text := io.StringIO(), dict.fromkeys(column for row in rows for column in row))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


@pytest.fixture
def whole(run):
    run(sheet(ROW, {"slug": "old", "headline": "Earlier"}))
    return Record.objects.get(slug="whole")


def test_every_content_field_is_imported(whole):
    rows = [whole, *(getattr(whole, name).first() for name in LINKS)]
    source = whole.citations.first().source

    left_empty = {
        field.name
        for row in rows
        for field in content_fields(type(row))
        if getattr(row, field.attname) == field.get_default()
    }
    assert left_empty == SIGNATURES
    assert all(getattr(source, name) for name in Source.DETAILS)
    assert all(getattr(whole, field.name).exists() for field in Record._meta.many_to_many)
    assert set(ROW) == set(CONTENT) == set(column_guide())


def test_the_new_fields_hold_what_was_meant(whole):
    assert (whole.event_end, whole.countries, whole.groups) == ("2025-06", ("GB", "IE"), ("23", "43"))
    assert whole.findings.get().text == "Most: by far."
    assert list(whole.measures.values_list("value", "source__title")) == [("7", "The source_title"), ("41%", "Second")]
    assert list(whole.citations.values_list("opened", flat=True)) == ["part", "no"]


def test_an_export_imports_as_the_same_record(run, whole):
    before, exported = Snapshot.of(whole), "".join(csv_lines(Record.objects.order_by("pk")))
    assert "differs" not in run(exported)
    whole.delete()

    run(exported)

    assert Snapshot.of(Record.objects.get(slug="whole")) == before


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"countries": "Irland"}, "column countries: .* The nearest is “Ireland”"),
        ({"groups": "44"}, "column groups: “44” is not a known group"),
        ({"scope": "all"}, "Row 2, groups: Groups go with a scope of whole groups"),
        ({"event_end": "2024"}, "Row 2, event_end: It cannot end before it starts"),
        ({"findings": "Used it most"}, "column findings: Write each on a line"),
        ({"findings": "Packer: a\nPacker: b"}, "two findings"),
        ({"opened": "skimmed"}, "column opened"),
        ({"measures": "41%"}, "column measures: Write a list such as"),
        ({"measures": '[{"value": "1", "of": "x", "source": 1}]'}, "entry 1, where: This field cannot be blank"),
        ({"measures": json.dumps([MEASURE])}, "Say which of the row’s sources"),
    ],
)
def test_a_bad_cell_is_refused_by_name(run, cells, message):
    with pytest.raises(CommandError, match=message):
        run(sheet({**ROW, "relation": "", "earlier_record": "", **cells}))


def test_a_batch_saves_and_signs_as_a_single_draft_does(vocabulary, editor):
    task, source = factories.task(), factories.source()

    def parts(slug):
        return {
            "record": Record(slug=slug, headline=" Robots\r\n", means="One\r\ntwo", countries="ie"),
            "occupations": [task.occupation],
            "citations": [Citation(source=source, tier="primary")],
            "bearings": [Bearing(task=task, effect="mixed")],
            "findings": [Finding(occupation=task.occupation, text="Most ")],
            "measures": [Measure(source=source, **MEASURE)],
            "note": "Why",
        }

    def all_that_is_kept(slug):
        record = Record.objects.get(slug=slug)
        act = record.acts.get()
        assert Snapshot.from_json(act.draft.content) == Snapshot.of(record)
        history = {field.name: getattr(act, field.name) for field in Act._meta.fields}
        content = json.dumps(act.draft.content).replace(slug, "")
        return history | dict.fromkeys(["id", "record", "at"]), content, record.version, list(record.writers.all())

    acts.save_draft(**parts("singly"), by=editor)
    acts.add_drafts(drafts=[acts.NewDraft(**parts("batched"))], by=editor)

    assert all_that_is_kept("batched") == all_that_is_kept("singly")


def test_a_batch_is_refused_whole_in_the_words_of_a_single_draft(vocabulary, editor):
    unread = Citation(source=factories.source(), tier="primary", verified_by=editor, verified_on="2024-01-01")
    drafts = [
        acts.NewDraft(Record(slug="a", headline="A")),
        acts.NewDraft(Record(slug="b", headline="B"), [], [unread]),
    ]

    with pytest.raises(ValidationError, match="Say what was read"):
        acts.add_drafts(drafts=drafts, by=editor)
    assert not Record.objects.exists()


def test_more_rows_take_no_more_queries(run):
    def queries(*numbers):
        rows = ({**ROW, "slug": "", "headline": f"Event {n}", "source_identifier": f"10.5555/{n}"} for n in numbers)
        with CaptureQueriesContext(connection) as captured:
            run(sheet(*rows))
        return len(captured)

    run("slug,headline,source_title\nold,Earlier,Second\n")
    queries(0)

    assert queries(1) == queries(*range(2, 12))
