"""What a reader is told once the ground has moved under a published record."""

from datetime import date

import pytest
from django.utils import timezone

from evidence import acts
from evidence.identity import url_key
from evidence.models import ArchiveCopy
from tests import factories as make
from tests.volo.exports.parsing import body, bundle_tables, csv_rows, feed
from tests.volo.pages.reader import part, read, words

pytestmark = pytest.mark.usefixtures("vocabulary")
QUESTION = "Does it change the assessment?"


def api(client, path="records/letters/"):
    return client.get(f"/api/v1/{path}").json()


def retract_source(source):
    acts.retract_source(source=source, by=make.author(), note="The data were made up.")


@pytest.fixture
def task():
    return make.task("Typing", of=make.occupation("Clerk"))


@pytest.mark.parametrize("story", ["marked", "marked, then a typo fix", "first published on it"])
def test_a_retracted_source_is_warned_of_once_everywhere(client, task, story):
    source = make.source(title="The study")
    if story == "first published on it":
        edition = make.submitted(slug="letters", tasks=[task], source=source)
        retract_source(source)
    else:
        edition = make.published(slug="letters", tasks=[task], source=source)
        retract_source(source)
        if story != "marked":
            record = make.edit(edition.record, means="Mended.")
            edition = acts.submit(record=record, by=make.author(), kind="typo", note="A typo.")
    if story != "marked":
        acts.cosign(edition=edition, by=make.person())
        acts.publish(edition=edition, by=make.author())
    warning = "The source “The study” was retracted. The data were made up."

    for address in ("/", "/records/", "/occupations/clerk/", "/search/?q=employer"):
        assert "Source retracted" in words(read(address)), address
    assert words(read("/records/letters/").select_one("main > .banner")).count(warning) == 1
    assert [notice["note"] for notice in api(client)["notices"]] == [warning]
    assert (api(client)["notices"][0]["by"] is None) == (story != "marked")
    assert feed(client.get("/records.atom")).entries[0].summary.count(warning) == 1
    assert csv_rows(body(client.get("/records.csv")))[0]["notices"] == warning

    acts.reinstate_source(source=source, by=make.author(), note="A mistake.")
    assert "Source retracted" not in words(read("/records/"))


def test_an_edition_keeps_the_wording_that_it_was_published_with(client, task):
    edition = make.published(slug="letters", tasks=[task])
    make.judgement(task, cites=[edition])
    addresses = ("/records/letters/editions/1/", "/api/v1/records/letters/editions/1/")
    before = [body(client.get(address)) for address in addresses]

    for row, names in [
        (task, ["title", "description"]),
        (task.occupation, ["title"]),
        (edition.stage, ["name", "definition"]),
        (edition.technology, ["name"]),
        (make.author(), ["name"]),
    ]:
        for name in names:
            setattr(row, name, f"Reworded {type(row).__name__} {name}")
        row.save()

    assert [body(client.get(address)) for address in addresses] == before
    for subject in ("Task title", "Task description", "Occupation title", "Stage definition", "Contributor name"):
        assert f"Reworded {subject}" in words(read("/records/letters/"))


def turn_against(edition):
    edition.record.bearings.update(effect="against")
    make.revised(edition.record, means="The opposite.")


@pytest.mark.parametrize(
    ("fall", "why"),
    [
        (lambda old: make.revised(old.record, stage=make.stage("capability")), "Capability evidence cannot move"),
        (lambda old: make.published(follows=old.record, relation="reverses"), "a later record reverses it"),
        (lambda old: retract_source(old.citations.get().source), "it has no verified source that is not retracted"),
        (turn_against, "its bearing on the task has changed"),
    ],
)
def test_a_record_that_no_longer_stands_says_that_it_once_did(client, task, fall, why):
    edition = make.published(slug="letters", tasks=[task])
    make.judgement(task, cites=[edition])
    assert api(client)["assessment"]["changed"]

    fall(edition)

    for path in ("records/letters/", "records/letters/editions/1/"):
        answer = part(read(f"/{path}"), QUESTION)
        assert answer.startswith(f"No. It once did, and no longer can: {why}")
        assert "it first set “Typing”" in answer
        assert (api(client, path)["assessment"]["changed"], api(client, path)["assessment"]["code"]) == (
            False,
            "no-longer",
        )


def test_a_record_that_took_the_place_of_fallen_evidence_is_told_as_a_replacement(client, task):
    fallen, kept = make.published(tasks=[task]), make.published(slug="kept", tasks=[task])
    make.judgement(task, cites=[fallen])
    make.judgement(task, cites=[fallen, kept])
    acts.retract(record=fallen.record, by=make.author(), note="Wrong.")
    new = make.published(slug="letters", tasks=[task])
    make.judgement(task, cites=[kept, new], withdrawal_reason="The first was retracted.")

    answer = part(read("/records/letters/"), QUESTION)
    assert answer.startswith("Yes.")
    assert "it replaced the evidence for “Typing” (Clerk), which stayed Automating (Evidenced)" in answer
    assert api(client)["assessment"]["code"] == "replaced"
    assert api(client, "records/kept/")["assessment"]["code"] == "confirms"
    latest = words(read("/changes/").select_one(".entries > li"))
    assert "Evidence replaced" in latest
    assert "The first was retracted." in latest


def test_a_review_leaves_the_pages_when_its_task_is_retired(task):
    edition = make.published(slug="letters", tasks=[task])
    make.judgement(task, cites=[edition])
    make.revised(edition.record, means="Less.")
    addresses = ("/occupations/clerk/", "/records/letters/", "/changes/")
    assert all("nder review" in words(read(address)) for address in addresses)

    task.retired = True
    task.save()

    assert not any("nder review" in words(read(address)) for address in addresses)
    assert "A record that it cites was corrected. The task is retired" in words(read("/occupations/clerk/details/"))


def test_an_accepted_archive_link_stands_beside_the_frozen_citation(client):
    cited, copy = "https://www.example.org/report/", "https://archive.example.org/2024/report"
    make.published(slug="letters", source=make.source(url=cited))
    make.published(slug="other")
    accepted = {"accepted_by": make.author(), "accepted_at": timezone.now()}
    ArchiveCopy.objects.create(
        original=cited, url_key=url_key(cited), url=copy, captured_on=date(2024, 5, 3), **accepted
    )

    assert words(read("/records/letters/editions/1/").find("a", href=copy)) == "As it was on 3 May 2024"
    assert (api(client)["edition"], api(client)["citations"][0]["archived"]["url"]) == (1, copy)
    assert api(client, "records/other/")["citations"][0]["archived"] is None
    assert bundle_tables(body(client.get("/data/register.zip")))["archive_copies"][0]["url"] == copy


def test_staff_can_tell_a_live_record_with_a_pending_edition_from_one_never_published(editor_client):
    make.draft(slug="draft")
    make.submitted(slug="waiting")
    make.published(slug="live")
    edited = make.edit(make.published(slug="both").record, means="More.")
    acts.submit(record=edited, by=make.author(), kind="update", note="More.")

    download = "/admin/evidence/record/export/"
    statuses = {row["slug"]: row["status"] for row in csv_rows(body(editor_client.get(download)))}

    assert statuses == {"draft": "draft", "waiting": "pending", "live": "live", "both": "live; pending"}
