from datetime import date
from functools import partial

import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError

from evidence import acts
from evidence.models import Citation, Edition, Record, Source
from tests import factories
from tests.files import run_import, workbook

CLEAN = (
    "headline,stage,technology,event_date,occupations,tasks,bearings,check,source_title,source_url,source_tier\n"
    "Robots arrive,labour-impact,physical-automation,2024-03,packer,packer/taping,mixed,Look,Report,https://e.org/a,primary\n"
)


@pytest.fixture
def run(vocabulary, editor, tmp_path):
    factories.task("Taping", of=factories.occupation("Packer"))
    return partial(run_import, "import_records", tmp_path / "records.csv")


def refusal(run, content, *options):
    with pytest.raises(CommandError) as raised:
        run(content, *options)
    assert not Record.objects.exists()
    assert not Source.objects.exists()
    return str(raised.value)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        ("My records\n\n" + CLEAN.replace(",", ";")).replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t"),
        workbook(line.split(",") for line in CLEAN.splitlines()),
        "Headline,Evidence stage,Technology,Event date,Occupation,Task,Bearing,What you can check,Source,"
        "Source URL,Source tier\n"
        "Robots arrive,LABOUR IMPACT,Physical automation,March 2024,PACKER,taping,Mixed,Look,Report,e.org/a,Primary\n",
    ],
    ids=["clean", "excel-csv", "tsv", "xlsx", "typed"],
)
def test_a_row_becomes_a_draft_once(run, content):
    assert run(content) == "Drafts added: 1, already on file: 0, sources added: 1.\n"
    assert run(content) == "Drafts added: 0, already on file: 1, sources added: 0.\n"

    record = Record.objects.get()
    assert (record.slug, record.stage.slug, record.event_date) == ("robots-arrive", "labour-impact", "2024-03")
    assert (record.technology.slug, record.to_check, record.version) == ("physical-automation", "Look", 1)
    assert record.occupations.get().title == "Packer"
    assert record.bearings.values_list("task__title", "effect").get() == ("Taping", "mixed")
    assert record.citations.values_list("source__url", "tier").get() == ("https://e.org/a", "primary")
    assert not Edition.objects.exists()


@pytest.mark.parametrize("none", ["n/a", "NA", "#N/A", "–", "None"])
def test_a_placeholder_for_no_identifier_does_not_make_two_sources_one(run, none):
    run(f"headline,source_title,doi\nOne,First report,{none}\nTwo,Second report,{none}\nThree,,{none}\n")

    cited = Citation.objects.order_by("pk").values_list("record__headline", "source__title", "source__identifier")
    assert list(cited) == [("One", "First report", ""), ("Two", "Second report", "")]


def test_a_headline_is_enough(run):
    run("headline\nRobots arrive, slowly\n")

    assert Record.objects.get().headline == "Robots arrive, slowly"


def test_a_dry_run_writes_nothing(run):
    assert "Row 2: Robots arrive (new draft, Labour impact, March 2024, Packer)" in run(CLEAN, "--dry-run")
    assert not Record.objects.exists()
    assert not Source.objects.exists()


def test_errors_are_listed_together_with_the_nearest_valid_value(run):
    errors = refusal(
        run,
        "Title row\nheadline,stage,occupations,event_date,source_url,source_tier\nGood,pilot,,,https://e.org/,\n"
        f"A,deploymnet,Paker; Nov-11,2023-02-29,,\n,pilot,,45366,ftp://e.org,primery\n{'x' * 301},,,9999,,\n",
    )

    for expected in [
        "Row 4, column stage: “deploymnet” is not a known stage. The nearest is “Deployment”.",
        "Row 4, column occupations: “Paker” is not a known occupation. The nearest is “Packer”.",
        "Row 4, column occupations: “Nov-11” is not a known occupation. A spreadsheet has probably turned a code",
        "Row 4, column event_date: “2023-02-29” is not a date.",
        "Row 5, column headline: This field cannot be blank.",
        "Row 5, column event_date: “45366” is not a date.",
        "Row 5, column source_url: Enter an http",
        "Row 5, column source_tier: “primery” is not a known tier. The nearest is “Primary”.",
        "Row 6, column headline: Ensure this value has at most 300",
        "Row 6, column event_date: 9999 is in the future.",
    ]:
        assert expected in errors


@pytest.mark.parametrize(
    ("other", "options", "expected"),
    [
        ("25/03/2025", [], "2025-04-03"),
        ("3/25/2025", [], "2025-03-04"),
        ("", ["--day-first"], "2025-04-03"),
        ("2025", ["--month-first"], "2025-03-04"),
    ],
)
def test_an_ambiguous_date_is_settled_by_the_other_dates_or_an_option(run, other, options, expected):
    run(f"headline,event_date,reported_date\nA,03/04/2025,\nB,,{other}\n", *options)

    assert Record.objects.get(headline="A").event_date == expected


@pytest.mark.parametrize("others", ["", "B,2025-03-25\n", "B,25/03/2025\nC,03/25/2025\n"])
def test_an_ambiguous_date_that_nothing_settles_is_refused(run, others):
    errors = refusal(run, f"headline,event_date\nA,03/04/2025\n{others}")

    assert "Row 2, column event_date: “03/04/2025” could be day first or month first" in errors


def test_date_cells_and_years_as_numbers(run):
    rows = [["A", date(2024, 3, 15)], ["B", 2024], ["C", "2023.0"], ["D", date(2024, 3, 1)]]
    assert "probably a year" in refusal(run, workbook([["headline", "event_date"], ["A", date(1905, 7, 16)]]))

    printed = run(workbook([["headline", "event_date"], *rows]))

    assert [each.event_date for each in Record.objects.order_by("pk")] == ["2024-03-15", "2024", "2023", "2024-03-01"]
    assert "makes of a month alone (row 5)" in printed


def test_occupations_match_by_title_old_slug_and_code(run):
    plus, sharp = factories.occupation("C++ developer"), factories.occupation("C# developer")
    cooks = factories.occupation("Cooks, restaurant", slug="old-cooks")
    cooks.slug = "cooks"
    cooks.save()
    plus.codes.create(code="15-1252.00", fit="exact")

    run('headline,occupations\nA,"c++ Developer, c# developer"\nB,"Cooks, Restaurant"\nC,old-cooks; 15-1252\n')

    found = [set(record.occupations.all()) for record in Record.objects.order_by("pk")]
    assert found == [{plus, sharp}, {cooks}, {cooks, plus}]


def test_a_task_title_that_occupations_share_is_settled_by_the_rows_occupation(run):
    decorating = factories.task("Taping", of=factories.occupation("Decorator"))
    assert "one of: packer/taping, decorator/taping" in refusal(run, "headline,tasks\nA,Taping\n")

    run("headline,occupations,tasks\nA,Decorator,Taping\n")

    assert Record.objects.get().bearings.get().task == decorating


def test_what_a_file_leaves_out_is_assumed_to_claim_the_least_and_is_reported(run):
    printed = run("headline,tasks,source_url,regoin\nA,Taping,https://e.org/a,Here\n")

    record = Record.objects.get()
    assert (record.bearings.get().effect, record.citations.get().tier) == ("untested", "secondary")
    assert Source.objects.get().title_reconstructed
    assert "entered as secondary (row 2)" in printed
    assert "The column “regoin” is not read. Did you mean “region”?" in printed


def test_an_import_never_overwrites_or_doubles_an_editors_work(run):
    run(CLEAN)
    factories.edit(Record.objects.get(), headline="Reworded", slug="renamed", to_check="Better")

    printed = run(CLEAN)

    assert Record.objects.values_list("headline", "to_check").get() == ("Reworded", "Better")
    assert "Row 2 differs from renamed in headline, check. The record stays as it is." in printed


def test_a_record_is_matched_by_slug_old_slug_or_headline(run):
    factories.revised(factories.published("Éclair robots", slug="a").record, slug="b")

    for row in ("a,Other words", "B,Other words", ",éCLAIR  robots", "unknown,Éclair robots"):
        assert "Drafts added: 0, already on file: 1" in run(f"slug,headline\n{row}\n")


def test_rows_that_repeat_are_one_record_unless_they_differ(run):
    assert "Row 3, column headline: Row 2 has this headline too" in refusal(run, "headline,region\nA,UK\na,US\n")

    run("slug,headline\n,Z\n,Z\n,Y!\nx,Same\ny,Same\n")

    assert sorted(Record.objects.values_list("slug", flat=True)) == ["x", "y", "y-2", "z"]


def test_a_row_may_follow_one_further_down_but_not_an_unknown_one(run):
    header = "slug,headline,relation,earlier_record,source_title\n"
    assert "column earlier_record: “frist” is not a record" in refusal(
        run, f"{header}b,B,updates,frist,S\nfirst,A,,,\n"
    )
    assert "cannot follow itself" in refusal(run, f"{header}b,B,updates,b,S\n")

    run(f"{header}b,B,Reverses,first,\nfirst,A,,,\n")

    assert Record.objects.values_list("relation", "follows__slug").get(slug="b") == ("reverses", "first")


@pytest.mark.parametrize(
    "cell", ["https://e.org/", "[1]", '[{"title": "x"}]', '[{"source_title": "\\u0000"}]', "[" * 5000]
)
def test_further_sources_that_are_malformed_are_refused(run, cell):
    assert "Row 2, column more_sources" in refusal(run, workbook([["headline", "more_sources"], ["A", cell]]))


def test_a_file_cannot_sign_verify_or_publish(run, editor):
    printed = run(
        "headline,source_title,source_read,source_verified_by,source_verified_on,interpreted_by,status\n"
        f"A,Report,All of it,{editor},2024-01-01,{editor},live\n"
    )

    assert Citation.objects.values_list("verified_by", "verified_on").get() == (None, None)
    assert Record.objects.get().interpreted_by is None
    assert Record.objects.get().writers.get() == editor
    assert not Edition.objects.exists()
    assert "Signatures are not imported" in printed


def test_the_named_account_is_a_writer_and_cannot_cosign(run, editor):
    assert "No active account named “nobody”" in refusal(run, CLEAN, "--as", "nobody")
    assert "may add records" in refusal(run, CLEAN, "--as", factories.user("Staff").username)
    run(CLEAN.replace("primary", "secondary"), "--as", editor.user.username)
    other, today = factories.author(), date(2025, 1, 1)
    Citation.objects.update(verified_by=other, verified_on=today, read="All")
    prose = {"applies": "a", "means": "b", "not_shown": "c"}
    record = factories.edit(Record.objects.get(), interpreted_by=other, interpreted_on=today, **prose)

    with pytest.raises(ValidationError, match="You cannot co-sign"):
        acts.cosign(edition=acts.submit(record=record, by=other), by=editor)
