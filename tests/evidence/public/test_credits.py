"""What a model drafted says so through every later edit, and no edit counts as a review (rule 14)."""

import pytest

from evidence import acts
from evidence.admin.assessments.addresses import start_url
from evidence.models import Judgement, Note, NoteSection
from tests import factories as make
from tests.evidence.admin.pages import form_url, judge_url, review_url
from tests.evidence.assessments.drafts import judging, proposed, publish
from tests.forms import Form, words
from tests.volo.exports.parsing import body, bundle_tables, csv_rows, feed

pytestmark = pytest.mark.django_db
UNREVIEWED = "No person has reviewed it."
EDITED = f"Drafted by Test model (model), edited by Ann (person). {UNREVIEWED}"
REASON = "Charts are dictated, and software already turns dictation into notes in many clinics."


@pytest.fixture
def editor():
    return make.person(first_name="Ann")


@pytest.fixture
def task():
    """With a judgement and an answer as the starter leaves them."""
    task = make.task("Keep charts", of=make.occupation("Dental hygienist"))
    make.judgement(task, reason=REASON)
    acts.write_answer(occupation=task.occupation, text="Charting is going to machines.", by=make.author())
    return task


def credit(said):
    return [each["name"] for each in said["drafted_by"]], said["approved_by"], said["unreviewed"]


def bundled(client, table, writers, key):
    tables = bundle_tables(body(client.get("/data/register.zip")))
    row, names = tables[table][-1], {each["contributor_id"]: each["name"] for each in tables["contributors"]}
    drafters = {names[each["contributor_id"]] for each in tables[writers] if each[key] == row[key]}
    return drafters, names.get(row["approved_by"]), row["unreviewed"]


def mend(client, record, **fields):
    Form(client, form_url(record)).fill(next_kind="typo", next_note="A word.", **fields).press("_submit")
    client.post(review_url(record.editions.pending().get()), {"decision": "publish"})


@pytest.mark.parametrize("signing", [{}, {"sign": "on"}])
def test_a_record_stays_a_models_and_unreviewed(editor_client, client, signing):
    first = make.published()

    mend(editor_client, first.record, means="The work is shifting there.", **signing)
    mend(editor_client, first.record, means="The work is moving there.")

    assert EDITED in words(client.get(first.get_absolute_url()))
    assert f"By Test model (model). {UNREVIEWED}" in words(client.get(first.permalink))
    assert EDITED in feed(client.get("/records.atom")).entries[0].summary
    assert credit(client.get(f"/api/v1/records/{first.slug}/").json()) == (["Test model", "Ann"], None, True)
    [row] = csv_rows(body(client.get("/records.csv")))
    assert (row["drafted_by"], row["approved_by"], row["unreviewed"]) == ("Test model (model); Ann (person)", "", "yes")
    assert bundled(client, "editions", "edition_writers", "edition_id") == ({"Test model", "Ann"}, None, "true")


def test_a_proposed_record_that_a_person_approved_stays_a_models_and_reviewed(editor_client, client):
    first = make.submitted()
    editor_client.post(review_url(first), {"decision": "publish"})
    assert "Drafted by Test model (model), approved by Ann (person)." in words(client.get(first.get_absolute_url()))

    mend(editor_client, first.record, means="The work is shifting there.", sign="on")

    page = words(client.get(first.get_absolute_url()))
    assert "Drafted by Test model (model), edited by Ann (person). Approved by Ann (person)." in page
    assert UNREVIEWED not in page


def test_a_submission_that_came_to_nothing_is_no_first_edition(editor_client, client):
    record = make.submitted().record
    Form(editor_client, form_url(record)).fill(means="Amended.").press("_submit")
    editor_client.post(review_url(record.editions.pending().get()), {"decision": "publish"})
    told = "Drafted by Test model (model) and Ann (person), approved by Ann (person)."
    assert told in words(client.get(f"/records/{record.slug}/"))


def judgement_in(client):
    return client.get("/api/v1/occupations/dental-hygienist/").json()["tasks"][0]["judgement"]


@pytest.mark.parametrize(
    "change",
    [
        {"reason": REASON.replace("many", "some")},
        {"direction": "augmented"},
        {"reason": "Wholly other words."},
        {
            "reason": f"{REASON[:50]} slides, while nobody I met has seen it work on a busy ward.",
            "would_change": "Trials",
        },
    ],
)
def test_a_judgement_does_while_the_models_words_last(editor_client, client, task, change):
    Form(editor_client, judge_url(task)).fill(**change).press()

    assert EDITED in words(client.get(task.get_absolute_url()), ".task")
    assert EDITED in words(client.get("/changes/"))
    assert csv_rows(body(client.get("/changes.csv")))[0]["unreviewed"] == "yes"
    assert credit(judgement_in(client)) == (["Test model", "Ann"], None, True)
    assert bundled(client, "judgements", "judgement_writers", "judgement_id") == ({"Test model", "Ann"}, None, "true")


def test_a_judgement_written_afresh_is_its_writers_alone(editor_client, client, task):
    Form(editor_client, judge_url(task)).fill(reason="I watched it done.", would_change="Errors in audits.").press()
    assert credit(judgement_in(client)) == (["Ann"], None, False)

    Form(make.signed_in(make.user(first_name="Bea")), judge_url(task)).fill(direction="human-led").press()
    assert credit(judgement_in(client)) == (["Bea"], None, False)


def test_publishing_ones_own_small_edit_of_an_assessment_approves_nothing(editor_client, client, task):
    edits = {"task1-reason": REASON.replace("many", "some"), "answer": "Charting is moving to machines."}
    Form(editor_client, start_url(task.occupation)).fill(**edits).press("decision", "publish")

    job = client.get("/api/v1/occupations/dental-hygienist/").json()
    assert credit(job["answer_credit"]) == credit(judgement_in(client)) == (["Test model", "Ann"], None, True)
    assert EDITED in words(client.get(task.occupation.get_absolute_url()), ".summary")
    assert bundled(client, "answers", "answer_writers", "answer_id") == ({"Test model", "Ann"}, None, "true")


def test_approving_a_models_proposal_is_a_review_and_reaffirming_is_not(editor, editor_client, client, task):
    ann = {"name": "Ann", "kind": "person"}
    publish(proposed(judging(reason=REASON.replace("many", "most"))), by=editor)
    assert credit(judgement_in(client)) == (["Test model"], ann, False)

    make.judgement(task, reason=REASON)
    Form(editor_client, judge_url(task)).fill(direction="augmented").press()
    assert judgement_in(client)["unreviewed"]
    acts.reaffirm(judgement=Judgement.objects.current().get(), by=editor)
    assert credit(judgement_in(client)) == (["Test model", "Ann"], None, True)


def test_a_note_stays_a_models_and_unreviewed(editor, client):
    note = Note(question="Has AI cost jobs?", answer="In a few places.", not_shown="How many.")
    sections = [(NoteSection(heading="So far", text="A little."), [make.published().record])]
    acts.save_note(note=note, sections=sections, by=make.author())
    acts.publish_note(note=note, by=make.author(), unreviewed=True)

    note.answer = "In some places."
    acts.save_note(note=note, sections=sections, by=editor)
    acts.publish_note(note=note, by=editor, kind="typo", public_note="A word.")

    assert EDITED in words(client.get(f"/notes/{note.slug}/"))
    assert credit(client.get(f"/api/v1/notes/{note.slug}/").json()) == (["Test model", "Ann"], None, True)
    assert bundled(client, "notes", "note_writers", "note_version_id") == ({"Test model", "Ann"}, None, "true")
