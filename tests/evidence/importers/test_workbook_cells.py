"""A workbook's cell is read as whoever filled it in saw it."""

import io
from datetime import date

import openpyxl
import pytest
from django.core.management import CommandError

from evidence.models import Record, Source
from tests.files import run_import


@pytest.fixture
def run(vocabulary, editor, tmp_path):
    def run(command, rows, number_format="General", link=None):
        """The format and the link are those of the cell B2."""
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.active["B2"].number_format = number_format
        if link:
            book.active["B2"].hyperlink = link
        book.save(saved := io.BytesIO())
        return run_import(command, tmp_path / "list.xlsx", saved.getvalue())

    return run


@pytest.mark.parametrize(
    ("number_format", "expected"),
    [
        ("mmm-yy", "2024-03"),
        ("yyyy-mm", "2024-03"),
        ("[$-de-DE]mmmm\\ yyyy;@", "2024-03"),
        ('mmmm "de" yyyy', "2024-03"),
        ("yyyy", "2024"),
        ("dd/mm/yyyy", "2024-03-01"),
        ("mm-dd-yy", "2024-03-01"),
    ],
)
def test_a_date_is_as_precise_as_its_format(run, number_format, expected):
    run("import_records", [["headline", "event_date"], ["A", date(2024, 3, 1)]], number_format)
    run("import_sources", [["Title", "Date"], ["A", date(2024, 3, 1)]], number_format)

    assert Record.objects.get().event_date == Source.objects.get().published == expected


@pytest.mark.parametrize(
    ("column", "value", "number_format", "cause"),
    [
        ("event_date", 2024, "yyyy", "probably a year in a cell formatted as a date"),
        ("event_date", date(2025, 3, 24), "d-mmm", "“24-Mar” is not a date.* probably rewritten"),
        ("occupations", date(2011, 11, 1), "mmm-yy", "probably turned a code into a date"),
        ("region", "=A2", "General", "Row 2: It has a formula with no value under “region”"),
    ],
)
def test_what_a_spreadsheet_made_up_or_left_out_is_refused(run, column, value, number_format, cause):
    with pytest.raises(CommandError, match=cause):
        run("import_records", [["headline", column], ["A", value]], number_format)


@pytest.mark.parametrize(
    ("value", "number_format", "expected"),
    [(0.07, "0%", "7%"), (-0.169, "0.0%", "-16.9%"), (1, "0%", "100%"), (5, '"£"#,##0', "£5"), (5, '0"%"', "5%")],
)
def test_a_number_keeps_its_sign_of_percent_or_currency(run, value, number_format, expected):
    run("import_records", [["headline", "means"], ["A", value]], number_format)

    assert Record.objects.get().means == expected


@pytest.mark.parametrize(
    ("column", "cell", "link"),
    [
        ("DOI", "Full text", "https://doi.org/10.5555/a.1"),
        ("DOI", "10.5555/a.1", "https://doi.org/10.5555/retyped"),
        ("DOI", '=HYPERLINK("https://doi.org/10.5555/a.1","Open")', None),
        ("Link", '=HYPERLINK("https://doi.org/10.5555/a.1")', None),
    ],
)
@pytest.mark.parametrize("command", ["import_sources", "import_records"])
def test_a_doi_is_found_behind_a_link(run, command, column, cell, link):
    title = "Title" if command == "import_sources" else "source_title"

    printed = run(command, [[title, column, "headline"], ["A paper", cell, "A"]], link=link)

    assert Source.objects.get().identifier_key == "doi:10.5555/a.1"
    assert "left out" not in printed
