"""Every content field of the models reaches every format. A new field fails here until it does."""

import json
from datetime import date

import pytest

from evidence import acts
from evidence.models import Bearing, Citation, Finding, Measure, Record, Source
from evidence.records.snapshots import content_fields
from tests import factories as make
from tests.volo.exports.parsing import body, bundle_tables, csv_rows, feed
from tests.volo.pages.reader import read, words

pytestmark = pytest.mark.usefixtures("vocabulary")


@pytest.fixture
def expected():
    """Publishes a record with a value of its own in every field. Gives each field's value as a file would hold it."""
    job, earlier = make.occupation(slug="the-job"), make.published(slug="the-earlier")
    task, signer, checker = make.task("The task", of=job), make.person(first_name="Ada"), make.person(first_name="Bea")
    typist = make.person(first_name="Cyd")
    document = {
        **{name: f"the source’s {name}" for name in ("title", "publisher", "identifier")},
        **{name: f"https://example.org/{name}" for name in ("url", "archive_url")},
        "published": "2020-02",
        "authors": ("the source’s author",),
    }
    source = make.source(title_reconstructed=True, **document)
    values = {
        Record: {
            **{name: f"the {name}" for name in ("headline", "region", "interested_party", "applies", "means")},
            **{"not_shown": "the limits", "to_check": "the check", "slug": "the-slug", "relation": "contradicts"},
            **{"event_date": "2021-03", "event_end": "2021-08", "reported_date": "2022-01-05", "scope": "groups"},
            **{"countries": ("IE",), "groups": ("43",), "interpreted_on": date(2023, 4, 5), "interpreted_by": signer},
            **{"stage": make.stage("pilot"), "technology": earlier.technology, "follows": earlier.record},
            **{"interpretation_entered_by": typist, "design": "quasi-experimental"},
        },
        Citation: {
            **{"source": source, "tier": "primary", "read": "what was read", "opened": "part"},
            **{"verified_by": checker, "verified_on": date(2023, 3, 2), "verification_entered_by": typist},
        },
        Bearing: {"task": task, "effect": "augmentation"},
        Finding: {"occupation": job, "text": "the finding"},
        Measure: {
            **{name: f"its {name}" for name in ("value", "of", "where", "quote", "sample", "unit")},
            **{"number": 71.25, "low": 70.25, "high": 72.25},
            **{"series": "its-series", "source": source},
        },
    }
    for model, given in values.items():
        assert set(given) == {field.name for field in content_fields(model)}, model
    assert {*document, "title_reconstructed"} == set(Source.DETAILS)

    record = Record(**values[Record])
    links = {f"{model.__name__.lower()}s": [model(**values[model])] for model in (Citation, Bearing, Finding, Measure)}
    acts.save_draft(record=record, by=typist, occupations=[job], **links)
    acts.publish(edition=acts.submit(record=record, by=signer), by=signer)
    pairs = {(model, name): value for model, given in values.items() for name, value in given.items()}
    return {
        key: _spelling(value) for key, value in (pairs | {(Source, name): v for name, v in document.items()}).items()
    }


def _spelling(value):
    if isinstance(value, tuple):
        return value[0]
    if isinstance(value, str | date | float):
        return str(value)
    return next(getattr(value, name) for name in ("slug", "title", "name") if hasattr(value, name))


def missing(expected, exported):
    text = json.dumps(exported, ensure_ascii=False)
    return [key for key, value in expected.items() if value not in text]


def test_the_api_gives_every_field(client, expected):
    record = client.get("/api/v1/records/the-slug/").json()

    assert missing(expected, record) == []
    assert record["citations"][0]["source"]["title_reconstructed"] is True
    assert (record["countries"], record["groups"], record["scope"]) == (["IE"], ["43"], "groups")
    assert (record["citations"][0]["opened"], record["event_end"]) == ("part", "2021-08")
    assert record["findings"] == [{"occupation": "the-job", "text": "the finding"}]


def test_the_csv_gives_every_field(client, expected):
    [row] = csv_rows(body(client.get("/records.csv?country=IE")))

    assert missing(expected, list(row.values())) == []
    assert (row["source_title_reconstructed"], row["opened"], row["scope"], row["groups"]) == (
        "yes",
        "part",
        "groups",
        "43",
    )


def test_the_bundle_gives_every_field(client, expected):
    tables = bundle_tables(body(client.get("/data/register.zip")))
    edition, citation = tables["editions"][-1], tables["citations"][-1]

    assert missing(expected, [list(row.values()) for rows in tables.values() for row in rows]) == []
    assert (edition["event_start"], edition["event_end"]) == ("2021-03-01", "2021-08-31")
    assert (edition["scope"], edition["groups"], edition["follows"]) == (
        "groups",
        "43",
        tables["records"][0]["record_id"],
    )
    assert (citation["source_title_reconstructed"], citation["opened"]) == ("true", "part")


def test_the_page_and_the_feed_say_where_when_for_whom_and_how_much(client, expected):
    page, entry = words(read("/records/the-slug/")), feed(client.get("/records.atom?group=43")).entries[0].summary

    for told in (
        "March 2021 to August 2021",
        "Ireland",
        "Office work",
        "the finding",
        "its value",
        "its of",
        "its where",
    ):
        assert told in page
        assert told in entry
    for told in ("its quote", "Sample: its sample", "Interval: 70.25 to 72.25", "Opened Part of it"):
        assert told in page.replace("OpenedPart", "Opened Part")


def test_limits_answers_and_credit_reach_every_format(client):
    task, editor, model = make.task(of=make.occupation("Clerk")), make.person(first_name="Ada"), make.author()
    make.judgement(task, "human-led")
    credit = {"writers": [model, editor], "approved_by": editor}
    make.judgement(task, limits="Not for shorthand.", **credit)
    acts.write_answer(
        occupation=task.occupation, text="Typing is going.", to_check="Count letters.", by=model, **credit
    )
    told = "Drafted by Test model (model) and Ada (person), approved by Ada (person)."

    page, job = read("/occupations/clerk/"), client.get("/api/v1/occupations/clerk/").json()
    assert all(text in words(page.select_one(".summary")) for text in ("Typing is going.", told))
    assert "Count letters." in words(page.select_one("#check"))
    assert all(text in words(page.select_one(".task")) for text in ("Not for shorthand.", told))
    earlier = read("/occupations/clerk/details/").select_one("#earlier")
    assert "by Test model (model). No person has reviewed it." in words(earlier)
    assert told in words(read("/changes/"))
    assert told in feed(client.get("/changes.atom")).entries[0].summary
    now, [before] = job["tasks"][0]["judgement"], job["tasks"][0]["earlier_judgements"]
    assert (job["answer"], job["check"], now["limits"]) == ("Typing is going.", "Count letters.", "Not for shorthand.")
    assert now["approved_by"] == job["answer_credit"]["approved_by"] == {"name": "Ada", "kind": "person"}
    assert (before["approved_by"], before["drafted_by"]) == (None, [before["author"]])

    make.judgement(task, "augmented")

    assert "Typing is going." not in words(read("/occupations/clerk/"))
    assert client.get("/api/v1/occupations/clerk/").json()["answer"] is None
    tables = bundle_tables(body(client.get("/data/register.zip")))
    assert [(row["answer"], row["shown"]) for row in tables["answers"]] == [("Typing is going.", "false")]
    assert [row["approved_by"] for row in tables["judgements"]] == ["", str(editor.pk), ""]
    assert len(tables["judgement_writers"]) == len(tables["answer_writers"]) == 2
