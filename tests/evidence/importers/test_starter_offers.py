"""The starter's loader, on a starter of one occupation and one record that each test can bring out again."""

from copy import deepcopy
from datetime import date
from io import StringIO

import pytest
from django.core.management import call_command

from evidence import acts
from evidence.assessments.baseline import live_page
from evidence.importers.starter import load_starter
from evidence.models import Answer, AssessmentDraft, Correction, Edition, Judgement, Record, Source
from occupations.models import Occupation, Task
from tests import factories as make
from tests.evidence.assessments.drafts import assessed, entry, hygienist, judging, publish

RECORD = {
    "state": "published",
    "headline": "Software wrote 41% of charts",
    "stage": "deployment",
    "technology": "cognitive-automation",
    "event_date": "2025-01",
    "event_end": "2025-06",
    "countries": ["IE"],
    "occupations": ["dental-hygienist"],
    "interpreted_on": date(2025, 7, 1),
    **dict.fromkeys(("applies", "means", "not_shown", "check"), "Some words."),
    "findings": [{"occupation": "dental-hygienist", "text": "Used it most."}],
    "bearings": [{"task": "dental-hygienist/keep-charts", "effect": "automation"}],
    "citations": [
        {
            "title": "The report",
            "url": "https://example.org/report",
            "tier": "primary",
            "read": "Page 3",
            "opened": "part",
            "verified_on": date(2025, 7, 1),
            "measures": [{"value": "41%", "of": "charts", "where": "page 3"}],
        }
    ],
}


@pytest.fixture
def files(vocabulary, monkeypatch):
    job = hygienist()
    job["tasks"][1]["judgement"]["cites"] = ["charts"]
    job["tasks"][0]["statements"] = [1]
    folders = {"occupations": {job.pop("slug"): job}, "records": {"charts": deepcopy(RECORD)}, "notes": {}}
    monkeypatch.setattr("evidence.importers.starter.read_functions", dict)
    monkeypatch.setattr("evidence.importers.starter.read_folder", lambda name: folders[name])
    return job, folders["records"]["charts"]


def offer(*options):
    out = StringIO()
    call_command("load_starter", *options, stdout=out)
    return out.getvalue()


def page():
    return live_page(Occupation.objects.get(slug="dental-hygienist"))


@pytest.mark.parametrize("has_catalogue", [False, True])
def test_the_first_run_publishes_it_unreviewed(files, has_catalogue):
    has_catalogue and entry()
    load_starter()

    assert {
        (each.author.kind, each.approved_by) for each in (*Judgement.objects.all(), Answer.objects.shown().get())
    } == {("model", None)}
    assert sorted(Judgement.objects.values_list("basis", flat=True)) == ["evidenced", "inference"]
    assert (Occupation.objects.count(), page().tasks[0].statements) == (1, [1])
    edition = Edition.objects.live().get()
    assert (edition.event_end, edition.countries, edition.citations.get().opened) == ("2025-06", ("IE",), "part")
    assert (edition.measures.get().value, edition.findings.get().text) == ("41%", "Used it most.")
    assert "Occupations offered: 0, records offered: 0" in offer()


def test_an_existing_register_is_offered_each_part_once_it_has_what_that_rests_on(files):
    editor = make.person()
    offer("--dry-run")
    assert not AssessmentDraft.objects.exists()

    assert "Run this again" in offer()
    offer()
    assert (Occupation.objects.count(), Record.objects.count()) == (0, 0)
    draft = AssessmentDraft.objects.get()
    acts.amend_assessment(draft=draft, content=draft.latest.content | {"summary": "Ours."}, by=editor)
    publish(draft)

    assert "records offered: 1" in offer()
    acts.publish(edition=Edition.objects.pending().get(), by=editor)
    assert "Occupations offered: 1" in offer()
    publish(AssessmentDraft.objects.waiting().get())

    assert (page().summary, page().tasks[1].judgement.cites) == ("Ours.", ["charts"])
    assert page().answer == hygienist()["answer"]
    assert "Run this again" not in offer()
    assert AssessmentDraft.objects.count() == 2


def test_a_later_starter_spares_what_editors_have_changed(files):
    job, _ = files
    load_starter()
    make.judgement(Task.objects.get(slug="clean-teeth"), "new", by=make.person())
    assessed({"slug": "dental-hygienist", "title": "Our title", "job_titles": ["Our name"]})
    before = page()

    job |= {"title": "Another title", "summary": "Better.", "job_titles": ["Hygienist", "Oral hygienist"]}
    job["tasks"][0]["judgement"]["reason"] = "Reworded."
    job["tasks"][1]["judgement"]["cites"] = []
    offer()
    offer()

    assert page() == before
    publish(AssessmentDraft.objects.waiting().get())
    after = page()
    assert (after.title, after.summary, after.job_titles) == ("Our title", "Better.", ["Our name", "Oral hygienist"])
    assert (after.tasks[0], after.tasks[1].judgement.cites) == (before.tasks[0], [])


def test_a_declined_draft_or_a_job_that_editors_assessed_is_not_offered(files):
    offer()
    acts.decline(AssessmentDraft.objects.get(), by=make.person(), note="No.")
    assert "left as your editors have them: 1" in offer()

    assessed()
    assessed(judging(reason="Ours."))
    offer()
    assert not AssessmentDraft.objects.waiting().exists()


def test_a_published_record_is_offered_a_correction_that_keeps_an_editors_later_edition(files):
    _, record = files
    load_starter()
    stored = make.edit(Record.objects.get(), by=(editor := make.person()), means="An editor’s words.")
    acts.publish(edition=acts.submit(record=stored, by=editor, kind="update", note="More."), by=editor)

    record |= {"applies": "Four sites.", "correction": "There were four sites."}
    offer()
    offer()

    assert Record.objects.get().applies == "Some words."
    acts.accept_correction(correction=Correction.objects.get(), by=editor)
    assert Record.objects.values_list("applies", "means").get() == ("Four sites.", "An editor’s words.")


def test_new_detail_for_a_published_record_is_offered_as_an_update(files):
    load_starter()
    files[1]["countries"] = ["IE", "GB"]
    offer()
    acts.accept_correction(correction=Correction.objects.get(), by=make.person())

    record = Record.objects.get()
    assert (set(record.countries), record.next_kind, Edition.objects.get().countries) == (
        {"GB", "IE"},
        "update",
        ("IE",),
    )


def test_an_untouched_draft_is_brought_up_to_date_and_a_deleted_one_stays_deleted(files):
    job, record = files
    job["tasks"][1]["judgement"]["cites"], record["state"] = [], "draft"
    load_starter()

    record["citations"][0]["title"], record["applies"] = "Its real title", "Four sites."
    offer()
    assert (Record.objects.get().applies, Source.objects.get().title) == ("Four sites.", "Its real title")

    Record.objects.get().delete()
    record["applies"] = "Five."
    offer()
    assert not Record.objects.exists()
