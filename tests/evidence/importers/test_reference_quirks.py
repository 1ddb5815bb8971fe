"""What publishers' and databases' own exports do to a reference."""

import json
from functools import partial

import pytest
from django.core.management import CommandError

from evidence.models import Source
from tests.evidence.admin.test_uploads import SOURCES, confirmation, upload
from tests.files import run_import


@pytest.fixture
def run(db, tmp_path):
    return partial(run_import, "import_sources", tmp_path / "export.txt")


def stored(field):
    return list(Source.objects.order_by("pk").values_list(field, flat=True))


@pytest.mark.parametrize(
    "title", ["Grades \\{a, b\\\n   } in R\\&D", "Grades \\\n   {a, b\\} in R\\&D", "Grades \\{a, b\\} in R\\\n   &D"]
)
def test_a_line_may_end_between_a_backslash_and_its_sign(run, title):
    run(f"@article{{a,\nTitle = {{{title}}},\nDOI = {{10.5555/a}},\n}}\n".replace("\n", "\r\n"))

    assert (stored("title"), stored("identifier")) == (["Grades {a, b} in R&D"], ["doi:10.5555/a"])


def test_an_entry_that_a_stray_brace_closes_early_is_refused(run):
    with pytest.raises(CommandError, match="Line 1: The entry cannot be read"):
        run("@article{a,\nTitle = {Rotas},\nAbstract = {Early} or late},\nDOI = {10.5555/a},\n}\n")


@pytest.mark.parametrize(
    "content",
    [
        "@article{a, title={A}, year={2023}, month={2023 MAR 14}}",
        "@article{a, title={A}, month={MAR 14 2023}}",
        "@article{a, title={A}, year={2023}, month={MAR 14}}",
        "Title,PD,PY\nA,2023 MAR 14,2023\n",
        "Title,PD,PY\nA,14-Mar,2023\n",
        "TY  - JOUR\nTI  - A\nDA  - 14 March\nPY  - 2023\nER  - \n",
    ],
)
def test_a_day_is_read_whether_or_not_it_repeats_its_year(run, content):
    assert run(content) == "Sources added: 1, already on file: 0.\n"
    assert stored("published") == ["2023-03-14"]


@pytest.mark.parametrize(
    ("other", "options", "expected"),
    [
        ("25/03/2024", [], "2024-04-03"),
        ("03/25/2024", [], "2024-03-04"),
        ("2024", ["--day-first"], "2024-04-03"),
        ("2024", ["--month-first"], "2024-03-04"),
        ("2024", [], "2024"),
    ],
)
def test_the_order_of_day_and_month_is_settled_as_it_is_for_records(run, other, options, expected):
    printed = run(f"Title,Date\nA,03/04/2024\nB,{other}\n", *options)

    assert stored("published")[0] == expected
    assert ("choose day first or month first" in printed) == (expected == "2024")


def test_an_upload_can_choose_the_order_too(editor_client):
    preview = upload(editor_client, SOURCES, "Title,Date\nA,03/04/2024\n", day_first="True")
    editor_client.post(SOURCES, confirmation(preview))

    assert stored("published") == ["2024-04-03"]


@pytest.mark.parametrize(("container", "expected"), [([], "workRxiv"), ("A Journal", "A Journal")])
def test_a_preprint_is_published_by_its_server(run, container, expected):
    item = {"title": "A", "container-title": container, "institution": [{"name": "workRxiv"}], "publisher": "A Trust"}

    run(json.dumps([item]))

    assert stored("publisher") == [expected]


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("<jats:p><jats:italic>Robots</jats:italic> and <sc>ai</sc></jats:p>", "Robots and ai"),
        (
            'Low <mml:math xmlns:mml="http://www.w3.org/1998/Math/MathML">\n <mml:msup>\n <mml:mi>R</mml:mi>\n '
            "<mml:mn>2</mml:mn></mml:msup></mml:math> in pay",
            "Low R² in pay",
        ),
        (
            '<inline-formula><alternatives><tex-math id="m">\\frac12</tex-math><math><mfrac><mn>1</mn><mn>2</mn>'
            "</mfrac></math></alternatives></inline-formula> of clerks",
            "1/2 of clerks",
        ),
        ("10<sup>6</sup> jobs in the 21<sup>st</sup> century", "10⁶ jobs in the 21st century"),
        ("When p<0.05 and <C> is > 1", "When p<0.05 and <C> is > 1"),
    ],
)
def test_a_title_loses_its_markup_and_keeps_its_meaning(run, title, expected):
    run(json.dumps([{"title": title}]))

    assert stored("title") == [expected]
