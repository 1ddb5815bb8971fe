"""A later starter, from `load_starter` to the lists on which an editor publishes it."""

import re
from datetime import date

import pytest

from evidence import acts
from evidence.importers import starter
from evidence.importers.starter import load_starter
from evidence.models import Answer, AssessmentDraft, Correction, Edition, Judgement, Note, Record, StarterOffer
from occupations.models import BusinessFunction, Task
from tests import factories as make
from tests.evidence.importers.test_starter_offers import files, offer, page  # noqa: F401
from tests.forms import Form, select, words

NOTE = {"question": "Why?", "answer": "So.", "not_shown": "Much."}


@pytest.fixture
def loaded(files):  # noqa: F811
    load_starter()
    return files


def publish_all(client, said, what):
    """On the list that the command named."""
    form = Form(client, re.search(rf"Publish the {what}.*: (\S+)", said)[1])
    rows = [box.attrs["value"] for box in select(form.response, ".action-select")]
    return words(form.fill(action="publish", _selected_action=rows).press("index", "0"), ".messagelist")


def test_records_go_first_and_then_nothing_is_left_under_review(loaded, editor_client, client):
    job, record = loaded
    record |= {"means": "Plainer.", "citations": [record["citations"][0] | {"publisher": "Press", "authors": ["Ada"]}]}
    job |= {"answer": "Sharper.", "draws_on": ["charts"]}
    for task in job["tasks"]:
        task["judgement"]["draws_on"] = []

    said = offer()
    assert "Run this again" in said
    assert not AssessmentDraft.objects.open().exists()
    assert "1 offered correction accepted" in publish_all(editor_client, said, "corrections")
    live = client.get("/api/v1/records/charts/").json()
    assert (live["citations"][0]["source"]["publisher"], live["reviewed"]) == ("Press", None)
    assert Edition.objects.live().get().note.endswith("has revised its wording and account of its sources.")
    assert Judgement.objects.flagged().exists()

    assert "1 assessment draft published" in publish_all(editor_client, offer(), "assessment")
    assert (Answer.objects.shown().get().text, Judgement.objects.flagged().count()) == ("Sharper.", 0)
    assert offer().startswith("Occupations offered: 0, records offered: 0")
    assert not select(editor_client.get("/admin/evidence/assessmentdraft/"), ".action-select")


@pytest.mark.parametrize(
    ("corrected_on", "is_first_release", "kind"),
    [
        (date(2025, 7, 1), False, "update"),
        (date(2025, 7, 1), True, "correction"),
        (date(2025, 7, 2), False, "correction"),
    ],
)
def test_a_correction_is_offered_only_to_an_edition_that_lacks_it(loaded, corrected_on, is_first_release, kind):
    if is_first_release:
        StarterOffer.objects.all().delete()
    loaded[1].update(means="Plainer.", correction="It was wrong.", corrected_on=corrected_on)
    offer()
    loaded[1].update(means="Plainer still.")
    offer()

    offered = Correction.objects.get()
    assert (offered.kind, "It was wrong." in offered.public_note) == (kind, kind == "correction")
    assert offered.content["fields"]["means"] == "Plainer still."


def reword(record, by):
    make.edit(record, by=by, means="Ours.")


def republish(record, by):
    acts.publish(acts.submit(record=make.edit(record, by=by, means="Ours."), by=by, kind="update", note="Ours."), by=by)


def warn(record, by):
    acts.add_notice(record=record, by=by, note="Queried.")


@pytest.mark.parametrize(
    ("work", "refusal"), [(reword, "unpublished work"), (republish, "same words"), (warn, "notice")]
)
def test_the_list_refuses_what_would_undo_an_editors_work(loaded, editor_client, work, refusal):
    work(Record.objects.get(), make.person())
    live, loaded[1]["means"] = Edition.objects.live().get(), "Plainer."

    assert refusal in publish_all(editor_client, offer(), "corrections")
    assert (Edition.objects.live().get(), Correction.objects.get().state) == (live, "waiting")


def test_a_second_update_builds_on_the_first(loaded):
    for means in "Plainer.", "Plainest.":
        loaded[1]["means"] = means
        offer()
        acts.publish_starter_correction(Correction.objects.waiting().get(), by=make.person())
    assert Edition.objects.live().get().means == "Plainest."


def test_what_rests_on_a_retracted_record_is_named_and_not_waited_for(loaded):
    job, record = loaded
    acts.retract(record=Record.objects.get(), by=make.person(), note="Untrue.")
    record["means"], job["draws_on"] = "Plainer.", ["charts"]

    said = offer()
    assert "dental-hygienist was not offered. It rests on records that are not published here: charts." in said
    assert "Run this again" not in said
    assert not Correction.objects.exists()


def test_no_answer_is_offered_over_an_editors_contrary_judgement(loaded):
    make.judgement(Task.objects.get(slug="clean-teeth"), "new", by=make.person())
    loaded[0]["answer"] = "Sharper."
    offer()
    assert not AssessmentDraft.objects.open().exists()


def test_a_rewritten_note_becomes_its_draft_until_an_editor_writes_in_it(files):  # noqa: F811
    entry = starter.read_folder("notes")["why"] = NOTE | {
        "sections": [{"heading": "A", "text": "B", "cites": ["charts"]}]
    }
    load_starter()
    entry["answer"] = "Because."

    assert "Publish the note “Why?”" in offer()
    note = Note.objects.get()
    assert (note.answer, note.versions.get().answer) == ("Because.", "So.")

    note.answer, entry["answer"] = "Ours.", "Again."
    acts.save_note(note=note, sections=[(each, each.records.all()) for each in note.sections.all()], by=make.person())
    offer()
    assert Note.objects.get().answer == "Ours."


def test_the_editor_is_told_a_new_occupations_function(files, monkeypatch):  # noqa: F811
    functions = {"care": {"occupations": ["dental-hygienist"]}}
    monkeypatch.setattr("evidence.importers.starter.advice.read_functions", lambda: functions)
    function = BusinessFunction.objects.create(slug="care", title="Care", summary="Looking after people.")
    offer()
    acts.publish_starter_assessment(AssessmentDraft.objects.get(), by=make.person())

    assert f"Add “{page().title}” to the function “Care”" in offer()
    assert not function.occupations.exists()
