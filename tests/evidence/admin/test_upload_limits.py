"""An upload is refused at the entry past its limit, and what follows is never read."""

import io
import tracemalloc

import openpyxl
import pytest
from django.core.management import CommandError

from tests.evidence.admin.test_uploads import RECORDS, SOURCES, upload
from tests.files import run_import

pytestmark = pytest.mark.usefixtures("vocabulary")


@pytest.mark.parametrize(
    ("url", "content", "message"),
    [
        (RECORDS, "headline\n" + "a\n" * 500_000, "Row 502: An upload is limited to 500 rows"),
        (RECORDS, "headline\tregion\n" + '"a"\t\n' * 200_000, "Row 502: An upload is limited to 500 rows"),
        (RECORDS, "headline" + ",ab" * 330_000, "past the limit of 16,384 columns"),
        (SOURCES, "Title\n" + "a\n" * 500_000, "Row 502: An upload is limited to 500 references"),
        (SOURCES, "@book{a,}" * 110_000, "limited to 500 references"),
        (SOURCES, "@book{a,}" + "@string{a=1}" * 80_000, "more fields than 500 references would"),
        (SOURCES, "TY  - BOOK\nER  - \n" * 55_000, "limited to 500 references"),
        (SOURCES, "PMID- 1\n" * 125_000, "limited to 500 references"),
        (SOURCES, "[" + "{}," * 330_000 + "{}]", "limited to 500 references"),
        (SOURCES, '{"items": [' + "{}," * 330_000 + "{}]}", "limited to 500 references"),
    ],
    ids=["rows", "tabs", "columns", "table", "bibtex", "abbreviations", "ris", "pubmed", "csl", "csl items"],
)
def test_a_megabyte_of_tiny_entries_takes_little_memory(editor_client, url, content, message):
    upload(editor_client, url, "headline,title\nWarm,Up\n")
    tracemalloc.start()
    page = upload(editor_client, url, content)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()

    assert message in page.text
    assert peak < 20_000_000


def test_the_rows_of_all_sheets_count_together(editor_client):
    book = openpyxl.Workbook()
    for name in "One", "Two":
        sheet = book.create_sheet(name)
        for row in ["headline", *(f"{name} {number}" for number in range(300))]:
            sheet.append([row])
    book.save(saved := io.BytesIO())

    assert "Sheet “Two”, row 202: An upload is limited" in upload(editor_client, RECORDS, saved.getvalue()).text


@pytest.mark.parametrize(
    "content",
    [
        "My list\nTitle\n" + "A book\n\nTitle\n" * 500 + "Total\n",
        "[" + ",".join(['{"title": "A, [book", "author": [{}, {}]}'] * 500) + "]",
        '@string{x = "y"}\n' + "@book{a, title={A book}, note={me@home (x)}}\n" * 500,
    ],
    ids=["table", "csl", "bibtex"],
)
def test_a_file_at_the_limit_is_read_whole(editor_client, content):
    assert "Sources added: 1, already on file: 499." in upload(editor_client, SOURCES, content).text


def test_assessment_drafts_are_counted_before_they_are_parsed(editor, tmp_path):
    with pytest.raises(CommandError, match="at most 2,000 drafts"):
        run_import("import_assessments", tmp_path / "drafts.json", "[" + "{}," * 2001 + "cut short")
