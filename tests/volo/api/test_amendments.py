"""An editor amends a proposal and sends it back, and its sender revises it."""

from copy import deepcopy

import pytest

from evidence import acts
from evidence.models import AssessmentDraft, Bearing, Citation, Correction, Edition, Record
from occupations.models import Occupation
from tests import factories as make
from tests.evidence.admin.pages import form_url, review_url
from tests.evidence.admin.test_corrections import page as correction_url
from tests.evidence.assessments.drafts import entry, hygienist
from tests.evidence.assessments.test_screen import Screen
from tests.forms import Form, words
from tests.volo.api.test_proposal_loop import Program
from tests.volo.api.test_proposals import CITATION, PROPOSAL, URL
from tests.volo.exports.parsing import with_client
from volo.mcp.server import build

pytestmark = pytest.mark.django_db
SENT = PROPOSAL | {"means": "Less typing. Nurses like it."}
AMENDED = "Less typing. Some nurses like it."


@pytest.fixture
def program(vocabulary):
    make.task("Writing notes", of=make.occupation("Nurse"))
    return Program()


def pending():
    return Edition.objects.pending().get()


def send_back(client):
    Form(client, review_url(pending())).fill(note="Which hospital?").press("decision", "send-back")


@pytest.fixture
def url(program, editor_client):
    address = program("POST", URL, SENT)["url"]
    Form(editor_client, form_url(Record.objects.get())).fill(means=AMENDED, region="Kerry").press()
    send_back(editor_client)
    return address


def test_its_sender_reads_the_amendment_and_may_then_change_it(program, url):
    content = program("GET", url)["content"]
    assert content == SENT | {"means": AMENDED, "region": "Kerry", "seen": content["seen"]}

    for _ in range(2):
        program("PUT", url, content | {"means": "Less typing. Most nurses like it."})
    assert (pending().means, pending().region) == ("Less typing. Most nurses like it.", "Kerry")


def test_old_text_with_a_change_keeps_the_amendment_every_time(program, url):
    program("PUT", url, SENT | {"means": "Far less typing. Nurses like it."})
    assert (pending().means, pending().region) == ("Far less typing. Some nurses like it.", "Kerry")

    receipt = program("PUT", url, SENT | {"applies": "The county hospital."})
    assert (pending().means, pending().applies, pending().region) == (AMENDED, "The county hospital.", "Kerry")
    assert (receipt["status"], receipt["content"]["means"]) == ("waiting", AMENDED)


def test_words_merged_in_unread_are_not_signed_by_the_sender(program, url, editor):
    for applies in ("The county hospital.", "The city hospital."):
        program("PUT", url, SENT | {"applies": applies})
        assert (pending().means, pending().interpretation_entered_by) == (AMENDED, editor)

    program("PUT", url, program("GET", url)["content"])
    assert pending().interpretation_entered_by is None


def test_a_clash_is_named_and_nothing_is_saved(program, url):
    refusal = program(
        "PUT", url, SENT | {"means": "Less typing. All like it.", "region": "Cork", "check": "Ask."}, [400]
    )
    assert sorted(refusal) == ["means", "region"]
    assert Record.objects.values_list("means", "to_check").get() == (AMENDED, SENT["check"])


def test_an_amendment_made_after_it_was_read_is_not_erased(program, url):
    content = program("GET", url)["content"]
    make.edit(Record.objects.get(), region="Cork", by=make.person())
    assert "since you read it" in str(program("PUT", url, content, [400]))


@pytest.mark.parametrize("reads_it", [False, True])
def test_an_editors_links_and_signature_survive(program, editor, editor_client, reads_it):
    url, record = program("POST", URL, SENT)["url"], Record.objects.get()
    signed = {"verified_by": editor, "verified_on": record.interpreted_on, "read": "All of it"}
    added = [Citation(source=make.source(), tier="primary", **signed), Citation(source=make.source(), tier="secondary")]
    record.follows, record.relation = make.draft("Secret"), "updates"
    bearing = Bearing(task=record.bearings.get().task, effect="mixed")
    acts.save_draft(record=record, by=editor, citations=[*record.citations.all(), *added], bearings=[bearing])
    send_back(editor_client)
    content = program("GET", url)["content"]
    assert "secret" not in str(content).lower()

    measured = deepcopy(content if reads_it else SENT)
    measured["citations"][0]["measures"] = [{"value": "41%", "of": "notes", "where": "page 3"}]
    program("PUT", url, measured)

    signers = [(each.verified_by, each.opened) for each in pending().citations.order_by("source_id")]
    assert signers == [(program.contributor, ""), (editor, ""), (None, "")]
    assert (pending().bearings.get().effect, pending().follows.headline) == ("mixed", "Secret")
    assert pending().measures.get().value == "41%"


def test_an_amendment_shows_nothing_of_a_drafts_source(program, editor_client):
    make.draft(source=make.source(title="Secret report", url=CITATION["source"]["url"]))
    url = program("POST", URL, SENT)["url"]
    Form(editor_client, form_url(pending().record)).fill(**{"citations-0-tier": "secondary"}).press()
    send_back(editor_client)

    [citation] = program("GET", url)["content"]["citations"]
    assert (citation["source"], citation["tier"]) == (CITATION["source"], "secondary")


def test_review_shows_the_earlier_note_and_what_changed_since(program, url, editor_client):
    program("PUT", url, SENT | {"applies": "One hospital. Tralee."})
    program("PUT", url, SENT | {"applies": "One hospital. Tralee.", "check": "Ask."})

    page = editor_client.get(review_url(pending()))
    assert words(page, "#earlier blockquote") == "Which hospital?"
    assert {"Tralee.", "Ask."} <= set(words(page, "#earlier ins").split())


def test_a_revised_correction_does_not_undo_an_edition_published_since(program, editor_client):
    program("POST", URL, SENT)
    acts.publish(edition=(live := pending()), by=make.person())
    offered = SENT | {"corrects": live.slug, "applies": "Two hospitals."}
    url = program("POST", URL, offered)["url"]
    make.revised(Record.objects.get(), means=AMENDED)
    page = correction_url(Correction.objects.get())
    Form(editor_client, page).fill(note="Count again.").press("decision", "send-back")

    assert program("GET", url)["content"]["means"] == AMENDED
    assert list(program("PUT", url, offered | {"means": "Less typing. All like it."}, [400])) == ["means"]
    program("PUT", url, offered | {"applies": "Three hospitals."})

    form = Form(editor_client, page)
    assert words(form.response, "#earlier blockquote") == "Count again."
    assert "Three" in words(form.response, "#earlier ins")
    form.press("decision", "accept")
    assert Record.objects.values_list("means", "applies").get() == (AMENDED, "Three hospitals.")


@pytest.fixture
def assessment(program, editor_client):
    entry()
    address = program("POST", f"{URL}assessments/", hygienist())["url"]
    amendments = {"summary": "Amended.", "task2-reason": "It is dictation. Mostly."}
    Screen(editor_client, AssessmentDraft.objects.get()).decide("send-back", note="Plainer.", **amendments)
    return address


@pytest.mark.parametrize("reads_it", [False, True])
def test_a_first_assessment_keeps_its_code_and_its_amendments(program, assessment, editor_client, reads_it):
    entrys_page = AssessmentDraft.objects.get().occupation
    for check in ("Ask.", "Enquire."):
        content = program("GET", assessment)["content"] if reads_it else hygienist()
        program("PUT", assessment, content | {"check": check})

    screen = Screen(editor_client, AssessmentDraft.objects.get())
    assert (words(screen.response, "#earlier blockquote"), words(screen.response, "#earlier ins")) == (
        "Plainer.",
        "Enquire.",
    )
    screen.decide("publish")

    published = Occupation.objects.exclude(slug="nurse").get()
    assert (published, published.slug, published.codes.get().code) == (entrys_page, "dental-hygienist", "29-1292.00")
    assert published.summary == "Amended."
    assert published.tasks.get(slug="keep-charts").judgements.get().reason == "It is dictation. Mostly."


def test_an_amended_first_assessment_still_names_its_occupation(program, assessment):
    assert program("GET", assessment)["content"]["onet_code"] == "29-1292.00"


def test_a_clash_in_an_assessment_is_named_and_can_be_settled(program, assessment):
    assert list(program("PUT", assessment, hygienist(summary="Mine."), [400])) == ["summary"]
    content = program("GET", assessment)["content"]
    assert program("PUT", assessment, content | {"summary": "Mine."})["content"]["summary"] == "Mine."


@pytest.mark.django_db(transaction=True)
def test_an_assistant_is_told_of_a_clash_and_settles_it(program, url):
    own = {"kind": "record", "id": program("GET", url)["id"]}

    async def revise(client):
        refused = await client.call_tool("revise_proposal", own | {"content": SENT | {"region": "Cork"}})
        assert (refused.is_error, "region" in refused.content[0].text) == (True, True)
        content = (await client.call_tool("get_proposal", own)).structured_content["content"]
        await client.call_tool("revise_proposal", own | {"content": content | {"region": "Cork"}})

    with_client(build(program.secret), revise)
    assert (pending().means, pending().region) == (AMENDED, "Cork")
