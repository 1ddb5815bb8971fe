"""Writing a record on its form, and submitting it."""

import pytest
from django.utils import timezone

from evidence.models import Edition, Record
from tests import factories as make
from tests.evidence.admin.pages import RECORDS, form_url, review_url
from tests.forms import Form, words

pytestmark = pytest.mark.django_db


def test_a_headline_starts_a_draft_and_submitting_lists_what_is_missing(editor_client):
    page = Form(editor_client, f"{RECORDS}add/").fill(headline="Robots stow parcels").press("_submit")

    assert Record.objects.get().slug == "robots-stow-parcels"
    assert not Edition.objects.exists()
    refusal = words(page, ".messagelist")
    assert "Saved, but not submitted." in refusal
    assert "Write “What you can check”." in refusal
    assert "Cite a verified source" in refusal


def test_one_form_takes_the_text_the_tasks_and_the_sources(editor_client, editor):
    task, stage = make.task(), make.stage()
    form = Form(editor_client, f"{RECORDS}add/").fill(
        headline="Robots stow parcels",
        stage=stage.pk,
        technology=make.draft().technology_id,
        event_date="March 2024",
        occupations=task.occupation_id,
        **dict.fromkeys(["applies", "means", "not_shown", "to_check"], "One.\r\n\r\nTwo."),
    )
    form.add_row("bearings", task=task.pk, effect="automation")
    form.add_row("citations", source=make.source().pk, tier="primary", verified_by=editor.pk, read="All of it")

    assert "ready to publish" in words(form.press("_submit"))
    edition = Edition.objects.get()
    assert (edition.event_date, edition.means, edition.interpreted_by) == ("2024-03", "One.\n\nTwo.", editor)
    assert edition.citations.get().verified_on == timezone.localdate()
    assert edition.bearings.get().task == task


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"event_date": "2025-02-30"}, "“2025-02-30” is not a date"),
        ({"event_date": "2999"}, "is in the future"),
        ({"relation": "updates"}, "choose both the record and the relation"),
        ({"citations-0-read": ""}, "Say what was read"),
        ({"headline": "A\0B"}, "Null characters are not allowed"),
        ({"means": "x" * 10_001}, "at most 10000 characters"),
    ],
)
def test_bad_input_is_named_and_nothing_is_saved(editor_client, values, message):
    record = make.draft()
    assert message in words(Form(editor_client, form_url(record)).fill(region="Wales", **values).press())
    assert Record.objects.get().region == ""


def test_the_same_task_or_source_twice_is_refused(editor_client):
    task = make.task()
    record = make.draft(tasks=[task])
    form = Form(editor_client, form_url(record)).add_row("bearings", task=task.pk, effect="mixed")
    form.add_row("citations", source=record.citations.get().source_id, tier="primary")
    refusal = words(form.press(), ".errorlist")
    assert "duplicate data for task" in refusal
    assert "duplicate data for source" in refusal


def test_two_rows_can_swap_their_tasks(editor_client):
    first, second = make.task(), make.task()
    record = make.draft(tasks={first: "automation", second: "mixed"})
    Form(editor_client, form_url(record)).fill(**{"bearings-0-task": second.pk, "bearings-1-task": first.pk}).press()
    assert dict(record.bearings.values_list("task", "effect")) == {second.pk: "automation", first.pk: "mixed"}


def test_a_task_of_another_occupation_stops_the_submission(editor_client):
    task = make.task("Stowing", of=make.occupation("Warehouse worker"))
    form = Form(editor_client, form_url(make.draft())).add_row("bearings", task=task.pk, effect="mixed")
    assert "Add Warehouse worker to the occupations, or remove “Stowing”." in words(form.press("_submit"), ".error")


def test_the_preview_is_the_public_template_even_for_a_bare_draft(editor_client):
    page = Form(editor_client, f"{RECORDS}add/").fill(headline="Only a headline").press("_preview")
    assert "Does it change the assessment?" in words(page, "article.record")
    assert "Only a headline" in words(page, "h1")


def test_an_edit_stays_private_until_it_is_published_with_a_note(editor_client, client):
    edition = make.published("Agents reached bronze")
    page = Form(editor_client, form_url(edition.record)).fill(headline="Agents replaced us").press("_submit")
    assert "typo fix, update or correction" in words(page, ".error")
    page = Form(editor_client, page).fill(next_kind="correction").press("_submit")
    assert "Write a public note" in words(page, ".error")
    review = Form(editor_client, page).fill(next_note="We understated it.").press("_submit")
    assert "replaced us" not in words(client.get(edition.get_absolute_url()))

    Form(editor_client, review).press("decision", "publish")

    public = words(client.get(edition.get_absolute_url()))
    assert "Agents replaced us" in public
    assert "We understated it." in public
    assert Form(editor_client, form_url(edition.record))["next_note"] == ""


def test_each_edition_keeps_its_own_tasks(editor_client, client):
    job = make.occupation()
    a, b, c = (make.task(title, of=job) for title in ("Alpha work", "Beta work", "Gamma work"))
    first = make.published(tasks=[a, b])
    form = Form(editor_client, form_url(first.record)).fill(next_kind="update", next_note="Another task.")
    review = form.fill(**{"bearings-1-task": c.pk}).press("_submit")
    Form(editor_client, review).press("decision", "publish")

    one, two = (words(client.get(f"{first.get_absolute_url()}editions/{n}/")) for n in (1, 2))
    assert ("Beta work" in one, "Gamma work" in one) == (True, False)
    assert ("Beta work" in two, "Gamma work" in two) == (False, True)


def test_a_cosignature_survives_an_unchanged_save_but_not_a_changed_figure(editor_client):
    edition = make.submitted(tier="secondary", means="It scored 16.9.\n\nThat is low.")
    Form(editor_client, review_url(edition)).press("decision", "cosign")

    Form(editor_client, form_url(edition.record)).press("_submit")
    assert Edition.objects.ready().get() == edition

    Form(editor_client, form_url(edition.record)).fill(means="It scored 19.6.\r\n\r\nThat is low.").press("_submit")
    assert not Edition.objects.ready().exists()
    assert "19.6" in Edition.objects.awaiting_cosignature().get().means


def test_old_addresses_redirect_once_and_are_never_handed_on(editor_client, client):
    record = make.published(slug="a").record
    for slug in "bac":
        form = Form(editor_client, form_url(record)).fill(slug=slug, next_kind="typo", next_note="Address.")
        Form(editor_client, form.press("_submit")).press("decision", "publish")

    assert [client.get(f"/records/{slug}/").url for slug in "ab"] == ["/records/c/"] * 2
    assert "once had, this address" in words(Form(editor_client, form_url(make.draft())).fill(slug="a").press())


def test_only_a_draft_that_was_never_submitted_can_be_deleted(editor_client):
    draft, submitted = make.draft(), make.submitted().record
    assert editor_client.post(f"{RECORDS}{submitted.pk}/delete/", {"post": "yes"}).status_code == 403
    Form(editor_client, f"{RECORDS}{draft.pk}/delete/").press()
    assert Record.objects.get() == submitted
