import json
from functools import partial

import pytest
from django.core.management import CommandError

from evidence.identity import identifier_key, url_key
from evidence.models import Source
from tests import factories
from tests.files import run_import

RIS = """TY  - JOUR
TI  - Robots & wages: a 5% fall
  in Zürich
T2  - Example Review
PY  - 2024
DA  - 2024/03//
DO  - 10.1234/ABC_1
UR  - https://example.org/a;b?x=1%202
UR  - https://example.org/mirror
ER  - 
"""  # noqa: W291
BIBTEX = r"""% A comment
@string{review = "Example Review"}
@Article{key,
  Title = {{R}obots \& wages: a 5% fall in Z{\"u}rich},
  journal = review, year = 2024, month = mar,
  % checked twice
  doi = {10.1234/abc\_1}, url = {https://example.org/a;b?x=1\%202},
  keywords = {one}, keywords = {two},
}
"""
CSL = json.dumps(
    [
        {
            "title": "<i>Robots</i> &amp; wages: a 5% fall in Zürich",
            "container-title": "Example Review",
            "issued": {"date-parts": [["2024", 3]]},
            "DOI": "https://doi.org/10.1234/abc_1",
            "URL": "https://example.org/a;b?x=1%202",
        }
    ]
)
TABLE = (
    "Title,Publication Title,Date,DOI,Url\n"
    "Robots & wages: a 5% fall in Zürich,Example Review,2024-03,10.1234/abc_1,https://example.org/a;b?x=1%202\n"
)


@pytest.fixture
def run(db, tmp_path):
    return partial(run_import, "import_sources", tmp_path / "export.txt")


def ris(*entries):
    return "".join("TY  - GEN\n" + "".join(f"{k}  - {v}\n" for k, v in each.items()) + "ER  - \n" for each in entries)


@pytest.mark.parametrize(
    "content", [RIS, RIS.replace("\n", "\r\n").encode("utf-16"), RIS.replace("  - ", "\xa0– "), BIBTEX, CSL, TABLE]
)
def test_every_format_gives_the_same_source_once(run, content):
    assert run(content) == "Sources added: 1, already on file: 0.\n"
    assert run(content) == "Sources added: 0, already on file: 1.\n"

    assert list(Source.objects.values_list("title", "publisher", "published", "identifier", "url")) == [
        (
            "Robots & wages: a 5% fall in Zürich",
            "Example Review",
            "2024-03",
            "doi:10.1234/abc_1",
            "https://example.org/a;b?x=1%202",
        )
    ]


def test_a_dry_run_lists_the_sources_and_writes_nothing(run):
    printed = run(RIS, "--dry-run")

    assert "Entry 1: Robots & wages" in printed
    assert "Dry run, nothing written. Sources added: 1" in printed
    assert not Source.objects.exists()


def test_spellings_of_one_arxiv_paper_are_one_source(run):
    paths = ["abs/2410.07095", "abs/2410.07095v2", "pdf/2410.07095v1.pdf", "abs/2410.07095?utm_source=x"]
    run(ris(*({"TI": "A paper", "UR": f"arxiv.org/{path}"} for path in paths)))
    run("@misc{a, title={B}, eprint={2410.07095}, archivePrefix={arXiv}}")
    run("@article{a, title={C}, journal={arXiv preprint arXiv:2410.07095}}")
    run(ris({"TI": "D", "DO": "10.48550/arXiv.2410.07095"}))

    assert Source.objects.get().identifier == "arXiv:2410.07095"


def test_different_documents_stay_apart(run):
    run(
        ris(
            *({"TI": "Page", "UR": f"https://example.org/{path}"} for path in ("?id=1", "?id=2", "#/a", "#/b")),
            *({"TI": "Short", "UR": f"https://{host}.de/1234567"} for host in ("one", "two")),
            *({"TI": "Chapter", "UR": "https://example.org/book", "DO": f"10.1234/{n}"} for n in (1, 2)),
            *({"TI": "Annual report", "PY": "2024", "PB": firm, "DO": "n/a"} for firm in ("One", "Two")),
        )
    )

    assert Source.objects.count() == 10
    assert identifier_key("", "https://one.de/1234567") == ""


def test_a_source_with_no_address_is_known_by_title_year_and_publisher(run):
    content = ris({"TI": "A book", "PY": "2020", "PB": "Example Press"}, {"TI": "Undated"})
    run(content)

    assert run(content) == "Sources added: 0, already on file: 2.\n"


def test_an_editors_source_is_never_overwritten(run):
    source = factories.source(title="Corrected by an editor", identifier="10.1234/abc_1")

    run(RIS)

    assert Source.objects.get().details() == source.details()


def test_missing_and_repeated_bibtex_keys_are_ordinary(run):
    run("@book{\n title={One}}\n@book{k, title={Two}}\n@book{k, title={Three}}\n@book{, title={Four}}\n")

    assert set(Source.objects.values_list("title", flat=True)) == {"One", "Two", "Three", "Four"}


@pytest.mark.parametrize(
    ("issued", "published"),
    [
        ({"date-parts": [[2014, 12, 31], [2015, 1, 1]]}, "2014-12-31"),
        ({"date-parts": [[2024.0, 3.0, 15.0]]}, "2024-03-15"),
        ({"date-parts": [[2017, 23]]}, "2017"),
        ({"literal": "Spring 2017"}, "2017"),
        ({"raw": "03/04/2021"}, "2021"),
        ({"date-parts": [["-1200"]]}, ""),
        ({"date-parts": [[9999]]}, ""),
    ],
)
def test_an_odd_date_claims_no_more_than_is_certain(run, issued, published):
    printed = run(json.dumps([{"title": "A paper", "issued": issued}]))

    assert Source.objects.get().published == published
    assert ("the date is left empty" in printed) == (not published)


def test_an_address_that_is_not_on_the_web_is_left_out_with_a_note(run):
    assert "the URL is left empty" in run(ris({"TI": "A paper", "UR": "javascript:alert(1)"}))
    assert Source.objects.get().url == ""


def test_an_address_too_long_to_index_is_still_stored_and_matched(run):
    url = "https://example.org/?q=" + "".join(chr(0x4E00 + n * 7) for n in range(900))
    run(ris({"TI": "One", "UR": url}, {"TI": "One", "UR": url}))

    assert Source.objects.get().url_key == url_key(url) != url_key(url + "x")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (RIS + ris({"PY": "2020"}, {"TI": "x" * 501}), r"Entry 2: It has no title.*\nEntry 3, title: .*at most 500"),
        (RIS + "TY  - JOUR\nTI  - Cut", "2 begin and 1 end"),
        (BIBTEX + "@book{b, title={Open\n", "Line 10: The entry cannot be read"),
        ("@book{b, title={" + "{" * 2000 + "}" * 2000 + "}}", "cannot be read"),
        (CSL[:-5], "not valid JSON"),
        (f"// Exported today\n{CSL}", "not valid JSON: .* line 1"),
        ('[{"title": "\\ud800"}]', "not valid JSON"),
        ('[{"title": "A"}, 3]', "a list of objects"),
        ("Dear editor,\nplease find attached\n", "holds no references"),
        ("", "is empty"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_file_is_refused_by_place_and_nothing_is_written(run, content, message):
    with pytest.raises(CommandError, match=message):
        run(content)

    assert not Source.objects.exists()


def test_real_exports_of_the_same_ten_papers_give_ten_sources(run, shared):
    for name in ("zotero.ris", "endnote.ris", "mendeley.ris", "zotero.csv"):
        run((shared / f"data/references/asreview/_baseline_{name}").read_bytes())

    assert Source.objects.count() == 10


@pytest.mark.parametrize(
    ("pattern", "entries"),
    [
        ("*scholar.ris", 10),
        ("Read-only*", 55),
        ("Endnote*", 1),
        ("Deterministic*", 26),
        ("Date export*", 15),
        ("Chocolate.bib", 15),
        ("REFERENCES.bib", 12),
    ],
)
def test_every_real_export_imports_whole_and_only_once(run, shared, pattern, entries):
    [path] = (shared / "data/references").rglob(pattern)

    assert f"Sources added: {entries}, already on file: 0." in run(path.read_bytes())
    assert f"Sources added: 0, already on file: {entries}." in run(path.read_bytes())
