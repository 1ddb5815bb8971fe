from dataclasses import replace

import pytest

from evidence import acts
from evidence.models import Correction, Record
from evidence.records.snapshots import Snapshot
from tests import factories as make
from tests.forms import Form, words

pytestmark = pytest.mark.django_db


def offer(edition, replacing=None, **fields):
    snapshot = Snapshot.of(edition)
    snapshot = replace(snapshot, fields=snapshot.fields | fields)
    return acts.offer_correction(
        record=edition.record, snapshot=snapshot, public_note="It was four.", by=make.person(), replacing=replacing
    )


def page(correction):
    return f"/admin/evidence/correction/{correction.pk}/change/"


def test_it_touches_nothing_until_accepted_and_then_keeps_the_editors_own_work(editor_client, client):
    live = make.published("One site")
    pending = acts.submit(record=make.edit(live.record, means="Reworded."), by=make.author(), kind="typo", note="Typo.")
    correction = offer(live, headline="Four sites")
    assert (Record.objects.get().headline, live.record.editions.pending().get()) == ("One site", pending)

    Form(editor_client, page(correction)).press("decision", "accept")

    record = Record.objects.get()
    assert (record.headline, record.means, record.next_kind) == ("Four sites", "Reworded.", "correction")
    assert correction.by in record.writers.all()
    assert "Four sites" not in client.get(live.get_absolute_url()).text


def test_an_offer_that_was_revised_meanwhile_is_not_accepted_unseen(editor_client):
    live = make.published("One site")
    correction = offer(live, headline="Four sites")
    form = Form(editor_client, page(correction))
    offer(live, replacing=correction, headline="Forty sites")

    assert "has just changed" in words(form.press("decision", "accept"))
    assert Record.objects.get().headline == "One site"


@pytest.mark.parametrize(("decision", "state"), [("decline", "declined"), ("send-back", "sent-back")])
def test_turning_it_down_needs_a_note(editor_client, decision, state):
    correction = offer(make.published(), headline="Other")
    assert "Write a note" in words(Form(editor_client, page(correction)).press("decision", decision))
    Form(editor_client, page(correction)).fill(note="No source.").press("decision", decision)
    assert Correction.objects.values_list("state", "note").get() == (state, "No source.")
