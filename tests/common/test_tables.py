import io
import zipfile
from datetime import date

import openpyxl
import pytest
from django.core.exceptions import ValidationError

from common.imports.files import SIZE_LIMIT, InputFile
from common.imports.tables import Layout, read_table
from tests.files import workbook

LAYOUT = Layout(required=["Code", "Job Title"], optional=["Note"], aliases={"Alternate Title": "Job Title"})
CLEAN = 'Code,Job Title\n11-1011,Café owner\n15-1252,"Developer, web"\n'
ROWS = [("11-1011", "Café owner"), ("15-1252", "Developer, web")]


def read(content, layout=LAYOUT):
    return read_table(InputFile("jobs.csv", content.encode() if isinstance(content, str) else content), layout)


def pairs(table):
    return [(row["Code"], row["Job Title"]) for row in table.rows]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("é", "e\u0301"),
        "Code;Job Title\n11-1011;Café owner\n15-1252;Developer, web\n;\n",
        "sep=;\nCode;Job Title\n11-1011;Café owner\n15-1252;Developer, web",
        "Code\tAlternate Title\n11-1011\tCafé owner\n\n15-1252\tDeveloper, web\n",
        'JOB_TITLE , code,\nCafé owner, 11-1011,\n "Developer, web", 15-1252,\n',
        CLEAN.replace("11-1011", '="11-1011"').replace("15-1252", '"=""15-1252"""'),
        f"Jobs, by code\n\n{CLEAN}Total,2\n",
        f"```csv\n{CLEAN}```\n",
        CLEAN.replace("15-1252", "Code,Job Title\n15-1252"),
        workbook([["Jobs"], [], ["Code", "Job title"], *ROWS]),
    ],
)
def test_a_file_as_people_save_it_gives_the_rows_of_a_clean_one(content):
    assert pairs(read(content)) == ROWS


def test_rows_have_the_numbers_that_a_spreadsheet_shows():
    text = read('Jobs\n\nCode,Job Title\n1,"Two\nlines"\n\n2,Next\n')
    sheet = read(workbook([[], [], [None, "Code", "Job Title"], [None, 1, "a"], [], [None, 2, "b"]]))

    assert [row.number for row in text.rows] == [row.number for row in sheet.rows] == [4, 6]
    assert text.rows[0]["Job Title"] == "Two\nlines"
    assert text.rows[0]["Note"] == ""


def test_tab_separated_text_keeps_its_literal_quotes():
    table = read('Code\tJob Title\n1\t"Dry" cleaner\n2\tCut 3" pipe\n3\t"Unclosed\n4\tLast\n')

    assert [title for _, title in pairs(table)] == ['"Dry" cleaner', 'Cut 3" pipe', '"Unclosed', "Last"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("title", ["éCLAIR", "±§¶©", "charset=windows-1252 é"])
def test_odd_looking_text_is_neither_garbled_nor_refused(title, encoding):
    assert pairs(read(f"Code,Job Title\n1,{title}\n".encode(encoding))) == [("1", title)]


def test_a_single_column_keeps_its_commas():
    assert read("Job Title\nDeveloper, web\n", Layout(["Job Title"])).rows[0]["Job Title"] == "Developer, web"


def test_workbook_numbers_and_dates_become_text():
    table = read(workbook([["Code", "Job Title", "Note"], [2024.0, date(2024, 3, 15), 0.25]]))

    assert table.rows[0].cells == ["2024", "2024-03-15", "0.25"]


def test_the_visible_sheet_with_the_header_is_the_one_read():
    book = openpyxl.Workbook()
    book.active.append(["Notes on the data"])
    for name, state in ("Old", "hidden"), ("New", "visible"):
        sheet = book.create_sheet(name)
        sheet.sheet_state = state
        sheet.append(["Code", "Job Title"])
        sheet.append(["1", name])
    book.save(saved := io.BytesIO())

    assert pairs(read(saved.getvalue())) == [("1", "New")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("Name,Age\nA,1\n", "It needs one with “Code”, “Job Title”"),
        ("Title\nCode,Name\n", "on row 2, lacks “Job Title”"),
        ("Code,Job Title,Alternate Title\n", "two columns for “Job Title”"),
        ("Code,Job Title\n1,Developer, web\n", "Row 2 of jobs.csv has more cells"),
        ('Code,Job Title\n1,a\n2,"Open\n3,c\n', "Row 3 of jobs.csv has a quotation mark"),
        (CLEAN + "3,Baker\0\n", "Row 4 of jobs.csv holds a NUL"),
        (workbook([["Code", "Job Title"]])[:900], "damaged"),
        (b"\xd0\xcf\x11\xe0 and no more", "not a workbook"),
        ("Code,Job Title\n" + "," * 5_000_000, "limit of 5,000,000 cells"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_a_bad_file_is_refused_with_its_cause(content, message):
    with pytest.raises(ValidationError, match=message):
        read(content)


def test_a_far_off_cell_is_refused_before_the_sheet_is_loaded():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["AA200000"] = "Code", "stray"
    book.save(saved := io.BytesIO())

    with pytest.raises(ValidationError, match="limit of 5,000,000 cells"):
        read(saved.getvalue())


def test_the_size_limit_holds_on_disk_and_unpacked(tmp_path):
    with (tmp_path / "big.csv").open("wb") as big:
        big.truncate(SIZE_LIMIT + 1)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.write(tmp_path / "big.csv", "big.csv")

    with pytest.raises(ValidationError, match="larger than the limit of 100 MB"):
        InputFile.from_path(tmp_path / "big.csv")
    with pytest.raises(ValidationError, match=r"Unpacked, .* larger than the limit"):
        read(packed.getvalue())
    with pytest.raises(ValidationError, match=r"Unpacked, .* larger than the limit"):
        InputFile("release.zip", packed.getvalue()).member("big.csv")


def test_a_table_is_read_from_inside_a_zip():
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("release/Job Titles.txt", CLEAN)

    member = InputFile("release.zip", packed.getvalue()).member("release/Job Titles.txt")

    assert (member.name, pairs(read_table(member, LAYOUT))) == ("Job Titles.txt", ROWS)


@pytest.mark.parametrize(
    ("path", "column", "rows"),
    [
        ("onet-30.3-text/Job Titles.txt", "Job Title", 57_543),
        ("onet-29.0-excel/Task Statements.xlsx", "Task ID", 18_796),
        ("bls-oews/national_M2025_dl.xlsx", "OCC_CODE", 1_401),
        ("soc/ISCO_SOC_Crosswalk.xls", "ISCO-08 Code", 1_125),
        ("esco-1.2.1/occupations_en.csv", "preferredLabel", 3_043),
    ],
)
def test_publishers_files_give_every_row(shared, path, column, rows):
    table = read_table(InputFile.from_path(shared / "data" / path), Layout([column]))

    assert len([row for row in table.rows if row[column]]) == rows
