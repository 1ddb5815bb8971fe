import zipfile
from datetime import date

import openpyxl
import pytest
from django.core.management import CommandError

from evidence.models import Edition, Judgement
from occupations.models import Dataset, Figure, Measure
from tests.occupations.figure_files import ALL, CLAUDE, CLAUDE_TASKS, COPILOT, GPTS, GPTS_TASKS, PAY
from tests.occupations.releases import reworded, run, write_csv, writes


def stored(subject):
    return {each.measure.column: each.label or each.value for each in Figure.objects.filter(subject=subject)}


def links():
    return set(Figure.objects.exclude(statement=None).values_list("measure__column", "statement"))


def test_each_file_is_known_by_its_columns_and_a_second_run_writes_nothing(catalogue, tmp_path):
    for rows in ALL:
        file = write_csv(tmp_path / "data.csv", rows)
        assert writes("import_figures", file)
        assert writes("import_figures", file) == []

    assert Dataset.objects.count() == 6
    assert all(each.publisher and each.date and each.licence for each in Dataset.objects.all())
    assert not Edition.objects.exists()
    assert not Judgement.objects.exists()


def test_a_dry_run_keeps_nothing(catalogue, import_figures):
    assert "matched: 1" in import_figures(COPILOT, "--dry-run")
    assert not Dataset.objects.exists()


def test_a_suppressed_value_is_unknown_not_zero(catalogue, import_figures):
    import_figures(PAY, "--year", 2025)
    assert stored("37-9902") == {"TOT_EMP": "Not published", "A_MEDIAN": "Not published", "H_MEDIAN": "At least $115"}
    assert not Figure.objects.filter(subject="37-9902", value__isnull=False).exists()


def test_codes_that_match_nothing_are_counted_and_listed(catalogue, import_figures):
    output = import_figures(PAY)

    assert (
        "Rows: 4, matched: 2, matching nothing: 2, matching several: 0, totals and other rows passed over: 2" in output
    )
    assert "Row 7: “53-9909 Balloonists” matches nothing." in output
    assert "Row 6: “11-2090 Tower Managers” matches nothing exactly, and is shown as a broader group" in output


def test_wording_that_fits_several_statements_is_listed_and_never_guessed(catalogue, import_figures):
    output = import_figures(CLAUDE_TASKS)

    assert "matched: 1, matching nothing: 1, matching several: 1" in output
    assert "Row 3: “sweep the floor.” matches 2 statements" in output
    assert links() == {("penetration", 1)}


def test_rows_that_contradict_each_other_are_both_left_out(catalogue, import_figures):
    output = import_figures([*CLAUDE, CLAUDE[2], ["51-9901", "Kite Makers", 0.9]])

    assert "contradicted by another row: 2" in output
    assert (stored("51-9901"), stored("37-9902")) == ({}, {"observed_exposure": 0})


def test_figures_wait_for_the_catalogue_and_follow_it(import_figures, import_release):
    assert "The catalogue is not imported yet" in import_figures(GPTS_TASKS)
    import_figures(CLAUDE_TASKS)

    import_release()
    assert links() == {("human_exposure_agg", 1), ("gpt4_exposure", 1), ("penetration", 1)}

    import_release(reworded("Task Statements", "Cut sails from cloth.", "Print sails."))
    assert links() == {("human_exposure_agg", 1), ("gpt4_exposure", 1)}


def test_a_new_file_replaces_the_studys_figures(catalogue, import_figures):
    import_figures(PAY, name="national_M2024_dl.csv")
    import_figures([PAY[0], ["51-9901", "Kite Makers", "detailed", 9000, 22, 45760]], "--year", 2025)

    assert (stored("51-9901")["TOT_EMP"], stored("37-9902")) == (9000, {})
    assert Dataset.objects.get().date == "May 2025"


def test_the_surveys_year_comes_from_the_sheet_and_is_never_assumed(import_figures, tmp_path):
    assert "Give --year" in import_figures(PAY)
    assert Dataset.objects.get().date == "year not stated"

    workbook = openpyxl.Workbook()
    workbook.active.title = "national_M2023_dl"
    for row in PAY:
        workbook.active.append(row)
    workbook.save(tmp_path / "renamed.xlsx")
    run("import_figures", tmp_path / "renamed.xlsx")
    assert Dataset.objects.get().date == "May 2023"

    with pytest.raises(CommandError, match="not for 0"):
        import_figures(PAY, "--year", 0)


@pytest.mark.parametrize(
    "cells", [["12,340", "$21.50", "$44,720.00"], ["12.340", "21,50", "44.720,00"], ["12 340", "21.5", "4.472E+04"]]
)
def test_amounts_are_read_however_they_are_spelled(import_figures, cells):
    import_figures([PAY[0], ["51-9901", "Kite Makers", "Detailed", *cells]], delimiter=";")
    assert stored("51-9901") == {"TOT_EMP": 12340, "H_MEDIAN": 21.5, "A_MEDIAN": 44720}


@pytest.mark.parametrize("cell", ["0,125", ".125", "12.5%", "1.25e-1"])
def test_scores_are_read_however_they_are_spelled(import_figures, cell):
    import_figures([COPILOT[0], ["51-9901", "Kite Makers", cell]])
    assert stored("51-9901") == {"ai_applicability_score": 0.125}


@pytest.mark.parametrize(
    "code", ["Nov-11", "nov.-11", "11-Nov", "01/11/2011", "2011-11-01", "40848", date(2011, 11, 1)]
)
def test_a_code_that_excel_made_a_date_is_refused_with_its_row(db, tmp_path, code):
    workbook = openpyxl.Workbook()
    for row in [*COPILOT, [code, "Advertising Managers", 0.2]]:
        workbook.active.append(row)
    workbook.save(tmp_path / "scores.xlsx")

    with pytest.raises(CommandError, match=r"Row 3: .* is not an SOC code.* Excel has probably turned it into a date"):
        run("import_figures", tmp_path / "scores.xlsx")
    assert not Figure.objects.exists()


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        *(
            ([COPILOT[0], ["51-9901", "Kites", cell]], "Row 2: .* from 0 to 1")
            for cell in ("25", "-0.1", "inf", "1e999")
        ),
        ([GPTS_TASKS[0], [0, "", 1, "", "E7", "E0"]], "“E7” in human_exposure_agg is not one of E0, E1, E2"),
        ([["AREA_TITLE", *PAY[0]], ["Ohio", *PAY[2]]], "no rows of figures with O_GROUP = detailed, AREA_TITLE = U.S."),
        ([["name", "height"], ["Tower", 3]], "It needs one with .*“observed_exposure”"),
        (COPILOT[:1], "no rows of figures"),
    ],
)
def test_a_bad_file_is_refused(import_figures, rows, message):
    with pytest.raises(CommandError, match=message):
        import_figures(rows)
    assert not Dataset.objects.exists()


@pytest.mark.parametrize("name", ["national_May2021_dl.csv", "national_M2021_dl.csv", "pay, May 2021.csv"])
def test_an_earlier_survey_is_refused_however_its_name_gives_the_year(import_figures, name):
    with pytest.raises(CommandError, match="not for 2021"):
        import_figures(PAY, name=name)


@pytest.mark.parametrize("options", [[], ["--year", 2026]])
def test_the_pay_ceiling_is_given_only_for_years_in_which_it_is_known(import_figures, options):
    import_figures(PAY, *options)
    assert stored("37-9902")["H_MEDIAN"] == "Above the highest wage that BLS publishes"


def test_figures_under_the_codes_of_2010_are_refused(import_figures):
    with pytest.raises(CommandError, match=r"older occupation codes.*15-1132"):
        import_figures([*PAY, ["15-1132", "Programmers", "detailed", 10, 20, 41600]])


def test_the_publishers_zip_is_read(db, tmp_path):
    workbook = openpyxl.Workbook()
    for row in PAY:
        workbook.active.append(row)
    workbook.save(tmp_path / "pay.xlsx")
    with zipfile.ZipFile(tmp_path / "oesm24nat.zip", "w") as archive:
        archive.write(tmp_path / "pay.xlsx", "oesm24nat/national_M2024_dl.xlsx")
        archive.writestr("oesm24nat/field_descriptions.xlsx", "")
        archive.writestr("__MACOSX/oesm24nat/._national_M2024_dl.xlsx", "")

    run("import_figures", tmp_path / "oesm24nat.zip")
    assert (Dataset.objects.get().date, stored("51-9901")["TOT_EMP"]) == ("May 2024", 12340)

    with zipfile.ZipFile(tmp_path / "oesm24nat.zip", "a") as archive:
        archive.write(tmp_path / "pay.xlsx", "national_M2023_dl.xlsx")
    with pytest.raises(CommandError, match="holds several tables"):
        run("import_figures", tmp_path / "oesm24nat.zip")


def test_both_beta_scores_say_how_they_are_weighted(import_figures):
    import_figures(GPTS)
    meanings = Measure.objects.values_list("meaning", flat=True)
    assert ["more software counts half" in each and "Core tasks weigh twice" in each for each in meanings] == [True] * 2
