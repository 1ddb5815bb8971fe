"""A source's authors, from the ways in to the ways out."""

import json

import pytest

from common.db import frozen
from evidence import acts
from evidence.admin.records.status import Status
from evidence.importers.starter import load_starter
from evidence.models import Correction, Edition, EditionCitation, Record, Source
from evidence.records.review import concerns
from tests import factories as make
from tests.evidence.importers.test_starter_offers import files, offer  # noqa: F401
from tests.files import run_import
from tests.forms import Form, words
from tests.volo.api.test_proposal_loop import Program
from tests.volo.api.test_proposals import CITATION, PROPOSAL, URL

pytestmark = pytest.mark.django_db
NAMES = ["Ada <Example>", "Smith; Sons & Co"]


def test_an_edition_from_before_authors_has_none_and_adding_them_disturbs_nothing(client, editor_client):
    task = make.task()
    edition = make.published(tasks=[task], source=(source := make.source()))
    judgement = make.judgement(task, cites=[edition])
    with frozen.thawed():
        EditionCitation.objects.update(details={k: v for k, v in source.details().items() if k != "authors"})

    def published():
        return client.get(f"/api/v1/records/{edition.slug}/").json()["citations"][0]["source"]["authors"]

    assert not Status(Record.objects.get()).has_unsubmitted_edits
    Form(editor_client, f"/admin/evidence/source/{source.pk}/change/").fill(authors="A One;B Two\r\n\r\n C ").press()
    assert published() == []
    assert Status(Record.objects.get()).has_unsubmitted_edits

    make.revised(edition.record, kind="update")
    assert published() == ["A One", "B Two", "C"]
    assert not judgement.flags.exists()
    assert "A One; B Two; C" in words(client.get(f"{Edition.objects.live().get().permalink}comparison/"))


def test_readers_see_them_in_the_page_and_its_citations(client):
    crowd = [f"Author {number}" for number in range(1, 31)]
    edition = make.published(source=make.source(title="Clerks", published="2024-03", authors=[NAMES[0], *crowd]))
    page, short = client.get(edition.permalink), "Ada <Example>, Author 1, Author 2 et al."

    assert words(page, "#source summary") == short
    assert "Author 30" in words(page, "#source details")
    work = json.loads(page.text.partition('application/ld+json">')[2].partition("</script>")[0])["citation"][0]
    assert work["author"][0] == {"name": NAMES[0]}
    for cited in (
        words(page, ".citation"),
        *(client.get(f"{edition.permalink}citation.{x}").text for x in ("bib", "ris")),
    ):
        assert f"Reporting on {short} (2024), “Clerks”." in cited


def test_the_spreadsheets_own_cell_brings_them_back(editor_client, tmp_path):
    make.draft(source=make.source(authors=NAMES))
    exported = b"".join(editor_client.get("/admin/evidence/record/export/").streaming_content).decode()
    other = exported.replace("example.org", "example.com").replace("Event", "Other").replace("event-", "other-")

    run_import("import_records", tmp_path / "records.csv", other)

    assert exported.splitlines()[0].count(",design,source_authors,") == 1
    assert [source.authors for source in Source.objects.all()] == [NAMES, NAMES]


def test_the_list_of_sources_finds_one_by_an_author(editor_client):
    make.source(title="Hers", authors=["Zoë Berg"])
    make.source(title="Another")

    assert words(editor_client.get("/admin/evidence/source/?q=zoe"), "#result_list .field-title") == "Hers"


def test_a_merge_fills_them_in():
    kept = make.source()
    acts.merge_sources(kept=kept, twin=make.source(authors=NAMES), by=make.author())

    assert Source.objects.get().authors == NAMES


def test_a_proposal_gives_them_and_review_names_a_difference(vocabulary):
    make.task("Writing notes", of=make.occupation("Nurse"))
    program, filed = Program(), make.source(authors=["Ben Other"])

    def propose(headline, expect=(201,), **source):
        cited = CITATION | {"source": {"title": filed.title, "url": "https://new.example/1"} | source}
        return program("POST", URL, PROPOSAL | {"headline": headline, "citations": [cited]}, expect)

    for wrong in "Ada", [{}], ["A" * 301]:
        assert "authors" in str(propose("Wrong", (400,), authors=wrong))
    propose("New", authors=NAMES)
    propose("Filed", authors=["Ada"], url=filed.url)
    propose("Turned", authors=["Other, Ben"], url=filed.url)

    new, differing, same = Edition.objects.order_by("pk")
    assert new.citations.get().document.authors == NAMES
    assert program("GET", f"{URL}sources/?q=https://new.example/1")["results"][0]["authors"] == NAMES
    assert any("the authors “Ada”" in each and "“Ben Other”" in each for each in concerns(differing))
    assert not any("authors" in each for each in concerns(same))


def test_the_starter_keeps_what_a_file_leaves_out(files):  # noqa: F811
    citation = files[1]["citations"][0]
    citation["authors"], files[1]["state"] = NAMES, "draft"
    files[0]["tasks"][1].pop("judgement")
    load_starter()
    del citation["authors"]
    citation["publisher"] = "Example Press"
    offer()

    assert Source.objects.values_list("publisher", "authors").get() == ("Example Press", NAMES)


def test_the_starter_offers_authors_for_a_published_record_as_an_update(files):  # noqa: F811
    load_starter()
    files[1]["citations"][0]["authors"] = NAMES
    offer()
    assert Source.objects.get().authors == []

    acts.accept_correction(Correction.objects.get(), by=make.person())
    assert Source.objects.get().authors == NAMES
    assert Record.objects.get().citations.get().verified_by
