import pytest
from django.core.management.sql import emit_post_migrate_signal
from django.utils import timezone

from evidence import acts
from evidence.models import Note, NoteSection
from tests import factories
from tests.contents import built_once
from tests.forms import Form, select, words
from volo.mcp.tools import find_evidence
from volo.search.excerpts import excerpt
from volo.search.query import parse
from volo.search.synonyms import check_synonyms, default_lines, read_synonyms

pytestmark = pytest.mark.django_db

MENU, FORM = "/admin/search/synonymlist/", "/admin/search/synonymlist/1/change/"
AS_TYPED, PHRASE, APART = "A bank shrank", "Job cuts, then more job-cuts, at a bank", "Cuts to a job"


@pytest.fixture
@built_once
def register(db):
    first = factories.published(AS_TYPED, means="A long aside. " * 20 + "There was one layoff.")
    factories.published(PHRASE, source=factories.source(title="Redundancies"))
    factories.published(APART)
    job = factories.occupation()
    factories.task("Handling dismissals and redundancies", of=job)
    factories.task("Planning", description="Plans for many things, and now and then for layoffs.", of=job)
    for question in ("Who was laid off?", "Any layoffs?", "Where were the job cuts?"):
        note = Note(question=question, answer="Some.", not_shown="How many.")
        acts.save_note(
            note=note, sections=[(NoteSection(heading="So", text="Far."), [first.record])], by=factories.author()
        )
        acts.publish_note(note=note, by=factories.author(), unreviewed=True)


def headlines(client, q):
    return [each["headline"] for each in client.get("/api/v1/records/", {"q": q}).json()["results"]]


def test_synonyms_are_found_after_the_very_words_and_explained_in_every_format(register, client, search):
    found = search("layoffs")
    assert (found["records"], found["tasks"]) == (
        [AS_TYPED, PHRASE],
        ["Planning", "Handling dismissals and redundancies"],
    )
    assert (found["notes"][0], len(found["notes"])) == ("Any layoffs?", 3)

    for address in ("/search/?q=layoffs", f"/search/?q=layoffs&as_of={timezone.now().year}", "/records/?q=layoffs"):
        page = client.get(address)
        assert "“layoffs” also finds: lay-offs, laid off, job cuts," in words(page, "#synonyms")
        assert [each.text() for each in select(page, "#records h3")] == [AS_TYPED, PHRASE]
        assert words(page, "#records h3 mark") == "Job cuts job cuts"
    tasks = client.get("/search/tasks/?q=layoffs")
    assert (words(tasks, "h3 mark"), words(tasks, "h3")[:8]) == ("dismissals redundancies", "Planning")

    for answer in (client.get("/api/v1/records/?q=layoffs").json(), find_evidence(q="layoffs")):
        assert [each["headline"] for each in answer["results"]] == [AS_TYPED, PHRASE]
        assert "job cuts" in answer["synonyms"]["layoffs"]
    assert "synonyms" not in client.get("/api/v1/records/?q=bank").json()


def test_several_words_have_synonyms_too_and_quotation_marks_turn_them_off(register, client):
    assert headlines(client, "job cuts") == [PHRASE, APART, AS_TYPED]
    assert headlines(client, "the job cuts shrank") == headlines(client, '"layoffs"') == [AS_TYPED]
    assert headlines(client, "layoffs zebra") == []


def test_a_synonym_is_marked_only_where_it_stands_whole():
    query = parse("layoffs", read_synonyms("layoffs, job cuts"))

    assert excerpt(["A job, and (job cuts)."], query) == "A job, and (<mark>job</mark> <mark>cuts</mark>)."
    assert excerpt(["Job cuts.", "Layoffs."], query) == "<mark>Layoffs</mark>."


def test_an_editors_list_counts_at_once_and_what_they_delete_stays_deleted(register, client):
    editor = factories.signed_in(factories.user("Editor"))
    assert headlines(client, "lender") == []
    assert "Nobody has changed" in words(editor.get("/admin/search/synonymlist/1/history/", follow=True))
    form = Form(editor, editor.get(MENU, follow=True))
    assert form["lines"].strip() == default_lines()

    form.fill(lines="Lenders;\tbank\n\n<b>, shrank").press()
    emit_post_migrate_signal(verbosity=0, interactive=False, db="default")

    assert (len(headlines(client, "lender")), headlines(client, "layoffs")) == (2, [AS_TYPED])
    assert "also finds: <b>." in words(client.get("/search/?q=shrank"), "#synonyms")
    assert "Lenders" in words(editor.get("/admin/search/synonymlist/1/history/"))

    Form(editor, FORM).fill(lines="").press()
    assert headlines(client, "lender") == []
    assert headlines(client, "layoffs") == [AS_TYPED]


def test_two_editors_first_changes_are_both_kept(editor_client):
    first, second = Form(editor_client, FORM), Form(factories.signed_in(factories.user("Editor")), FORM)
    first.fill(lines=f"kite, glider\n{default_lines()}").press()

    refused = second.fill(lines=f"{default_lines()}\noven, stove").press()
    Form(second.client, refused).press()

    assert Form(editor_client, FORM)["lines"].strip() == f"kite, glider\n{default_lines()}\noven, stove"


def test_a_line_that_would_do_nothing_is_refused_by_its_number(editor_client):
    check_synonyms(default_lines())
    lines = "kite, glider\nlayoffs job cuts\nlabour, labor\na, b c d e f g h"

    page = Form(editor_client, FORM).fill(lines=lines).press()

    assert [each.text()[:6] for each in select(page, ".errorlist li")] == ["Line 2", "Line 3", "Line 4"]
    assert Form(editor_client, page)["lines"].strip() == lines
