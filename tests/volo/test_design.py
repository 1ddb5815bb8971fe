"""How a record was found out, from each way in to each way out."""

import pytest
from django.core.management import CommandError
from django.db import IntegrityError, transaction

from evidence import acts
from evidence.importers.starter import load_starter
from evidence.models import Correction, Edition, Record, ReviewFlag
from evidence.records.comparison import compare
from evidence.records.snapshots import Snapshot
from tests import factories as make
from tests.evidence.admin.pages import form_url, review_url
from tests.evidence.admin.test_corrections import page as correction_url
from tests.evidence.importers.test_starter_offers import files, offer  # noqa: F401
from tests.files import run_import
from tests.forms import Form
from tests.volo.api.test_proposal_loop import Program
from tests.volo.api.test_proposals import PROPOSAL, URL
from tests.volo.exports.parsing import ask, body, bundle_tables, csv_rows
from tests.volo.pages.reader import read, words

pytestmark = pytest.mark.usefixtures("vocabulary")


@pytest.fixture
def program():
    make.task("Writing notes", of=make.occupation("Nurse"))
    return Program()


@pytest.fixture
def correction(program):
    """Of a record whose design is stated. It says nothing of that."""
    program("POST", URL, PROPOSAL | {"design": "survey"})
    acts.publish(edition=(live := Edition.objects.pending().get()), by=make.person())
    return PROPOSAL | {"corrects": live.slug, "applies": "Two hospitals."}


def decide(client, decision):
    Form(client, correction_url(Correction.objects.get())).fill(note="Count again.").press("decision", decision)


def test_the_form_sets_and_clears_it(editor_client):
    record = make.draft()
    for design in "self-report", "":
        Form(editor_client, form_url(record)).fill(design=design).press()
        assert Record.objects.get().design == design


def test_the_page_shows_it_only_where_stated():
    stated, unstated = make.published(design="quasi-experimental"), make.published()
    assert words(read(stated.get_absolute_url()).find("dt", string="Design").find_next("dd")) == "Quasi-experimental"
    assert "Design" not in words(read(unstated.get_absolute_url()))


def test_a_change_is_compared_and_puts_no_judgement_under_review():
    first = make.published(tasks=[task := make.task()])
    make.judgement(task, cites=[first])
    second = make.revised(first.record, kind="update", design="randomised")

    assert [each.label for each in compare(first, second)] == ["Design"]
    assert Edition.objects.get(pk=first.pk).design == ""
    assert not ReviewFlag.objects.exists()


def test_the_database_refuses_an_unknown_one_and_a_rewritten_one():
    make.published(design="survey")
    for model, design in (Record, "hearsay"), (Edition, "randomised"):
        with pytest.raises(IntegrityError), transaction.atomic():
            model.objects.update(design=design)


def test_it_follows_the_older_columns_of_each_file(client):
    make.published(design="survey")
    [row] = csv_rows(body(client.get("/records.csv")))
    [edition] = bundle_tables(body(client.get("/data/register.zip")))["editions"]

    # A field that is added later must come after it.
    assert list(row.items())[53] == list(edition.items())[34] == ("design", "survey")
    assert client.get("/api/v1/records/").json()["results"][0]["design"] == "survey"


@pytest.mark.django_db(transaction=True)
def test_an_assistant_reads_it():
    slug = make.published(design="survey").slug
    assert ask("get_record", slug=slug).structured_content["design"] == "survey"
    assert ask("find_evidence").structured_content["results"][0]["design"] == "survey"


def test_a_spreadsheet_spells_it_as_people_do(editor, tmp_path):
    cells = {"Randomized": "randomised", "RANDOMISED": "randomised", "Quasi experimental": "quasi-experimental"}
    cells |= {" self_report": "self-report", "": ""}
    sheet = "headline,Design\n" + "".join(f"Event {n},{cell}\n" for n, cell in enumerate(cells))
    run_import("import_records", tmp_path / "a.csv", sheet)
    assert list(Record.objects.order_by("pk").values_list("design", flat=True)) == list(cells.values())

    assert "differs" not in run_import("import_records", tmp_path / "a.csv", "headline\nEvent 0\n")
    assert "in design." in run_import("import_records", tmp_path / "a.csv", "headline,design\nEvent 0,survey\n")
    with pytest.raises(CommandError, match=r"Row 2, column design: “servey” is not a known design.*“Survey”"):
        run_import("import_records", tmp_path / "a.csv", "headline,design\nAnother,servey\n")


def test_a_starters_file_may_state_it_and_otherwise_leaves_it(files):  # noqa: F811
    _, entry = files
    entry["design"] = "survey"
    load_starter()
    assert Edition.objects.live().get().design == "survey"
    del entry["design"]
    entry["means"] = "Other words."
    offer()
    fields = Snapshot.from_json(Correction.objects.get().content).fields
    assert (fields["design"], fields["means"]) == ("survey", "Other words.")


def test_a_proposal_of_an_unknown_one_is_refused(program):
    assert list(program("POST", URL, PROPOSAL | {"design": "hearsay"}, [400])) == ["design"]


def test_an_editors_choice_survives_a_revision_that_lacks_it(program, editor_client):
    url = program("POST", URL, PROPOSAL)["url"]
    Form(editor_client, form_url(Record.objects.get())).fill(design="survey").press()
    Form(editor_client, review_url(Edition.objects.pending().get())).fill(note="Where?").press("decision", "send-back")
    assert program("GET", url)["content"]["design"] == "survey"

    program("PUT", url, PROPOSAL | {"applies": "The county hospital."})
    assert Edition.objects.pending().get().design == "survey"


@pytest.mark.parametrize(("said", "design"), [({}, "survey"), ({"design": ""}, "")])
@pytest.mark.parametrize("is_revised", [False, True])
def test_a_correction_clears_it_only_by_saying_so(program, correction, editor_client, said, design, is_revised):
    url = program("POST", URL, correction | said)["url"]
    if is_revised:
        make.revised(Record.objects.get(), region="Kerry")
        decide(editor_client, "send-back")
        program("PUT", url, program("GET", url)["content"])
    decide(editor_client, "accept")
    assert Record.objects.values_list("design", "applies").get() == (design, "Two hospitals.")
