"""Two editors have one assessment open."""

import pytest

from evidence.assessments.plan import Plan
from tests import factories as make
from tests.clashes import keep
from tests.evidence.assessments.drafts import proposed
from tests.evidence.assessments.test_screen import Screen
from tests.forms import words

pytestmark = pytest.mark.django_db


@pytest.fixture
def draft():
    return proposed()


def second_save(draft, ann, bob):
    hers, his = (Screen(make.signed_in(make.user()), draft) for _ in range(2))
    assert "The draft is saved" in words(hers.decide("save", **ann))
    return Screen(his.client, his.decide("save", **bob))


def stored(draft):
    return Plan.current(type(draft).objects.get(pk=draft.pk)).page


def test_both_editors_sentences_and_titles_are_kept(draft):
    ann = {"summary": "Keeps teeth healthy. Ann ends.", "task1-reason": "It is done by hand. Ann says so."}
    bob = {"summary": "Keeps teeth healthy. Bob ends.", "task1-reason": "It is all done by hand."}
    screen = second_save(draft, ann | {"job_titles": "Hygienist\nAnn’s"}, bob | {"job_titles": "Bob’s"})
    assert "The draft is saved" in words(screen.decide("save"))

    page = stored(draft)
    assert (page.summary, page.job_titles) == ("Keeps teeth healthy. Ann ends. Bob ends.", ["Ann’s", "Bob’s"])
    assert page.task("clean-teeth").judgement.reason == "It is all done by hand. Ann says so."


@pytest.mark.parametrize(("side", "summary"), [("mine", "His."), ("theirs", "Hers.")])
def test_a_clash_stays_until_it_is_settled(draft, side, summary):
    screen = second_save(draft, {"summary": "Hers."}, {"summary": "His."})
    for button in (("decision", "save"), ("_resume", "1"), ("decision", "publish"), ("decision", "send-back")):
        screen = Screen(screen.client, screen.fill(note="Why.").press(*button))
        assert "Summary Theirs: Hers. Yours: His." in words(screen.response, "#clashes"), button
        assert (stored(draft).summary, type(draft).objects.get().status) == ("Hers.", "waiting")

    assert "The draft is saved" in words(keep(screen, side).decide("save"))
    assert stored(draft).summary == summary


def test_a_reason_never_joins_another_editors_direction(draft):
    ann = {"task1-direction": "automating", "task1-reason": "A machine does it."}
    screen = second_save(draft, ann, {"task1-reason": "It is done by hand. It will stay so."})
    assert "Theirs: Automating A machine does it." in words(screen.response, "#clashes")
    keep(screen, "theirs").decide("save")

    judgement = stored(draft).task("clean-teeth").judgement
    assert (judgement.direction, judgement.reason) == ("automating", "A machine does it.")


def test_save_draft_keeps_a_typed_note_for_its_writer_until_it_is_sent(draft, editor_client):
    saved = Screen(editor_client, draft).decide("save", summary="Amended.", note="Say more.")
    assert Screen(editor_client, saved)["note"] == Screen(editor_client, draft)["note"] == "Say more."
    assert "Say more." not in Screen(make.signed_in(make.user()), draft).response.text

    Screen(editor_client, draft).decide("send-back")
    draft.refresh_from_db()
    assert (draft.status, draft.note, Screen(editor_client, draft)["note"]) == ("sent-back", "Say more.", "")
