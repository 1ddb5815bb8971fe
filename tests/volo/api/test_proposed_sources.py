"""A proposal that is not published fixes no source's details for anybody else."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from evidence import acts
from evidence.models import Correction, Edition, Record, Source
from tests import factories as make
from tests.evidence.admin.pages import RECORDS, form_url, review_url
from tests.files import run_import
from tests.forms import Form, words
from tests.volo.api.test_proposal_loop import Program
from tests.volo.api.test_proposals import CITATION, PROPOSAL, URL

pytestmark = pytest.mark.django_db
DOI = "10.1234/real"
INVENTED = {"identifier": DOI, "title": "Invented study", "url": "https://invented.example/paper"}
REAL = {"identifier": DOI, "title": "Notes by machine", "url": "https://journal.example/1", "published": "2024-03"}


@pytest.fixture(autouse=True)
def _nurse(vocabulary):
    make.task("Writing notes", of=make.occupation("Nurse"))


def citing(source, **fields):
    return PROPOSAL | {"headline": f"After {len(source)}", "citations": [CITATION | {"source": source}]} | fields


def latest():
    return Edition.objects.latest("pk")


def decide(client, decision, edition=None):
    client.post(review_url(edition or latest()), {"decision": decision, "note": "So be it."})


def published_source(client, edition):
    return client.get(f"/api/v1/records/{edition.slug}/").json()["citations"][0]["source"]


@pytest.fixture(params=["declined", "withdrawn", "pending", "sent back", "revised", "deleted", "a correction"])
def invented(request, editor_client):
    first, fate = Program("First"), request.param
    extra = {"corrects": make.published().slug} if fate == "a correction" else {}
    extra |= {"citations": [CITATION | {"source": INVENTED, "opened": "no"}]} if fate == "deleted" else {}
    receipt = first("POST", URL, citing(INVENTED, **extra))
    if fate == "withdrawn":
        first("DELETE", receipt["url"])
    elif fate == "revised":
        first("PUT", receipt["url"], citing(CITATION["source"]))
    elif fate == "deleted":
        Form(editor_client, f"{RECORDS}{Record.objects.get().pk}/delete/").press()
    elif fate in ("declined", "sent back"):
        decide(editor_client, {"declined": "decline", "sent back": "send-back"}[fate])


def test_the_next_proposal_is_published_with_its_own_details(invented, editor_client, client):
    second = Program("Second")
    told = [second("POST", URL, citing(REAL)), second("GET", f"{URL}sources/?q={DOI}")]
    decide(editor_client, "publish")

    assert published_source(client, latest()).items() >= REAL.items()
    assert "nvented" not in str(told)
    assert "Notes by machine" in editor_client.get(f"/admin/evidence/source/look-up/?text={DOI}").text


def test_an_editor_who_pastes_or_imports_the_doi_gets_none_of_it(invented, editor, editor_client, tmp_path):
    choices = "/admin/autocomplete/?app_label=evidence&model_name=citation&field_name=source&term="
    assert editor_client.get(choices + DOI).json()["results"] == []
    assert "Sources added: 1" in run_import("import_sources", tmp_path / "a.csv", f"Title,DOI\nReal,{DOI}", "--dry-run")

    record = make.draft(by=editor)
    form = Form(editor_client, form_url(record))
    form.add_row("citations", new_url=DOI, new_title="Notes by machine", tier="primary").press()

    assert record.citations.get(source__identifier=DOI).source.title == "Notes by machine"


def test_a_program_can_mend_its_own_details(editor_client, client):
    program = Program()
    program("PUT", program("POST", URL, citing(INVENTED))["url"], citing(REAL))
    decide(editor_client, "publish")
    assert published_source(client, latest()).items() >= REAL.items()


@pytest.mark.parametrize("is_public", [True, False])
def test_details_that_differ_from_those_on_file_go_to_review(editor_client, is_public):
    (make.published if is_public else make.draft)(source=make.source(**REAL))

    receipt = Program()("POST", URL, citing(INVENTED))

    assert ("Notes by machine" in str(receipt)) == bool(receipt["warnings"] and "on file" in str(receipt)) == is_public
    concerns = words(editor_client.get(review_url(latest())), ".concerns")
    assert all(details[name] in concerns for details in (REAL, INVENTED) for name in ("title", "url"))
    listing = Form(editor_client, RECORDS).fill(action="publish", _selected_action=latest().record_id)
    assert "was not published" in words(listing.press("index", "0"))
    assert Source.objects.get().title == "Notes by machine"


def test_another_spelling_or_fewer_details_raise_nothing(editor_client):
    make.published(source=make.source(**REAL), event_date="2020")
    spelt = {"title": "NOTES BY MACHINE.", "identifier": f"https://doi.org/{DOI.upper()}", "published": "March 2024"}
    assert Program()("POST", URL, citing(spelt))["warnings"] == []
    assert words(editor_client.get(review_url(latest())), ".concerns") == ""


def test_two_that_wait_together_end_as_one_source(editor_client, client):
    Program("First")("POST", URL, citing(INVENTED))
    earlier = latest()
    Program("Second")("POST", URL, citing(REAL))
    decide(editor_client, "publish")

    assert "the source on file has “Notes by machine”" in words(editor_client.get(review_url(earlier)), ".concerns")
    decide(editor_client, "publish", earlier)

    assert Edition.objects.live().count() == 2
    assert [source.title for source in Source.objects.all()] == ["Notes by machine"]
    assert published_source(client, earlier)["title"] == "Invented study"


def test_a_retraction_on_file_reaches_a_proposal_that_came_before_it(editor, editor_client):
    Program()("POST", URL, citing(INVENTED))
    acts.retract_source(source=acts.save_source(source=Source(**REAL), by=editor), by=editor, note="Fraud.")
    assert "marked retracted" in words(editor_client.get(review_url(latest()))).lower()
    decide(editor_client, "publish")
    assert not Edition.objects.live().exists()


def test_a_correction_of_a_sources_details_reaches_the_editor(editor_client):
    program = Program()
    program("POST", URL, citing(INVENTED, headline="Notes"))
    decide(editor_client, "publish")

    program("POST", URL, citing(REAL, headline="Notes", corrects=latest().slug))

    page = editor_client.get(f"/admin/evidence/correction/{Correction.objects.get().pk}/change/")
    assert "Notes by machine" in words(page, ".concerns")
    assert "Notes by machine" in words(Form(editor_client, page).press("decision", "accept"), ".concerns")
    assert Source.objects.get().title == "Invented study"


def test_an_upgrade_takes_off_file_what_only_a_proposal_put_there(editor_client):
    imported, program = make.source(title="Imported"), Program()
    program("POST", URL, citing({"title": "Imported", "url": imported.url}, headline="Of an import"))
    program("PUT", program("POST", URL, citing(INVENTED))["url"], citing({"title": "Taken up"}))
    make.draft(source=Source.objects.get(title="Taken up"))
    program("POST", URL, citing(CITATION["source"]))
    decide(editor_client, "publish")
    program("POST", URL, citing({"title": "Offered"}, corrects=latest().slug))
    Source.objects.update(is_proposed=False)

    migration = import_module("evidence.migrations.0019_mark_proposed_sources")
    migration.mark_proposed_sources(apps, connection.schema_editor())

    assert {source.title for source in Source.objects.filter(is_proposed=True)} == {"Invented study", "Offered"}
