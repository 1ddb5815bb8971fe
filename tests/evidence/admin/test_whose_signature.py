"""Only a person signs for that person. A name that somebody else entered says so (rule 9)."""

from dataclasses import replace

import pytest

from evidence import acts
from evidence.models import Correction, Edition, Record, SavedDraft, Source, Token
from evidence.records.snapshots import Snapshot
from tests import factories as make
from tests.evidence.admin.pages import RECORDS, form_url, review_url
from tests.forms import Form, words
from tests.volo.api.test_proposals import CITATION, PROPOSAL, post
from tests.volo.exports.parsing import body, bundle_tables, csv_rows, feed

pytestmark = pytest.mark.django_db
ENTERED = "as entered by Ann (person)"


@pytest.fixture
def editor():
    return make.person(first_name="Ann")


@pytest.fixture
def bea():
    return make.person(first_name="Bea")


def save(client, record, button="_save", **fields):
    named = {name.replace("source_", "citations-0-"): value for name, value in fields.items()}
    return Form(client, form_url(record)).fill(**named).press(button)


def source_part(client, record):
    return words(client.get(f"{RECORDS}{record.pk}/preview/"), "#source")


def restore(client, saved):
    Form(client, f"{RECORDS}{saved.act.record_id}/drafts/{saved.pk}/").press()


@pytest.mark.parametrize("kind", ["person", "model"])
def test_anothers_name_is_shown_everywhere_with_who_entered_it(editor, editor_client, client, bea, kind):
    other, record = bea if kind == "person" else make.author(), make.draft(by=make.person())

    review = save(editor_client, record, "_submit", interpreted_by=other.pk, source_verified_by=other.pk)

    assert words(review, ".review").count(ENTERED) == 2
    assert not Edition.objects.independent_of(editor).exists()
    editor_client.post(review_url(record.editions.get()), {"decision": "publish"})
    assert words(client.get(f"/records/{record.slug}/")).count(f"by {other}, {ENTERED}") == 2
    assert feed(client.get("/records.atom")).entries[0].summary.count(f"by {other}, {ENTERED}") == 2
    said, ann = client.get(f"/api/v1/records/{record.slug}/").json(), {"name": "Ann", "kind": "person"}
    assert said["interpretation_entered_by"] == said["citations"][0]["verification_entered_by"] == ann
    [row] = csv_rows(body(client.get("/records.csv")))
    assert row["interpretation_entered_by"] == row["source_verification_entered_by"] == str(editor)
    tables = bundle_tables(body(client.get("/data/register.zip")))
    assert tables["editions"][0]["interpretation_entered_by"] == str(editor.pk)
    assert tables["citations"][0]["verification_entered_by"] == str(editor.pk)


def test_it_becomes_their_own_when_they_sign_and_not_when_they_save(editor, editor_client, bea):
    record, beas = make.draft(by=editor), make.signed_in(bea.user)
    save(editor_client, record, interpreted_by=bea.pk, source_verified_by=bea.pk)

    save(beas, record, region="Kent")
    assert source_part(beas, record).count(ENTERED) == 2
    save(beas, record, sign="on", source_sign="on")
    assert "entered" not in source_part(beas, record)
    assert source_part(beas, record).count("by Bea (person)") == 2


@pytest.mark.parametrize(
    "change", [{"read": "Every table"}, {"tier": "secondary"}, {"opened": "whole"}, {"verified_on": "2024-04-01"}]
)
def test_a_verification_lapses_when_anybody_else_changes_it(editor_client, bea, change):
    changed, own = make.draft(by=bea), make.draft(by=bea)
    fields = {f"source_{name}": value for name, value in change.items()}

    assert "is not verified" in words(save(editor_client, changed, **fields))
    save(make.signed_in(bea.user), own, **fields)

    assert [record.citations.get().verified_by for record in (changed, own)] == [None, bea]


@pytest.mark.parametrize("field", ["headline", "applies", "means", "not_shown", "to_check"])
def test_rewritten_prose_is_no_longer_under_its_signature(editor_client, client, bea, field):
    first = make.published(by=bea)

    save(editor_client, first.record, "_submit", next_kind="update", next_note="More.", **{field: "Ann’s words."})
    editor_client.post(review_url(Edition.objects.pending().get()), {"decision": "publish"})

    assert f"{ENTERED}. Bea did not sign these words." in words(client.get(first.get_absolute_url()))
    assert "entered" not in words(client.get(first.permalink), "#source")


def test_an_edit_of_something_else_leaves_both_signatures(editor_client, bea):
    record = make.draft(by=bea, means="One.\n\nTwo.")
    save(editor_client, record, region="Kent")
    assert source_part(editor_client, record).count("by Bea (person)") == 2
    assert "entered" not in source_part(editor_client, record)


def test_restoring_brings_back_what_was_signed_and_what_was_only_entered(editor_client, bea):
    record, third = make.draft(by=bea), make.signed_in(make.user())
    save(editor_client, record, means="Ann’s words.", source_read="Nothing")
    signed, entered = SavedDraft.objects.order_by("pk")

    restore(third, signed)
    assert (source_part(third, record).count("by Bea (person)"), "entered" in source_part(third, record)) == (2, False)
    restore(third, entered)
    assert ENTERED in source_part(third, record)


def test_nobody_restores_what_its_signer_took_back(editor_client, bea):
    record = make.draft(by=bea)
    save(make.signed_in(bea.user), record, means="I was wrong.", source_read="Only the abstract")

    restore(editor_client, SavedDraft.objects.earliest("pk"))

    assert record.citations.values_list("read", "verified_by").get() == ("All of it", None)
    assert ENTERED in source_part(editor_client, record)


@pytest.mark.parametrize("edited_meanwhile", [False, True])
def test_an_accepted_correction_is_signed_only_as_it_was_sent(vocabulary, editor_client, bea, edited_meanwhile):
    make.task("Writing notes", of=make.occupation("Nurse"))
    tokens = [Token(contributor=each, label="Script") for each in (bea, make.author())]
    for token in tokens:
        acts.issue_token(token=token, by=bea)
    post(tokens[0].secret, PROPOSAL)
    editor_client.post(review_url(Edition.objects.get()), {"decision": "publish"})
    record = Record.objects.get()
    reread = {"corrects": record.slug, "means": "Less writing.", "citations": [CITATION | {"read": "Page 3"}]}
    post(tokens[1].secret, PROPOSAL | reread)
    if edited_meanwhile:
        save(editor_client, record, applies="Two hospitals.")

    Form(editor_client, f"/admin/evidence/correction/{Correction.objects.get().pk}/change/").press("decision", "accept")

    told = source_part(editor_client, record)
    assert (told.count("by Test model (model)"), told.count(ENTERED)) == (2, edited_meanwhile)


def test_who_entered_a_name_is_nothing_to_clash_over(editor_client, bea):
    record = make.published(by=bea).record
    save(editor_client, record, "_submit", means="Ann’s words.", next_kind="update", next_note="More.")
    acts.publish(edition=Edition.objects.pending().get(), by=bea)
    live = Snapshot.of(Edition.objects.live().get())
    offered = replace(live, fields=live.fields | {"region": "Kent", "interpretation_entered_by_id": None})
    correction = acts.offer_correction(record=record, snapshot=offered, public_note="Where.", by=make.author())
    save(make.signed_in(make.user()), record, applies="Two hospitals.")

    Form(editor_client, f"/admin/evidence/correction/{correction.pk}/change/").press("decision", "accept")

    assert Record.objects.values_list("region", "applies").get() == ("Kent", "Two hospitals.")


def test_a_finding_that_a_colleague_reworded_is_not_the_interpreters(editor, editor_client, bea):
    record = make.draft(by=bea, findings={make.occupation(): "Used it most."})

    save(editor_client, record)
    assert ENTERED not in source_part(editor_client, record)
    save(editor_client, record, **{"findings-0-text": "Used it least."})
    assert f"by {bea}, {ENTERED}" in source_part(editor_client, record)


def test_restoring_a_draft_puts_no_deleted_source_back_on_file(editor_client, editor):
    record = make.draft(source=make.source(identifier="10.5555/real", title="Invented"))
    saved, source = record.acts.get().draft, record.citations.get().source
    acts.save_draft(record=record, citations=[], by=editor)
    source.delete()

    restore(editor_client, saved)

    assert record.citations.get().source.title == "Invented"
    assert acts.add_source(source=Source(identifier="10.5555/real", title="Right")).title == "Right"
