import json

import pytest
from bs4 import BeautifulSoup
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from evidence import acts
from evidence.importers.spreadsheets import csv_lines
from evidence.models import Edition, Judgement, Source
from tests import factories
from tests.files import run_import
from tests.forms import Form

pytestmark = pytest.mark.django_db


def url(name, *sources):
    return reverse(f"admin:evidence_source_{name}", args=[source.pk for source in sources])


def merge(client, kept, twin):
    response = client.post(url("merge", twin, kept), {"keep": "second"})
    assert response.url == url("change", kept)
    kept.refresh_from_db()


@pytest.mark.parametrize(
    "typed",
    [
        {"url": "arxiv.org/abs/2410.07095"},
        {"url": "https://arxiv.org/abs/2410.07095v2"},
        {"url": "http://www.arxiv.org/pdf/2410.07095"},
        {"url": "https://arxiv.org/abs/2410.07095?utm_source=x"},
        {"identifier": "2410.07095"},
        {"identifier": "https://doi.org/10.48550/ARXIV.2410.07095"},
    ],
)
def test_the_form_spots_a_duplicate_and_offers_the_existing_source(editor_client, typed):
    existing = factories.source(url="https://arxiv.org/abs/2410.07095")

    page = editor_client.post(url("add"), {"title": "Again", **typed})
    found = editor_client.get(url("changelist"), {"q": next(iter(typed.values()))})

    assert "Already on file" in page.text
    assert url("change", existing) in page.text
    assert list(found.context["cl"].result_list) == [existing]
    assert Source.objects.count() == 1


def test_a_query_that_chooses_the_document_makes_another_source(editor_client):
    for number in (1, 2):
        editor_client.post(url("add"), {"title": "Page", "url": f"https://example.org/view?id={number}"})

    assert Source.objects.count() == 2


def test_the_popup_hands_back_the_existing_source(editor_client):
    existing = factories.source(identifier="doi:10.1234/abc")
    page = editor_client.post(url("add"), {"title": "Again", "url": "https://doi.org/10.1234/ABC", "_popup": "1"})
    button = BeautifulSoup(page.text, "html.parser").find("button", string="Use this source")

    closing = editor_client.post(url("add"), {button["name"]: button["value"], "_popup": "1"})

    assert json.loads(closing.context["popup_response_data"])["value"] == str(existing.pk)


def test_editing_one_source_into_another_offers_to_merge_them(editor_client):
    existing, edited = factories.source(), factories.source()

    page = editor_client.post(url("change", edited), {"title": "Edited", "url": existing.url})

    assert url("merge", existing, edited) in page.text


def test_editing_a_source_is_writing_the_records_that_cite_it(editor_client, editor):
    source = factories.source()
    edition = factories.published(source=source)

    editor_client.post(url("change", source), {"title": "Retitled", "url": source.url})

    assert editor in edition.record.writers.all()
    assert edition.citations.get().document.title == source.title != Source.objects.get().title


def test_history_cannot_be_used_to_take_a_retraction_off(editor_client, editor):
    source = factories.source()
    acts.retract_source(source=source, by=editor, note="Withdrawn.")
    earlier = reverse("admin:evidence_source_simple_history", args=[source.pk, source.history.earliest().pk])

    editor_client.post(earlier, {"title": source.title, "url": source.url})

    assert Source.objects.get().retracted_at


def test_the_list_takes_no_more_queries_for_more_sources(editor_client):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            editor_client.get(url("changelist"))
        return len(captured)

    factories.draft()
    for_one = queries()
    factories.draft(), factories.draft()

    assert queries() == for_one


def test_merging_moves_citations_and_leaves_published_editions_as_they_were(editor_client, editor):
    kept, twin = factories.source(publisher=""), factories.source(identifier="10.1234/a", published="2020")
    on_kept, on_twin = factories.published(source=kept), factories.published(source=twin)
    public = list(csv_lines(Edition.objects.order_by("pk")))
    listing = Form(editor_client, url("changelist"))
    page = listing.fill(action="merge", _selected_action=[kept.pk, twin.pk]).press("index", "0")
    assert twin.title in page.text

    merge(editor_client, kept, twin)

    assert list(csv_lines(Edition.objects.order_by("pk"))) == public
    assert Source.objects.get() == on_twin.record.citations.get().source == on_twin.citations.get().source == kept
    assert (kept.publisher, kept.identifier, kept.published) == ("Example Press", "10.1234/a", "2020")
    for record in on_kept.record, on_twin.record:
        record.refresh_from_db()
        assert (record.version, record.acts.first().by) == (2, editor)


def test_a_record_that_cited_both_keeps_the_verified_citation(editor_client):
    kept, twin = factories.source(), factories.source()
    record = factories.draft(source=twin)
    record.citations.create(source=kept, tier="secondary")

    merge(editor_client, kept, twin)

    assert record.citations.values_list("source", "tier", "read").get() == (kept.pk, "primary", "All of it")
    assert "a secondary citation was dropped" in record.acts.first().note


@pytest.mark.parametrize("keep_the_retracted", [True, False])
def test_merging_keeps_a_retraction_and_passes_it_on(editor_client, editor, keep_the_retracted):
    retracted, sound, task = factories.source(), factories.source(), factories.task()
    told, untold = factories.published(source=retracted), factories.published(source=sound, tasks=[task])
    factories.judgement(task, cites=[untold])
    acts.retract_source(source=retracted, by=editor, note="The data were made up.")
    assert untold.headline in editor_client.get(url("merge", retracted, sound)).text

    merge(editor_client, *((retracted, sound) if keep_the_retracted else (sound, retracted)))

    marks = Source.objects.values_list("retracted_at", "retraction_note")
    assert marks.get() == (retracted.retracted_at, "The data were made up.")
    assert (told.changes.count(), untold.changes.count()) == (1, 1)
    assert Judgement.objects.as_of(None).get().under_review


@pytest.mark.parametrize("line", ["", "UR  - https://example.org/twin\n", "DO  - 10.1234/twin\n"])
def test_a_second_import_does_not_bring_a_merged_twin_back(editor_client, tmp_path, line):
    export = f"TY  - JOUR\nTI  - Twin\n{line}ER  - \n"
    run_import("import_sources", tmp_path / "export.ris", export)
    twin = Source.objects.get()
    middle, last = (factories.source(identifier=f"10.1234/{name}") for name in ("middle", "last"))
    merge(editor_client, middle, twin)
    merge(editor_client, last, middle)

    run_import("import_sources", tmp_path / "export.ris", export)

    assert Source.objects.get() == last


def test_a_source_cannot_be_merged_with_itself(editor_client):
    source = factories.source()

    assert "two different sources" in editor_client.post(url("merge", source, source), {"keep": "first"}).text
    assert Source.objects.get() == source


def test_retracting_shows_its_reach_first_and_can_be_undone(editor_client):
    source, task = factories.source(), factories.task("Taping boxes")
    edition = factories.published("Live one", source=source, tasks=[task])
    factories.judgement(task, cites=[edition])
    factories.draft("Draft one", source=source)
    factories.published("Unrelated")

    page = editor_client.get(url("retract", source)).text
    assert all(text in page for text in ("Live one", "Draft one", "Taping boxes"))
    assert "Unrelated" not in page
    assert "required" in editor_client.post(url("retract", source), {"note": " "}).text

    page = editor_client.post(url("retract", source), {"note": "Withdrawn by its authors."}, follow=True).text
    assert url("reinstate", source) in page
    assert list(editor_client.get(url("changelist"), {"retracted": "yes"}).context["cl"].result_list) == [source]
    assert Judgement.objects.as_of(None).get().under_review

    editor_client.post(url("reinstate", source), {"note": "It was another paper."})
    assert not Source.objects.exclude(retracted_at=None).exists()
    assert edition.changes.count() == 2


@pytest.mark.parametrize(("role", "status"), [("Staff", 403), ("Contributor", 403), ("Editor", 200)])
def test_only_editors_merge_and_retract(role, status):
    client, one, other = factories.signed_in(factories.user(role)), factories.source(), factories.source()

    assert client.get(url("change", one)).status_code == 200
    for page in url("merge", one, other), url("retract", one), url("reinstate", one):
        assert client.get(page).status_code == client.post(page).status_code == status


def test_a_placeholder_identifier_makes_no_duplicate(editor_client):
    for title in "One", "Two":
        editor_client.post(url("add"), {"title": title, "identifier": "n/a"})
    assert [source.title for source in Source.objects.all()] == ["Two", "One"]
