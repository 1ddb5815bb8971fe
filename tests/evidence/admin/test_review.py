"""The review page, and what follows publication: notices, retraction, restoring and history."""

import pytest

from evidence import acts
from evidence.models import Edition
from tests import factories as make
from tests.evidence.admin.pages import RECORDS, form_url, review_url
from tests.forms import Form, soup, words

pytestmark = pytest.mark.django_db


def resubmitted(record, **fields):
    return acts.submit(record=make.edit(record, **fields), by=make.author(), kind="correction", note="A slip.")


def test_it_compares_words_sources_and_tasks_with_the_live_edition(editor_client):
    task = make.task()
    live = make.published("Agents scored 16.9 today", tasks=[task])
    make.judgement(task, cites=[live])
    live.record.bearings.update(effect="mixed")
    live.record.citations.create(source=make.source(title="Erratum", url="https://example.org/e"), tier="primary")

    page = editor_client.get(review_url(resubmitted(live.record, headline="Agents scored 19.6 today")))

    assert words(page, "del") == "16.9 Points to automation"
    assert words(page, "ins").startswith("19.6 Mixed Erratum")
    assert soup(page).select_one('a[href="https://example.org/e"]')
    assert "1 judgement rests on this record" in words(page)
    frame = editor_client.get(soup(page).iframe["src"])
    assert "Agents scored 19.6 today" in words(frame, "h1")
    assert "frame-ancestors 'self'" in frame["Content-Security-Policy"]


def test_publishing_makes_the_reviewed_edition_live_not_the_working_copy(editor_client):
    edition = make.submitted("Reviewed")
    form = Form(editor_client, review_url(edition))
    make.edit(edition.record, headline="Slipped in")
    form.press("decision", "publish")
    assert Edition.objects.live().get().headline == "Reviewed"


def test_a_new_submission_voids_the_one_under_review(editor_client):
    edition = make.submitted()
    form = Form(editor_client, review_url(edition))
    resubmitted(edition.record, headline="Slipped in")

    page = form.fill(note="Looks fine.").press("decision", "publish")

    assert "voided this edition" in words(page)
    assert Form(editor_client, page)["note"] == "Looks fine."
    assert not Edition.objects.published().exists()


@pytest.mark.parametrize("part", ["verified", "interpreted", "wrote", "submitted"])
def test_whoever_had_a_hand_in_it_cannot_cosign(editor_client, editor, part):
    record = make.draft(tier="secondary", **({"interpreted_by": editor} if part == "interpreted" else {}))
    if part == "verified":
        record.citations.update(verified_by=editor)
    if part == "wrote":
        Form(editor_client, form_url(record)).fill(region="Wales").press()
    edition = acts.submit(record=record, by=editor if part == "submitted" else make.author())

    assert "You cannot co-sign" in words(Form(editor_client, review_url(edition)).press("decision", "cosign"))
    assert "Ask a second editor" in words(Form(editor_client, review_url(edition)).press("decision", "publish"))
    assert Edition.objects.awaiting_cosignature().get() == edition


def test_a_retracted_primary_source_needs_a_cosignature(editor_client, editor):
    edition = make.submitted()
    acts.retract_source(source=edition.citations.get().source, by=editor, note="Withdrawn.")
    assert "Ask a second editor" in words(Form(editor_client, review_url(edition)).press("decision", "publish"))


def test_sending_back_needs_a_note_that_the_writer_then_sees(editor_client):
    writer = make.person("Contributor")
    edition = make.submitted(by=writer)
    form = Form(editor_client, review_url(edition))
    assert "Write a note" in words(form.press("decision", "send-back"))

    form.fill(note="Give the sample size.").press("decision", "send-back")

    assert "Give the sample size." in words(make.signed_in(writer.user).get(form_url(edition.record)))
    assert "was sent back" in words(form.press("decision", "publish"))


def test_retracting_shows_what_rests_on_it_and_voids_what_is_waiting(editor_client, client):
    task = make.task("Stowing")
    live = make.published("Robots stow", tasks=[task])
    make.judgement(task, cites=[live])
    resubmitted(live.record, region="Wales")
    form = Form(editor_client, f"{RECORDS}{live.record_id}/retract/")
    assert "Stowing (Automating)" in words(form.response)

    form.fill(note="The trial never ran.").press()

    assert "The trial never ran." in words(client.get(live.get_absolute_url()))
    assert "Robots stow" not in words(client.get("/records/"))
    assert "under review" in words(client.get(task.occupation.get_absolute_url())).lower()
    assert not Edition.objects.pending().exists()


def test_reinstating_is_a_correction(editor_client, editor):
    record = make.published().record
    acts.retract(record=record, by=editor, note="Doubtful.")
    form = Form(editor_client, form_url(record)).fill(next_kind="update", next_note="It was right after all.")
    page = form.press("_submit")
    assert "Reinstating a retracted record is a correction" in words(page)

    review = Form(editor_client, page).fill(next_kind="correction").press("_submit")
    Form(editor_client, review).press("decision", "publish")

    assert Edition.objects.live().get().number == 2


def test_an_editor_alone_can_put_a_notice_on_secondary_evidence(editor_client, client):
    live = make.published(tier="secondary")
    Form(editor_client, f"{RECORDS}{live.record_id}/notice/").fill(note="The figure is disputed.").press()
    assert "The figure is disputed." in words(client.get(live.get_absolute_url()))


def test_an_earlier_edition_can_be_restored_but_not_over_unseen_edits(editor_client):
    first = make.published("First words", tasks=[make.task()])
    record = first.record
    record.bearings.all().delete()
    make.revised(record, headline="Second words")
    form = Form(editor_client, f"{review_url(first)}restore/")
    make.edit(record, headline="Third words")

    page = form.press()
    assert "just edited the working copy" in words(page)
    Form(editor_client, page).press()

    record.refresh_from_db()
    assert (record.headline, record.bearings.count(), record.citations.count()) == ("First words", 1, 1)
    assert Edition.objects.live().get().headline == "Second words"


def test_the_history_has_every_act_with_who_and_why(editor_client, editor):
    edition = make.submitted(tier="secondary")
    Form(editor_client, review_url(edition)).fill(note="Read it twice.").press("decision", "cosign")
    Form(editor_client, review_url(edition)).press("decision", "publish")
    acts.retract(record=edition.record, by=editor, note="Fabricated.")

    page = editor_client.get(f"{RECORDS}{edition.record_id}/history/")

    assert words(page, "#content tbody th") == "Retracted Published Co-signed Submitted Drafted"
    assert f"{editor.name} (person) Co-signed Read it twice." in words(page)
    assert "Test model (model) Drafted" in words(page)
