"""Each format as its programs really write it, read with nothing lost in silence."""

import json
from datetime import date
from functools import partial

import pytest
from django.core.management import CommandError

from evidence.models import Source
from tests.files import run_import, workbook


@pytest.fixture
def run(db, tmp_path):
    return partial(run_import, "import_sources", tmp_path / "export.txt")


def stored(*fields):
    return list(Source.objects.order_by("pk").values_list(*fields))


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"The \enquote{long tail} of \mbox{T-5}, \textsf{one} \texttt{two}", "The “long tail” of T-5, one two"),
        (r"\LaTeX at work and {\TeX} \textless 2\% \textgreater{} x", "LaTeX at work and TeX < 2% > x"),
        (r"See \href{https://example.org/a_b#c}{the survey} now", "See the survey now"),
        (r"CO\textsubscript{2} per m\textsuperscript{3}", "CO₂ per m³"),
        (r"Pay of $15 fell by ~5% to $14, or \pounds11", "Pay of $15 fell by ~5% to $14, or £11"),
        (r"{\em Stra\ss e} \mkbibquote{a}~b", "Straße “a” b"),
        (r"At \url{http://example.org/~a--b}", "At http://example.org/~a--b"),
    ],
)
def test_latex_keeps_every_word_and_sign(run, latex, text):
    assert run(f"@article{{a, title={{{latex}}}}}") == "Sources added: 1, already on file: 0.\n"
    assert stored("title") == [(text,)]


def test_an_unknown_latex_command_is_kept_and_named(run):
    printed = run(r"@article{a, title={On \tool{Atlas}}, journal={\jole}}")

    assert stored("title", "publisher") == [(r"On \tool Atlas", r"\jole")]
    assert r"Line 1: The LaTeX command “\jole” is not known" in printed


def test_bibtex_joins_abbreviations_and_follows_a_crossref(run):
    run(
        '@string{j = "Journal of "}\n@article{a, title="Issue {#}1", journal = J # {Work \\# Pay}}\n'
        "@incollection{b, title={Drivers}, crossref={Book:1}}\n@book{book:1, title={Roads}, year=2021}"
    )

    assert stored("title", "publisher", "published")[:2] == [
        ("Issue #1", "Journal of Work # Pay", ""),
        ("Drivers", "Roads", "2021"),
    ]


@pytest.mark.parametrize("between", [" ", "; ", ";", ", ", "\n  "])
def test_of_two_urls_the_first_is_kept(run, between):
    run(f"@misc{{a, title={{A}}, url={{https://example.org/a{between}https://example.net/b}}}}")

    assert stored("url") == [("https://example.org/a",)]


def test_ris_fields_before_the_type_belong_to_their_entry(run):
    run(
        "Provider: A database\n\nDO  - 10.5555/one\nTY  - JOUR\nTI  - One\nER  - \n\n"
        "2.\nPY  - 2020\nTY  - JOUR\nTI  - Two\nER  - \n"
    )

    assert stored("title", "identifier", "published") == [("One", "doi:10.5555/one", ""), ("Two", "", "2020")]


@pytest.mark.parametrize(
    ("lines", "published", "noted"),
    [
        ("Y1  - 2019/11/02\nPY  - 2019\nDA  - 2020/06/01", "2020-06-01", False),
        ("Y1  - 2019/11/02\nPY  - 2019", "2019-11-02", False),
        ("PY  - 2019\nDA  - Mar 15", "2019-03-15", False),
        ("PY  - 2012\nDA  - 2020/06/01", "2012", True),
    ],
)
def test_a_ris_date_is_that_of_the_issue_and_not_of_indexing(run, lines, published, noted):
    printed = run(f"TY  - JOUR\nTI  - A\n{lines}\nER  - \n")

    assert stored("published") == [(published,)]
    assert ("is not read" in printed) == noted


@pytest.mark.parametrize(
    "content",
    [
        "Authors,Title,Year,Source title,DOI,Publisher,Source\nX,Night shifts,2022,Work,10.5555/w,Press,Scopus\n",
        "Authors,Article Title,Source Title,Publication Year,DOI\nX,Night shifts,Work,2022,10.5555/w\n",
        "PT\tTI\tSO\tPY\tDI\nJ\tNight shifts\tWork\t2022\t10.5555/w\n",
        "PMID,Title,Journal/Book,Publication Year,DOI\n1,Night shifts,Work,2022.0,10.5555/w\n",
        "PMID- 1\r\nDP  - 2022\r\nTI  - Night\r\n      shifts.\r\nLID - 1 [pii]\r\nAID - 10.5555/w [doi]\r\nJT  - Work",
    ],
    ids=["scopus", "web-of-science", "web-of-science-tabs", "pubmed-csv", "nbib"],
)
def test_databases_exports_are_read_whole(run, content):
    assert run(content) == "Sources added: 1, already on file: 0.\n"
    assert stored("title", "publisher", "published", "identifier") == [
        ("Night shifts", "Work", "2022", "doi:10.5555/w")
    ]


def test_pubmed_entries_without_a_doi_are_known_by_their_own_ids(run):
    run("PMID- 1\nTI  - Editorial.\n\nPMID- 2\nTI  - Editorial.\n")

    assert stored("identifier") == [("PMID:1",), ("PMID:2",)]


def test_a_subtitle_is_part_of_the_title(run):
    run(json.dumps([{"title": ["Robots"], "subtitle": ["a survey"]}]))

    assert stored("title") == [("Robots: a survey",)]


def test_what_a_table_holds_but_is_not_read_is_named(run):
    rows = [["A", 45000, ""], ["B", date(1905, 7, 16), ""], ["C", "", 2405.0123], ["D", "", "see web"]]
    printed = run(workbook([["Title", "Date", "DOI", "Periodical"], *rows]))

    assert set(stored("published", "identifier")) == {("", "")}
    assert "No column gives the journal or publisher. These are not read: “Periodical”." in printed
    assert "Row 2: “45000” is probably a spreadsheet’s number for a date" in printed
    assert "Row 3: 1905-07-16 is probably a year" in printed
    assert "Row 4: “2405.0123” is not a whole DOI or arXiv id" in printed
    assert "Row 5: “see web” is not a whole DOI" in printed


def test_every_fault_of_a_library_comes_in_one_round(run):
    with pytest.raises(
        CommandError, match=r"Line 1: It has no title.*\nLine 2: Its title is over.*\nLine 3: The entry"
    ):
        run("@book{a, year=2020}\n@book{b, title={" + r"\'e" * 100_000 + "}}\n@book{c, title={Open\n")


def test_abbreviations_of_abbreviations_cannot_fill_the_memory(run):
    strings = "".join(f"@string{{s{n + 1} = s{n} # s{n}}}\n" for n in range(60))

    with pytest.raises(CommandError, match="Its title is over 5,000 characters"):
        run(f'@string{{s0 = "ha"}}\n{strings}@book{{a, title = s60}}')


def test_an_assumed_encoding_is_shown_with_a_sample(run):
    content = "Title\nCrème brûlée by robot\n".encode("cp1252")

    assert "read as Windows-1252, which gives “Crème brûlée by robot”" in run(content)
    assert stored("title") == [("Crème brûlée by robot",)]


@pytest.mark.parametrize(
    ("encoding", "message"),
    [("utf-8", "Line 3 of export.txt is not in"), ("klingon", "not an encoding"), ("zip", "not an encoding")],
)
def test_a_file_that_is_not_in_the_named_encoding_is_refused(run, encoding, message):
    with pytest.raises(CommandError, match=message):
        run("Title\nZoë\n".encode() + "Noël\n".encode("cp1252"), "--encoding", encoding)
