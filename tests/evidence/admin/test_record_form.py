"""What the record's form and review page take, offer and question."""

import pytest
from django.utils import timezone

from evidence.models import Edition, Judgement, Record, Source
from tests import factories as make
from tests.evidence.admin.pages import RECORDS, form_url, judge_url, review_url
from tests.forms import Form, soup, words

pytestmark = pytest.mark.django_db
LOOK_UP = "/admin/evidence/source/look-up/"


def citing(client, **row):
    values = {f"citations-0-{name}": value for name, value in {"tier": "primary", **row}.items()}
    return Form(client, f"{RECORDS}add/").fill(headline="Software drafted 41% of letters", **values)


def test_a_new_source_its_number_and_a_signature_go_in_with_the_record(editor_client, editor):
    job = make.occupation()
    form = citing(editor_client, new_url="10.5555/x", new_title="A trial", sign="on", read="Page 3", opened="part")
    form.fill(event_date="2025-01", event_end="2025-06", countries="IE", scope="groups", groups="43")
    form.add_row("measures", value="41%", of="letters", where="page 3")
    form.fill(occupations=job.pk).add_row("findings", occupation=job.pk, text="Used it most.").press()

    record, source = Record.objects.get(), Source.objects.get()
    citation = record.citations.get()
    assert (record.event_end, record.countries, record.groups) == ("2025-06", ("IE",), ("43",))
    assert (source.identifier, source.url, record.measures.get().source) == ("10.5555/x", "", source)
    assert (citation.verified_by, citation.verified_on, citation.opened) == (editor, timezone.localdate(), "part")
    assert (record.findings.get().text, record.acts.count()) == ("Used it most.", 1)

    Form(editor_client, form_url(record)).press()
    assert record.acts.count() == 1


def test_a_pasted_link_that_is_on_file_cites_that_source(editor_client):
    source = make.source(url="https://arxiv.org/abs/2410.07095")
    citing(editor_client, new_url="arxiv.org/pdf/2410.07095v2").press()
    assert Record.objects.get().citations.get().source == Source.objects.get() == source


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({}, "Choose a source on file"),
        ({"new_url": "https://example.org/a"}, "cannot be blank"),
        ({"new_url": "javascript:x", "new_title": "T"}, "Enter an http"),
        ({"new_title": "T", "new_published": "soon"}, "is not a date"),
        ({"new_title": "T", "sign": "on"}, "Say what was read"),
        ({"new_title": "T", "sign": "on", "read": "Nothing", "opened": "no"}, "not opened is not verified"),
    ],
)
def test_a_bad_source_row_is_named_and_adds_nothing(editor_client, row, message):
    assert message in words(citing(editor_client, **row).press(), "#citations-group .errorlist")
    assert not Source.objects.exists()


def test_what_only_the_act_refuses_keeps_the_text_too(editor_client):
    row = {"new_url": "https://example.org/a", "new_title": "T", "tier": "primary"}
    page = citing(editor_client, **row).add_row("citations", **row).fill(means="Mine.").press()
    assert "Nothing was saved." in words(page, ".errorlist")
    assert (Form(editor_client, page)["means"], Source.objects.count(), Record.objects.count()) == ("Mine.", 0, 0)


def test_the_tick_signs_for_a_swapped_source(editor_client, editor):
    record = make.draft(by=editor)
    swap = {"citations-0-source": make.source().pk, "citations-0-sign": "on"}
    Form(editor_client, form_url(record)).fill(**swap).press()
    assert record.citations.get().verified_by == editor


def test_a_look_up_gives_details_or_the_source_on_file(editor_client, outside):
    outside.work("10.5555/x", title="A trial")
    assert editor_client.get(LOOK_UP, {"text": "doi:10.5555/x"}).json()["details"]["title"] == "A trial"
    source = make.source(identifier="10.5555/X")
    assert editor_client.get(LOOK_UP, {"text": "https://doi.org/10.5555/x"}).json()["existing"]["id"] == source.pk


def test_a_look_up_says_when_the_service_is_away(editor_client):
    assert "could not be asked" in editor_client.get(LOOK_UP, {"text": "10.5555/x"}).json()["problem"]
    assert editor_client.get(LOOK_UP, {"text": "https://example.org/a"}).json() == {}


def test_a_preview_shows_unsaved_edits_saves_nothing_and_leads_back_with_them(editor_client):
    record = make.draft("Saved words")
    form = Form(editor_client, form_url(record)).fill(headline="Unsaved words", means="One.\r\n\r\nTwo.")
    page = form.add_row("citations", new_title="A new source", tier="primary").press("_preview_unsaved")

    assert (words(page, "h1"), "A new source" in words(page)) == ("Unsaved words", True)
    assert (Record.objects.get().headline, Source.objects.count(), record.acts.count()) == ("Saved words", 1, 1)
    back = Form(editor_client, Form(editor_client, page, "main form").press())
    assert Record.objects.get().headline == "Saved words"
    preview = back.press("_preview")
    assert (Record.objects.get().means, Source.objects.count()) == ("One.\n\nTwo.", 2)
    assert soup(preview).find("a", string="Back to the form")["href"] == form_url(record)


def test_every_saved_draft_can_be_read_and_restored(editor_client):
    record = make.draft(means="First words.")
    for text in "Second words.", "Third words.":
        Form(editor_client, form_url(record)).fill(means=text).press()
    links = soup(editor_client.get(f"{RECORDS}{record.pk}/history/")).find_all("a", string="Saved draft")
    pages = [Form(editor_client, link["href"]) for link in links]

    for page, text in zip(pages, ["Third words.", "Second words.", "First words."], strict=True):
        assert text in words(page.response, "section.panel")
    pages[1].press()
    assert "just edited" in words(pages[2].press())
    assert Record.objects.get().means == "Second words."


def test_review_sets_each_number_beside_its_measure_and_names_the_rest(editor_client):
    record = make.draft("Software drafted 41% of letters and 12% of memos")
    form = Form(editor_client, form_url(record))
    assert "“41%”" in words(form.response, ".concerns")
    page = form.add_row("measures", value="41%", of="letters drafted", where="page 3").press("_submit")

    assert "41% 41% letters drafted." in words(page, ".numbers")
    assert "Cited at page 3" in words(page, ".passages")
    assert "12% No measure holds it." in words(page, ".numbers")
    assert ("“12%”" in words(page, ".concerns"), "“41%”" in words(page, ".concerns")) == (True, False)


def test_bulk_publishing_leaves_a_record_with_concerns_for_a_person(editor_client):
    plain, doubtful = make.submitted("Robots arrive"), make.submitted("Output rose 41%")
    form = Form(editor_client, RECORDS, "#changelist-form")
    page = form.fill(action="publish", _selected_action=[plain.record_id, doubtful.record_id]).press("index", "0")
    assert "was not published. The headline says “41%”" in words(page, ".error")
    assert Edition.objects.live().get() == plain


@pytest.mark.parametrize(
    ("is_own", "decision", "state"), [(True, "withdraw", "withdrawn"), (False, "decline", "declined")]
)
def test_a_submission_is_withdrawn_by_its_writer_or_declined_by_another(editor_client, editor, is_own, decision, state):
    form = Form(editor_client, review_url(make.submitted(by=editor if is_own else None)))
    assert [each["value"] for each in soup(form.response).select("[name=decision]")][2:] == [decision]
    form.fill(note="Not for us.").press("decision", decision)
    assert Edition.objects.get().state == state
    assert words(editor_client.get(RECORDS), ".field-status") == "Draft"


def test_an_error_opens_its_collapsed_section(editor_client):
    page = Form(editor_client, form_url(make.draft())).fill(relation="updates").press()
    assert "choose both" in words(page, ".field-follows .errorlist")
    assert soup(page).select("details[open] .field-follows")


def test_a_review_date_in_the_past_is_questioned(editor_client):
    form = Form(editor_client, judge_url(make.task())).fill(direction="automating", reason="A.", would_change="B.")
    assert "has passed" in words(form.fill(review_on="2020-01-01", limits="C.").press(), ".errorlist")
    form.fill(review_on="").press()
    assert Judgement.objects.get().limits == "C."
