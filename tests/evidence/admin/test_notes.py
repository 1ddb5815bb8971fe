"""A note, from its form to every format."""

import pytest
from django.db import IntegrityError

from evidence import acts
from evidence.models import Note, NoteSection, NoteVersion, NoteVersionSection
from tests import factories as make
from tests.forms import Form, words
from tests.volo.exports.parsing import ask, body, bundle_tables, csv_rows, feed

pytestmark = pytest.mark.django_db
PAGE = "/notes/has-ai-cost-jobs/"


@pytest.fixture
def edition():
    return make.published("Clerks were let go", occupations=[make.occupation("Clerk")])


def drafted(edition, answer="In a few places."):
    note = Note(question="Has AI cost jobs?", answer=answer, not_shown="How many.")
    sections = [(NoteSection(heading="Offices", text="Zebras once did the filing."), [edition.record])]
    acts.save_note(note=note, sections=sections, by=make.author())
    return note


def published(edition):
    return acts.publish_note(note=drafted(edition), by=make.person())


def review(client, note):
    return Form(client, f"/admin/evidence/note/{note.pk}/publish/")


def everything_public(client, edition):
    paths = ["/", "/notes/", PAGE, "/changes/", "/changes.csv", "/changes.atom", "/notes.atom", "/search/?q=zebra"]
    paths += ["/api/v1/notes/", "/api/v1/changes/", "/occupations/clerk/", edition.get_absolute_url()]
    said = {path: client.get(path).getvalue().decode() for path in paths}
    return said | {"bundle": str(bundle_tables(body(client.get("/data/register.zip"))))}


def test_it_is_written_previewed_and_published_in_the_admin(editor_client, editor, client, edition):
    form = Form(editor_client, "/admin/evidence/note/add/").fill(question="Has AI cost jobs?", answer="A few.")
    form.fill(**{"sections-0-heading": "Offices", "sections-0-text": "Some.", "sections-0-records": edition.record_id})
    assert "Say what it does not show" in words(form.press("_preview"))
    note = Note.objects.get()
    page = Form(editor_client, f"/admin/evidence/note/{note.pk}/change/").fill(not_shown="How many.").press("_preview")
    assert "Clerks were let go" in words(editor_client.get(f"/admin/evidence/note/{note.pk}/preview/"))
    assert client.get(PAGE).status_code == 404

    Form(editor_client, page).press()

    assert f"approved by {editor}" in words(client.get(PAGE))
    assert edition.permalink in client.get(PAGE).text


def test_a_published_note_reaches_every_format_and_a_draft_none(client, edition):
    note = drafted(edition)
    assert [path for path, text in everything_public(client, edition).items() if "cost jobs" in text] == []

    acts.publish_note(note=note, by=make.person())
    note.answer = "Marker"
    acts.save_note(note=note, sections=[], by=make.author())

    said = everything_public(client, edition)
    assert [path for path, text in said.items() if "Has AI cost jobs?" not in text or "Marker" in text] == []
    assert next(entry.title for entry in feed(client.get("/occupations/clerk.atom")).entries).startswith("Note")
    assert csv_rows(body(client.get("/changes.csv")))[0]["url"].endswith(f"{PAGE}versions/1/")


@pytest.mark.django_db(transaction=True)
def test_an_assistant_reads_what_the_api_gives(client, edition, settings):
    settings.SITE_URL = "https://volo.example.org"
    published(edition)
    [listed] = ask("list_notes").structured_content["results"]
    assert ask("get_note", slug=listed["slug"]).structured_content == client.get(f"/api/v1{PAGE}").json()


@pytest.mark.parametrize(
    "undermine",
    [
        lambda edition: acts.retract(record=edition.record, by=make.author(), note="Wrong."),
        lambda edition: make.revised(edition.record, headline="Clerks were kept"),
        lambda edition: make.published(follows=edition.record, relation="reverses"),
        lambda edition: acts.retract_source(source=edition.citations.get().source, by=make.author(), note="Wrong."),
        lambda edition: acts.revise_stage(stage=demoted(edition.stage), by=make.author()),
    ],
    ids=["retracted", "corrected", "reversed", "source", "stage"],
)
def test_a_correction_travels_to_it(client, editor_client, edition, undermine):
    published(edition)
    assert "Under review" not in words(client.get(PAGE))

    undermine(edition)

    assert all("Under review" in words(client.get(path)) for path in (PAGE, "/notes/", "/"))
    assert client.get(f"/api/v1{PAGE}").json()["under_review"]
    assert "1 note under review" in words(editor_client.get("/admin/"))


def demoted(stage):
    stage.can_move = False
    return stage


def test_publishing_again_ends_the_review_and_the_first_version_keeps_its_address(client, editor_client, edition):
    note = published(edition).note
    assert "same as the live version" in words(review(editor_client, note).fill(kind="update", public_note="X").press())
    corrected = make.revised(edition.record, headline="Clerks were kept")

    assert "does not end" in words(review(editor_client, note).fill(kind="typo", public_note="X").press())
    review(editor_client, note).fill(kind="update", public_note="It still holds.").press()

    assert "Under review" not in words(client.get(PAGE))
    assert corrected.permalink in client.get(PAGE).text
    first = words(client.get(f"{PAGE}versions/1/"))
    assert "has been replaced" in first
    assert "Clerks were let go" in first


def test_only_what_was_shown_is_published(editor_client, edition):
    note = drafted(edition)
    form = review(editor_client, note)
    note.answer = "Everywhere."
    acts.save_note(note=note, sections=[(each, [edition.record]) for each in note.sections.all()], by=make.author())

    assert "has just changed" in words(form.press())
    assert not NoteVersion.objects.exists()


def test_it_cannot_be_published_on_a_retracted_record(editor_client, edition):
    note = drafted(edition)
    acts.retract(record=edition.record, by=make.author(), note="Wrong.")
    assert "is retracted. Stop citing it" in words(editor_client.get(f"/admin/evidence/note/{note.pk}/publish/"))


def test_a_retracted_note_keeps_its_page_and_leaves_the_lists(client, editor_client, edition):
    note = published(edition).note
    Form(editor_client, f"/admin/evidence/note/{note.pk}/retract/").fill(public_note="Overstated.").press()

    assert "This note was retracted Overstated." in words(client.get(PAGE))
    assert "cost jobs" not in client.get("/notes/").text + client.get(edition.get_absolute_url()).text


@pytest.mark.parametrize(
    "tamper",
    [
        lambda version: NoteVersion.objects.update(answer="Other."),
        lambda version: NoteVersionSection.objects.update(text="Other."),
        lambda version: version.sections.create(heading="More", text="More."),
        lambda version: version.sections.get().editions.clear(),
        lambda version: version.sections.get().editions.add(make.published()),
    ],
)
def test_the_database_refuses_to_rewrite_a_version(edition, tamper):
    with pytest.raises(IntegrityError, match="This is frozen"):
        tamper(published(edition))


def test_the_starters_notes_are_a_models_and_unreviewed(starter, client):
    notes = client.get("/api/v1/notes/").json()["results"]
    assert [(note["author"]["kind"], note["approved_by"], note["under_review"]) for note in notes] == [
        ("model", None, False)
    ] * 3
