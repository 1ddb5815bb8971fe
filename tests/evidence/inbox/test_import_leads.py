"""Leads from a file, by command and by upload."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from evidence import acts
from evidence.models import Lead, LeadStatus
from evidence.models.lead import UNRANKED
from tests import factories as make
from tests.evidence.inbox.feeds import arrive, titles
from tests.forms import Form, words
from tests.occupations.releases import run, writes

pytestmark = pytest.mark.django_db
TABLE = (
    "title,abstract,url,doi,date,decision\n"
    "Robots,Wages fell.,https://a.example/1,,March 2024,Keep\n"
    "Agents,,,10.1234/abc,2025,dismiss\n"
    "Scribes,,,,,\n"
    ",,arxiv.org/abs/2410.07095v2,,,\n"
)


@pytest.fixture
def written(tmp_path):
    def write(text):
        (path := tmp_path / "leads.txt").write_text(text)
        return path

    return write


def test_a_table_is_imported_once_with_its_decisions_and_the_inbox_is_ranked(written):
    file = written(TABLE)
    assert "Row 2: Robots (new, and kept)" in run("import_leads", file, "--dry-run")
    assert titles() == []
    assert "Leads added: 4, already in the inbox: 0, kept: 1, dismissed: 1." in run("import_leads", file)
    assert list(Lead.objects.order_by("pk").values_list("title", "url", "abstract", "published", "status")) == [
        ("Robots", "https://a.example/1", "Wages fell.", "2024-03", "kept"),
        ("Agents", "https://doi.org/10.1234/abc", "", "2025", "dismissed"),
        ("Scribes", "", "", "", "open"),
        ("https://arxiv.org/abs/2410.07095v2", "https://arxiv.org/abs/2410.07095v2", "", "", "open"),
    ]
    assert not Lead.objects.exclude(status="dismissed").filter(score=UNRANKED).exists()
    assert writes("import_leads", file) == []


def test_a_file_overrules_no_decision_and_a_bad_one_imports_nothing(written, editor):
    with pytest.raises(CommandError, match="Row 3, column decision: “dismis” is not a decision"):
        run("import_leads", written(TABLE.replace("dismiss", "dismis")))
    assert titles() == []
    acts.decide_lead(lead=arrive("Robots", "https://a.example/1"), status=LeadStatus.DISMISSED, by=editor)
    assert "Row 2: “Robots” was dismissed already, and stays so." in run("import_leads", written(TABLE))


@pytest.mark.parametrize(
    "export",
    [
        "TY  - JOUR\nTI  - Robots\nAB  - Wages fell\n by 5% (p<0.05).\nER  - \n",
        "@article{a, title={Robots}, abstract={{Wages} fell by 5\\% (p<0.05).}}",
        '[{"title": "Robots", "abstract": "<jats:p>Wages fell</jats:p><jats:p>by 5% (p&lt;0.05).</jats:p>"}]',
        "PMID- 1\nTI  - Robots.\nAB  - Wages fell\n      by 5% (p<0.05).\n",
        "Title;Abstract Note\nRobots;Wages fell by 5% (p<0.05).\n",
    ],
)
def test_every_export_gives_its_abstract(written, export):
    run("import_leads", written(export))
    assert Lead.objects.values_list("title", "abstract").get() == ("Robots", "Wages fell by 5% (p<0.05).")


def test_chapters_with_their_books_doi_are_two_leads(written):
    chapters = "".join(f"TY  - CHAP\nTI  - {title}\nDO  - 10.1234/book\nER  - \n" for title in ("Robots", "Agents"))
    run("import_leads", written(chapters))
    run("import_leads", written(chapters))
    assert titles() == ["Agents", "Robots"]


def test_many_leads_take_few_queries(written, django_assert_max_num_queries):
    rows = "".join(f"Editorial,https://a.example/{number}\n" for number in range(600))
    with django_assert_max_num_queries(80):
        assert "Leads added: 600" in run("import_leads", written(f"title,url\n{rows}"))


def test_an_upload_is_previewed_and_only_an_editors_may_decide():
    def preview(role):
        client = make.signed_in(make.user(role))
        return client, client.post(
            "/admin/evidence/lead/import/", {"file": SimpleUploadedFile("a.csv", TABLE.encode())}
        )

    assert "Only an editor keeps or dismisses" in words(preview("Contributor")[1])
    client, page = preview("Editor")
    assert ("Leads added: 4" in words(page), titles()) == (True, [])
    Form(client, page).press("_confirm")
    assert Lead.objects.get(status="kept").decided_by == Lead.objects.get(title="Scribes").origins.get().by is not None
