"""Rules 4 and 7, through the judgement form."""

import pytest

from evidence import acts
from evidence.models import Judgement
from tests import factories as make
from tests.evidence.admin.pages import judge_url
from tests.forms import Form, words

pytestmark = pytest.mark.django_db


@pytest.fixture
def task():
    return make.task("Stowing")


@pytest.fixture
def judging(editor_client, task):
    return lambda: Form(editor_client, judge_url(task)).fill(
        direction="automating", reason="Why.", would_change="What."
    )


@pytest.fixture
def reaffirming(editor_client, task):
    return lambda: Form(editor_client, judge_url(task), 'form[action$="/reaffirm/"]')


@pytest.fixture
def cited(task):
    edition = make.published(tasks=[task])
    make.judgement(task, cites=[edition])
    return edition


def is_flagged():
    return Judgement.objects.flagged().exists()


def test_citing_nothing_is_an_inference_and_citing_a_standing_record_is_evidence(task, judging, client):
    judging().press()
    assert "≈ Platform inference" in words(client.get(task.get_absolute_url()))
    edition = make.published(tasks=[task])
    judging().fill(editions=edition.pk).press()
    assert [judgement.basis for judgement in task.judgements.all()] == ["evidenced", "inference"]


@pytest.mark.parametrize(
    ("stage", "effect", "why"),
    [
        ("capability", "automation", "Capability evidence cannot move a judgement"),
        ("deployment", "against", "it cuts against automation, which opposes “Automating”"),
        ("deployment", "augmentation", "it points to augmentation, which opposes “Automating”"),
        ("deployment", "untested", "it does not test this task"),
    ],
)
def test_a_record_that_does_not_stand_is_refused_with_the_reason(task, judging, stage, effect, why):
    edition = make.published(stage=stage, tasks={task: effect})
    assert why in words(judging().fill(editions=edition.pk).press())
    assert not Judgement.objects.exists()


def test_an_unpublished_edition_cannot_be_cited(task, judging):
    edition = make.submitted(tasks=[task])
    assert "no longer live" in words(judging().fill(editions=edition.pk).press())
    assert not Judgement.objects.exists()


def test_standing_evidence_is_dropped_only_with_a_public_reason(task, cited, judging, client):
    assert "give a public reason" in words(judging().fill(editions=[]).press())
    judging().fill(editions=[], withdrawal_reason="One site is too few.").press()
    assert task.judgements.current().get().basis == "inference"
    assert "One site is too few." in words(client.get("/changes/"))


def test_replacing_an_inference_is_not_announced_as_withdrawing_evidence(task, judging, client):
    make.judgement(task, "new")
    judging().fill(withdrawal_reason="One site is too few.").press()
    assert task.judgements.current().get().direction == "automating"
    assert "Evidence withdrawn" not in words(client.get("/changes/"), ".entries")


def test_a_judgement_made_meanwhile_is_shown_before_it_is_replaced(task, judging, editor_client):
    form = judging().fill(reason="Mine.")
    make.judgement(task, "new", reason="Theirs.")

    page = form.press()
    assert "Somebody judged this task while you were writing" in words(page)
    assert "Theirs." in words(page, "blockquote")
    Form(editor_client, page).press()

    assert task.judgements.current().get().reason == "Mine."


@pytest.mark.parametrize(("kind", "flagged"), [("typo", False), ("update", False), ("correction", True)])
def test_rewording_flags_only_when_it_is_a_correction(cited, kind, flagged):
    make.revised(cited.record, kind=kind, headline="Reworded")
    assert is_flagged() == flagged


@pytest.mark.parametrize("what", ["stage", "bearing", "citation"])
def test_changed_grounds_flag_whatever_the_label(cited, what):
    record = cited.record
    if what == "bearing":
        record.bearings.update(effect="mixed")
    if what == "citation":
        record.citations.update(source=make.source())
    make.revised(record, kind="typo", stage=make.stage("adoption" if what == "stage" else "deployment"))
    assert is_flagged()


def test_reaffirming_moves_to_the_live_edition_and_clears_the_flag(task, cited, reaffirming):
    corrected = make.revised(cited.record, headline="Corrected")
    reaffirming().press()
    assert not is_flagged()
    assert task.judgements.current().get().editions.get() == corrected


def test_reaffirming_does_not_clear_a_flag_that_the_editor_never_saw(cited, reaffirming):
    form = reaffirming()
    make.revised(cited.record, headline="Corrected")
    assert "Look again first" in words(form.press())
    assert is_flagged()


@pytest.mark.parametrize(
    ("event", "why"),
    [
        ("retraction", "Every record that it cites is retracted"),
        ("reversal", "a later record reverses it"),
        ("source", "no verified source that is not retracted"),
        ("stage", "Deployment evidence cannot move a judgement"),
    ],
)
def test_fallen_evidence_flags_the_judgement_and_cannot_be_reaffirmed(
    cited, editor, editor_client, reaffirming, event, why
):
    match event:
        case "retraction":
            acts.retract(record=cited.record, by=editor, note="Wrong.")
        case "reversal":
            make.published(stage="constraint", follows=cited.record, relation="reverses")
        case "source":
            acts.retract_source(source=cited.citations.get().source, by=editor, note="Withdrawn.")
        case "stage":
            Form(editor_client, f"/admin/evidence/stage/{cited.stage_id}/change/").fill(can_move=[]).press()

    assert why in words(reaffirming().press())
    assert is_flagged()


def test_a_search_that_found_nothing_is_signed(task, editor, editor_client):
    Form(editor_client, f"/admin/evidence/emptysearch/add/?task={task.pk}").fill(note="Trade press.").press()
    search = task.empty_searches.get()
    assert (search.by, search.note) == (editor, "Trade press.")


def test_a_stage_definition_goes_live_on_save_and_keeps_a_history(editor_client, client):
    stage = make.stage("pilot")
    Form(editor_client, f"/admin/evidence/stage/{stage.pk}/change/").fill(definition="Tried somewhere real.").press()
    assert "Tried somewhere real." in words(client.get("/method/"))
    assert "A trial in a real workplace" in words(editor_client.get(f"/admin/evidence/stage/{stage.pk}/history/"))
