"""Rule 15: an answer or an inference does not outlive a record that it draws on."""

import json
from datetime import timedelta

import pytest
import time_machine
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.utils import timezone

from evidence import acts
from evidence.models import AssessmentDraft
from tests import factories as make
from tests.evidence.admin.pages import RECORDS, judge_url, review_url
from tests.evidence.assessments.drafts import assessed, proposed, publish
from tests.forms import Form, soup, words
from tests.volo.exports.parsing import body, bundle_tables, csv_rows, feed

pytestmark = pytest.mark.django_db
PAGE, API = "/occupations/writer/", "/api/v1/occupations/writer/"
ANSWER = "Postings fell 21%."


def prose(**named):
    judgement = {"direction": "automating", "reason": "One study saw 21%.", "would_change": "Another.", **named}
    return {"slug": "writer", "answer": ANSWER, "tasks": [{"slug": "copy", "judgement": judgement}], **named}


@pytest.fixture
def task():
    return make.task("Writing copy", slug="copy", of=make.occupation("Writer"))


@pytest.fixture
def study(task):
    return make.published("Postings fell", slug="study", tasks=[task], measures=["21%"], countries=["US"]).record


def state(client, query=""):
    """Whether the answer is shown, and whether the judgement is under review."""
    job = client.get(API + query).json()
    return job["answer"] == ANSWER, job["tasks"][0]["judgement"]["under_review"]


def named(client):
    job = client.get(API).json()
    return job["draws_on"], job["tasks"][0]["judgement"]["draws_on"]


def retract(record):
    acts.retract(record=record, by=make.person(), note="Wrong.")


def refile(record):
    record.bearings.all().delete()
    record.occupations.set([make.occupation()])
    make.revised(record, kind="update")


def demote(record):
    record.stage.can_move = False
    acts.revise_stage(stage=record.stage, by=make.person())


def screen(client, task):
    return Form(client, f"/admin/evidence/assessmentdraft/add/?occupation={task.occupation_id}")


SETBACKS = {
    "corrected": lambda record: make.revised(record, headline="Postings fell less"),
    "number changed in an update": lambda r: (r.measures.update(value="12%"), make.revised(r, kind="update")),
    "refiled": refile,
    "retracted": retract,
    "reversed": lambda record: make.published(follows=record, relation="reverses"),
    "source retracted": lambda r: acts.retract_source(source=r.citations.get().source, by=make.person(), note="No."),
    "stage demoted": demote,
}


@pytest.mark.parametrize("setback", SETBACKS.values(), ids=SETBACKS)
def test_by_default_prose_draws_on_every_record_filed_there(client, study, setback):
    assessed(prose())
    assert state(client) == (True, False)

    setback(study)

    assert state(client) == (False, True)


def test_a_typo_fix_a_draft_a_borrowed_record_and_another_task_leave_an_inference(client, task, study):
    other = make.published(tasks=[make.task(of=task.occupation)]).record
    assessed(prose())
    make.revised(study, kind="typo", means="Spelt right.")
    acts.submit(record=make.edit(study, means="Not yet."), by=make.author(), kind="correction", note="Waits.")
    retract(make.published(scope="all").record)
    assert state(client) == (True, False)

    retract(other)

    assert state(client) == (False, False)


def test_a_record_that_was_filed_elsewhere_before_the_words_were_written_is_not_drawn_on(client, study):
    refile(study)
    assessed(prose())

    retract(study)

    assert state(client) == (True, False)


def test_naming_no_record_differs_from_not_saying(client, study):
    assessed(prose(draws_on=[]))
    make.revised(study, means="Corrected.")
    assert (named(client), state(client)) == (([], []), (True, False))

    assessed(prose(draws_on=None))
    assert (named(client), state(client)) == ((None, None), (True, False))
    retract(study)
    assert state(client) == (False, True)


def test_a_named_record_may_be_filed_anywhere_and_makes_nothing_evidenced(client, study):
    broad = make.published("A survey of all work", slug="survey", scope="all").record
    assessed(prose(draws_on=["survey"]))
    make.revised(broad, kind="typo", slug="the-survey")
    make.edit(broad, slug="a-private-address")
    retract(study)

    assert (named(client), state(client)) == ((["the-survey"], ["the-survey"]), (True, False))
    assert client.get(API).json()["tasks"][0]["judgement"]["basis"] == "inference"
    assert "Draws on: A survey of all work" in words(client.get(PAGE), "#task-copy")
    retract(broad)
    assert state(client) == (False, True)


def test_every_format_is_told(client, editor_client, study):
    assessed(prose(draws_on=["study"]))
    assert ANSWER in client.get(PAGE).text

    make.revised(study, headline="Postings fell less")

    page = client.get(PAGE)
    assert ANSWER not in page.text
    assert "1 judgement is under review" in soup(page).select_one("meta[name=description]")["content"]
    assert "A record that it draws on was corrected. See the record" in words(page, "#task-copy .banner")
    for address in ("/occupations/", "/search/?q=copy", "/changes/", "/records/study/"):
        assert "under review" in words(client.get(address), "main").lower(), address
    [entry] = [
        each.summary for each in feed(client.get("/occupations/writer.atom")).entries if "saw 21%" in each.summary
    ]
    assert "Under review" in entry
    row = csv_rows(body(client.get("/changes.csv")))[-1]
    assert (row["under_review"], row["draws_on"], row["draws_on_stated"]) == ("yes", "study", "yes")
    assert client.get("/api/v1/changes/").json()["results"][-1]["judgement"]["draws_on"] == ["study"]
    tables = bundle_tables(body(client.get("/data/register.zip")))
    assert [(row["shown"], row["draws_on_stated"]) for row in tables["answers"]] == [("false", "true")]
    for name in ("answer_draws_on", "answer_flags", "judgement_draws_on", "review_flags"):
        assert [row["record_id"] for row in tables[name]] == [str(study.pk)]
    desk = words(editor_client.get("/admin/"))
    assert "1 judgement under review" in desk
    assert "1 answer to confirm or rewrite" in desk


def test_confirming_and_reaffirming_lift_it_and_each_earlier_day_reads_as_it_did(client, editor, task, study):
    assessed(prose(draws_on=["study"]))
    days = [timezone.now() + timedelta(days=count) for count in range(3)]
    with time_machine.travel(days[1]):
        retract(study)
    with time_machine.travel(days[2]):
        admin = make.signed_in(editor.user)
        Form(admin, judge_url(task), "form[action*=reaffirm]").press()
        assert state(client) == (False, False)
        form = screen(admin, task)
        assert "A record that it draws on was retracted" in words(form.response, "#occupation")
        form.fill(holds="on").press("decision", "publish")

        assert [state(client, f"?as_of={day.date()}") for day in days] == [(True, False), (False, True), (True, False)]
        assert named(client) == (["study"], ["study"])
        assert "Postings fell Since retracted" in words(client.get(PAGE), "#task-copy")


def test_the_screen_names_records_or_none_or_goes_back_to_the_default(client, editor_client, task, study):
    make.published(slug="elsewhere")
    assessed(prose())
    link = "https://example.org/records/elsewhere/editions/1/?utm_source=x"

    form = screen(editor_client, task).fill(draws_on="study", draws_on_other=link, **{"task1-draws_on": "(none)"})
    form.press("decision", "publish")
    assert named(client) == (["elsewhere", "study"], [])

    screen(editor_client, task).fill(summary="Writes.").press("decision", "publish")
    assert named(client) == (["elsewhere", "study"], [])

    screen(editor_client, task).fill(draws_on=[], **{"task1-draws_on": []}).press("decision", "publish")
    assert named(client) == (None, None)


def test_the_judging_form_names_records_and_keeps_what_was_typed(client, editor_client, task, study):
    assessed(prose())
    refused = Form(editor_client, judge_url(task)).fill(draws_on="study", draws_on_other="misspelt").press()
    assert "There is no live record “misspelt”." in words(refused)

    form = Form(editor_client, refused)
    assert form.data["draws_on"] == ["misspelt", "study"]
    form.fill(draws_on="study").press()
    Form(editor_client, judge_url(task)).fill(reason="In other words.").press()

    assert named(client)[1] == ["study"]


def test_an_inference_written_while_its_record_was_corrected_is_not_published_unread(
    client, editor_client, task, study
):
    assessed(prose())
    form = Form(editor_client, judge_url(task)).fill(reason="It saw 21%, as we said.")
    make.revised(study, headline="Postings fell less")

    refused = form.press()

    assert state(client)[1]
    assert Form(editor_client, refused)["reason"] == "It saw 21%, as we said."


@pytest.mark.parametrize("slug", ["unknown", "private", "study"])
def test_only_a_live_record_can_be_newly_named(study, slug):
    make.submitted(slug="private")
    retract(study)

    with pytest.raises(ValidationError) as refusal:
        proposed(prose(draws_on=[slug]))

    told = [f"There is no live record “{slug}”."]
    assert refusal.value.message_dict == {"draws_on": told, "tasks.0.judgement.draws_on": told}


def test_a_draft_is_stale_once_a_record_that_it_names_is_corrected(task):
    elsewhere = make.published(slug="elsewhere").record
    draft = proposed(prose(draws_on=["elsewhere"]))
    make.revised(elsewhere, means="Corrected.")

    with pytest.raises(ValidationError, match="has a new edition"):
        publish(draft)


def test_a_file_names_records_and_what_it_leaves_out_stays(client, study, tmp_path, capsys):
    ann = make.user().username
    for content in (prose(draws_on=["study"]), {"slug": "writer", "answer": "In other words."}):
        (tmp_path / "writer.json").write_text(json.dumps(content))
        call_command("import_assessments", tmp_path / "writer.json", "--model", "A model", "--as", ann, "-v", "2")
        publish(AssessmentDraft.objects.waiting().get())
        assert named(client) == (["study"], ["study"])

    assert "The answer is reworded, and what it draws on is unchanged" in capsys.readouterr().out


def test_the_pages_that_retract_or_correct_list_all_that_rests_on_the_record(editor_client, study):
    assessed(prose())
    make.note("Has it cost jobs?", cites=study.editions.live())
    pending = acts.submit(record=make.edit(study, means="Less."), by=make.author(), kind="correction", note="Less.")
    reversal = make.submitted(follows=study, relation="reverses")
    source = f"/admin/evidence/source/{study.citations.get().source_id}/retract/"

    for address in (f"{RECORDS}{study.pk}/retract/", review_url(pending), review_url(reversal), source):
        told = words(editor_client.get(address), ".warning")
        for each in ("1 judgement, 1 answer and 1 note", "Writing copy", "The answer for Writer", "Has it cost jobs?"):
            assert each in told, address


def test_reaffirming_is_accepted_again_once_there_is_new_evidence(editor_client, task, study):
    def reaffirm():
        return words(Form(editor_client, judge_url(task), "form[action*=reaffirm]").press(), ".messagelist")

    make.judgement(task, cites=study.editions.live())
    assert reaffirm() == "Reaffirmed."
    assert "nothing has changed since" in reaffirm()

    make.published(tasks=[task])

    assert reaffirm() == "Reaffirmed."


def test_a_summary_does_not_rest_on_a_retracted_record(client, task, study):
    make.judgement(task, cites=study.editions.live())
    assert "it rests on a published record. The evidence comes from the US." in words(client.get(PAGE), ".summary")

    retract(study)

    assert "it rests on a published record" not in client.get(PAGE).text
    assert "1 judgement was evidenced when we made it" in words(client.get(PAGE), ".summary")


def test_a_record_does_not_say_that_a_judgement_under_review_stands_or_repeat_its_reason_unflagged(client, task):
    def assessment(record):
        return client.get(f"/api/v1/records/{record.slug}/").json()["assessment"]["text"]

    demo, use = make.published(stage="capability", tasks=[task]), make.published(tasks=[task])
    make.judgement(task)
    make.revised(demo.record, means="Less.")
    assert assessment(demo).endswith("on its own. 1 linked judgement is under review.")

    make.judgement(task, cites=[use], reason="It saw 21%.")
    make.revised(use.record, means="It was 12%.")
    assert assessment(use).endswith("Why: It saw 21%. That judgement is now under review.")


def test_records_that_carry_no_judgement_are_not_called_the_evidence(client, study):
    assessed(prose())

    assert "not a finding from any source. The one record on file comes from the US." in words(
        client.get(PAGE), ".summary"
    )

    unassessed = make.occupation()
    (
        make.published(occupations=[unassessed], countries=["IE"]),
        make.published(occupations=[unassessed], countries=["IE"]),
    )
    assert "The records on file come from Ireland." in words(client.get(unassessed.get_absolute_url()))


def test_a_task_that_was_never_judged_has_no_newer_evidence(editor_client, study):
    def listed(queue):
        return words(editor_client.get(f"/admin/evidence/tasktojudge/?needs={queue}"), "#result_list")

    assert "Writing copy" not in listed("newer-evidence")
    assert "Writing copy" in listed("first-evidence")
