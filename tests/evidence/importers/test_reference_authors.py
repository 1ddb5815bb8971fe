import json
from functools import partial

import pytest

from evidence.authors import as_text, in_short, names_in
from evidence.importers.references.lookup import look_up
from evidence.importers.references.names import names_in_cell
from evidence.models import Citation, Source
from tests import factories as make
from tests.files import run_import

BODY = "Department for Work, Skills and Trade"
NAMES = ["Zoë van Berg", "Ben Example Jr.", BODY]
CSL_NAMES = [
    {"given": "Zoë", "non-dropping-particle": "van", "family": "Berg"},
    {"given": "Ben", "family": "Example", "suffix": "Jr."},
]
RIS = f"TY  - JOUR\nTI  - Clerks\nDO  - 10.5555/a\nAU  - van Berg, Zoë\nAU  - Example, Ben, Jr.\nAU  - {BODY}\nER  - \n"
FILES = {
    "RIS": RIS,
    "EndNote": RIS.replace("AU", "A1").replace(BODY, BODY.replace(",", ",,") + ","),
    "BibTeX": r"@book{k, title={Clerks}, author={van Berg, Zo{\"e} and Example, Jr., Ben" + f"\n and {{{BODY}}}}}}}",
    "BibLaTeX": f"@book{{k, title={{Clerks}}, author={{family=Berg, given=Zoë, prefix=van and Ben Example Jr. and {{{BODY}}}}}}}",  # noqa: E501
    "CSL": json.dumps([{"title": "Clerks", "author": [*CSL_NAMES, {"literal": BODY}]}]),
    "PubMed": f"PMID- 1\nTI  - Clerks.\nFAU - van Berg, Zoë\nAU  - van Berg Z\nFAU - Example, Ben Jr.\nCN  - {BODY}\n",
    "Zotero": f'Title,Author\nClerks,"van Berg, Zoë; Example, Ben, Jr.; {BODY}"\n',
    "Web of Science": f"TI\tAU\tAF\tCA\nClerks\tvan Berg, Z\tvan Berg, Zoë; Example, Ben, Jr.\t{BODY}\n",
}


@pytest.fixture
def run(db, tmp_path):
    return partial(run_import, "import_sources", tmp_path / "library.txt")


@pytest.mark.parametrize("format", FILES)
def test_every_format_gives_the_names_as_printed(run, format):
    run(FILES[format])

    assert Source.objects.get().authors == NAMES


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("Berg Z, Example BC, Lee A.", ["Berg Z", "Example BC", "Lee A"]),
        ("Berg Z., Example B.C.", ["Berg Z.", "Example B.C."]),
        ("Berg, Z., Example, B.C.", ["Z. Berg", "B.C. Example"]),
        ("Berg, Zoë (57190000001); Example, Ben (57190000002)", ["Zoë Berg", "Ben Example"]),
        ("Berg, Zoë and Example, Ben", ["Zoë Berg", "Ben Example"]),
        ("Zoë Berg, Ben Example, Ann Lee and Al Ng", ["Zoë Berg", "Ben Example", "Ann Lee", "Al Ng"]),
        ("Zoë Berg, Ben Example", ["Zoë Berg, Ben Example"]),
        ("['Berg, Zoë', 'Example, Ben']", ["Zoë Berg", "Ben Example"]),
        ("Smith & Sons", ["Smith & Sons"]),
        ("Example, Inc.", ["Example, Inc."]),
        (BODY, [BODY]),
    ],
)
def test_a_table_parts_names_in_many_ways(cell, names):
    assert names_in_cell(cell) == names


@pytest.mark.parametrize("names", [[], NAMES, ["Smith; Sons"], ['["A"]'], ["[Staff]", "B"]])
def test_any_list_can_be_written_as_text_and_read_back(names):
    assert names_in(as_text(names)) == names_in(as_text(names, "\r\n")) == names


def test_a_long_list_is_shortened():
    said = [in_short(list(names)) for names in ("", "A", "AB", "ABC", "ABCD", ["A", "et al."], ["A, Inc.", "B", "C"])]

    assert said == ["", "A", "A and B", "A, B and C", "A, B, C et al.", "A et al.", "A, Inc.; B and C"]


def test_no_list_of_names_is_a_reason_to_refuse_a_library(run):
    crowd = " and ".join(f"Example{number}, Ann" for number in range(5000))
    said = run(f"@book{{a, title={{A}}, author={{{crowd}}}}}\n@book{{b, title={{B}}, author={{Al Ng and others}}}}")

    many, few = Source.objects.order_by("title").values_list("authors", flat=True)
    assert (many[0], many[-1], few) == ("Ann Example0", "et al.", ["Al Ng", "et al."])
    assert f"Only its first {len(many) - 1:,} authors are kept" in said


def test_a_doi_gives_its_authors(outside):
    outside.work("10.5555/a", author=[*CSL_NAMES, {"name": BODY, "sequence": "additional"}])

    assert look_up("10.5555/a").authors == NAMES


def test_importing_again_fills_in_authors_and_overwrites_none(run):
    source = make.source(title="Clerks", identifier="10.5555/a")
    record, importer = make.draft(source=source), make.person(username="ada")
    make.person()

    assert "say who adds its authors, with --as USERNAME" in run(RIS)
    assert "given their authors: 1" in run(RIS, "--as", "ada")
    assert run(RIS.replace("Zoë", "Other")) == "Sources added: 0, already on file: 1.\n"
    assert Source.objects.get().authors == NAMES
    assert importer in record.writers.all()
    assert Citation.objects.get().verified_by
