"""Sheets of records as people really keep them."""

import io
import zipfile
from functools import partial

import openpyxl
import pytest
from django.core.management import CommandError

from common.imports import workbooks
from evidence.models import Citation, Record, Source
from tests import factories
from tests.files import run_import, workbook


@pytest.fixture
def run(vocabulary, editor, tmp_path):
    return partial(run_import, "import_records", tmp_path / "records.xlsx")


def book(links=(), **sheets):
    made = openpyxl.Workbook()
    made.remove(made.active)
    for name, rows in sheets.items():
        sheet = made.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Old" else "visible"
        for row in rows:
            sheet.append(row)
    for cell, address in dict(links).items():
        sheet[cell].hyperlink = address
    made.save(saved := io.BytesIO())
    return saved.getvalue()


def test_every_sheet_is_read_or_named(run):
    printed = run(
        book(
            Help=[["Column", "Meaning"], ["headline", "What happened"], ["region", "Where"]],
            North=[["headline", "region"], ["A", "Leeds"]],
            Old=[["headline", "region"], ["Dropped", "York"]],
            Blank=[],
            South=[["Our records"], ["region", "headline", None], ["Kent", "B", "stray"]],
        )
    )

    assert sorted(Record.objects.values_list("headline", "region")) == [("A", "Leeds"), ("B", "Kent")]
    assert "The sheet “Help” is not read: it lacks the header." in printed
    assert "The sheet “Old” is not read: it is hidden." in printed
    assert "The column that begins “stray” is not read: it has no heading." in printed
    assert "Blank" not in printed


def test_an_error_names_its_sheet(run):
    with pytest.raises(CommandError, match="Sheet “Two”, row 2, column stage"):
        run(book(One=[["headline", "stage"], ["A", "pilot"]], Two=[["headline", "stage"], ["B", "pilto"]]))


def test_a_linked_cell_gives_its_address_and_not_its_words(run):
    rows = [["A", "One", "one.pdf"], ["B", "Two", None], ["C", "Three", "https://example.org/retyped"]]
    links = {"C2": "https://example.org/one.pdf", "B3": "https://example.org/two", "C4": "https://example.org/old"}

    printed = run(book(links, Notes=[], Records=[["headline", "source_title", "source_url"], *rows]))

    assert [each.url.rpartition("/")[2] for each in Source.objects.order_by("pk")] == ["one.pdf", "two", "retyped"]
    assert "where its cell links to (row 2, 3)" in printed


def test_a_file_name_is_not_taken_for_a_site(run):
    with pytest.raises(CommandError, match="Row 2, column source_url: Enter an http"):
        run("headline,source_url\nA,results.pdf\n")


def test_an_arxiv_id_gets_back_the_zeros_that_a_number_cell_lost(run):
    printed = run(workbook([["headline", "doi"], ["A", 2405.0123], ["B", 704.001], ["C", 2405.01234]]))

    keys = [each.identifier_key for each in Source.objects.order_by("pk")]
    assert keys == ["arxiv:2405.01230", "arxiv:0704.0010", "arxiv:2405.01234"]
    assert "lost a zero, which is put back (row 2, 3)" in printed
    with pytest.raises(CommandError, match=r"looks like the arXiv id 2406\.01230"):
        run("headline,doi\nD,2406.0123\n")


def test_columns_headed_url_and_tier_are_the_sources(run):
    printed = run("Headline,Source,URL,Tier,Status\nA,Report,https://example.org/a,Primary,to do\n")

    assert Citation.objects.values_list("source__url", "tier").get() == ("https://example.org/a", "primary")
    assert printed.count("is not read") == 1
    assert "The column “Status” is not read" in printed


@pytest.mark.parametrize(
    "content",
    ["slug,headline,url\na,A,https://volo.example/records/a/\n", "headline,url,edition\nA,https://e.org/,1\n"],
)
def test_an_exports_url_is_its_page_and_no_source(run, content):
    run(content)

    assert (Record.objects.count(), Source.objects.count()) == (1, 0)


def test_a_second_upload_says_what_was_mended_and_adds_no_twin(run):
    factories.task("Taping", of=factories.occupation("Packer"))
    factories.occupation("Porter")
    header = "headline,occupations,tasks,bearings,countries,source_url,source_tier\n"
    run(header + "Pay fell 1.5%,Packer,Taping,mixed,IE,https://e.org/a,primary\n")

    mended = run(header + "Pay fell 1.5%.,Porter,Taping,against,FR,https://e.org/b,primary\n")
    retiered = run(header + "Pay fell 1.5%,Packer,,,,https://e.org/a,secondary\nPay fell 15%,,,,,,\n")

    assert "in headline, countries, occupations, bearings, sources. The record stays as it is." in mended
    assert "differs from pay-fell-15 in source_tier." in retiered
    assert [each.headline for each in Record.objects.order_by("pk")] == ["Pay fell 1.5%", "Pay fell 15%"]
    assert Source.objects.count() == 1


def test_rows_that_cite_two_titles_at_one_address_cite_two_sources(run):
    printed = run("headline,source,url\nA,Drivers,e.org/book\nB,Porters,e.org/book\nC,,e.org/book\n")

    assert [each.source.title for each in Citation.objects.order_by("pk")] == ["Drivers", "Porters", "Drivers"]
    assert "Row 3: “Porters” is added as a document of its own" in printed


def test_faults_of_every_kind_come_in_one_round(run):
    with pytest.raises(CommandError) as raised:
        run("headline,stage,relation,earlier_record\nA,pilto,,\nB,pilot,,,extra\nC,,updates,nothing\nA,,,\n")

    for place in (
        "Row 2, column stage",
        "Row 3: It has more cells",
        "Row 4, column earlier_record",
        "Row 5, column head",
    ):
        assert place in str(raised.value)


def test_cells_that_share_one_long_text_are_refused_before_they_are_loaded(run, monkeypatch):
    rows = "".join(f'<row r="{n}"><c r="A{n}" t="s"><v>0</v></c></row>' for n in range(1, 4001))
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", f"<sst><si><t>{'x' * 32_000}</t></si></sst>")
        archive.writestr("xl/worksheets/sheet1.xml", f"<worksheet><sheetData>{rows}</sheetData></worksheet>")
    monkeypatch.delattr(workbooks, "CalamineWorkbook")

    with pytest.raises(CommandError, match=r"With its repeated text written out, .* larger than the limit"):
        run(packed.getvalue())


def test_control_characters_are_gone_before_a_row_is_previewed_or_checked(run):
    assert "Row 2: Pay cuts (new draft)" in run("headline\nPay\vcu\x01ts\n", "--dry-run")
    with pytest.raises(CommandError, match="Row 2, column headline: This field cannot be blank"):
        run("headline,region\n\x01,Kent\n")
