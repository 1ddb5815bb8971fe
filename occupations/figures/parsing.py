"""Recognising a file of figures, and turning it into checked values. Nothing here touches the database."""

import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import NamedTuple

from django.core.exceptions import ValidationError
from python_calamine import CalamineWorkbook

from common.imports.files import InputFile
from common.imports.runs import Problems
from common.imports.tables import Row, Table, fold, read_table
from occupations.catalogue.release_files import is_table_name
from occupations.codes import onet_code, refuse_older_taxonomy, soc_code, task_id
from occupations.figures.declarations import About, Column, Study
from occupations.figures.studies import STUDIES
from occupations.models import Measure

_MISSING = {"", "na", "n/a", "nan", "null", "—"}
_THOUSANDS = re.compile(r"([0-9]{1,3}(?:([,. '’\xa0\u202f])[0-9]{3})(?:\2[0-9]{3})*)((?!\2)[.,][0-9]+)?")
_NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_AMOUNT_BOUNDS = (0, 10**10)


class Value(NamedTuple):
    number: float | None
    label: str = ""


class FigureRow(NamedTuple):
    number: int
    subject: str
    title: str
    values: tuple[Value, ...]


@dataclass(frozen=True)
class FigureFile:
    study: Study
    rows: list[FigureRow]
    passed_over: int
    year: int | None


def wording_key(text: str) -> str:
    return " ".join(text.lower().replace("’", "'").split())


def read_figures(file: InputFile) -> FigureFile:
    file = _unpacked(file)
    return figures_in(file, read_table(file, *(study.layout for study in STUDIES)))


def study_of(table: Table) -> Study:
    return next(study for study in STUDIES if study.layout is table.layout)


def wanted_rows(file: InputFile, table: Table) -> list[Row]:
    columns = set(map(table.layout.column, table.headings))
    only = {column: value for column, value in study_of(table).only.items() if column in columns}
    wanted = [row for row in table.rows if all(fold(row[column]) == fold(value) for column, value in only.items())]
    if not wanted:
        needs = "".join(f", {column} = {value}" for column, value in only.items())
        raise ValidationError(f"{file.name} has no rows of figures{needs.replace(',', ' with', 1)}.")
    return wanted


def figures_in(file: InputFile, table: Table) -> FigureFile:
    study, rows = study_of(table), []
    with Problems() as problems:
        for row in wanted_rows(file, table):
            with problems.at(row.place()):
                subject = _SUBJECTS[study.about](row[study.key])
                values = tuple(_value(row, column) for column in study.columns)
                # BLS's export runs on into examples of the job, each after a star.
                rows.append(FigureRow(row.number, subject, row[study.title].partition("*")[0].strip()[:300], values))
    refuse_older_taxonomy((row.subject for row in rows), file.name, "Import a later edition.")
    return FigureFile(study, rows, len(table.rows) - len(rows), year_of(file, table))


def _unpacked(file: InputFile) -> InputFile:
    """BLS publishes its workbook inside a zip, in some years beside one that describes the columns."""
    # A workbook is a zip too, and holds no tables as files.
    paths = [path for path in file.members() if is_table_name(path)] if file.is_zip else []
    tables = [path for path in paths if "description" not in PurePosixPath(path).name.lower()]
    if len(tables) > 1:
        raise ValidationError(f"{file.name} holds several tables: {', '.join(tables[:5])}. Unpack it, and import one.")
    return file.member(tables[0]) if tables else file


def _task_text(text: str) -> str:
    if not 0 < len(key := wording_key(text)) <= 1000:
        raise ValidationError("The task is empty, or longer than 1,000 characters.")
    return key


_SUBJECTS: dict[About, Callable[[str], str]] = {
    About.ONET_CODE: onet_code,
    About.SOC_CODE: soc_code,
    About.TASK_ID: task_id,
    About.TASK_TEXT: _task_text,
}


def _value(row: Row, column: Column) -> Value:
    text = row[column.heading]
    if label := column.labels.get(text.upper().replace("'", "’")):
        return Value(None, label)
    if text.lower() in _MISSING:
        return Value(None, "Not published")
    if column.unit in (Measure.Unit.CATEGORY, Measure.Unit.NEEDED):
        expected = f"one of {', '.join(column.labels)}"
    else:
        parse = _NUMBERS.get(column.unit, _amount)
        lowest, highest = column.bounds if parse in (_score, _percent) else _AMOUNT_BOUNDS
        number = parse(text)
        if number is not None and lowest <= number <= highest:
            return Value(number)
        expected = f"a number from {lowest:,} to {highest:,}"
    raise ValidationError(f"“{text[:40]}” in {column.heading} is not {expected}.")


def _score(text: str) -> float | None:
    number = _plain(text.removesuffix("%").strip())
    return number / 100 if number and text.endswith("%") else number


def _amount(text: str) -> float | None:
    """Jobs and dollars never have three decimals, so 135,980 and 135.980 are both thousands."""
    text = text.strip("$ ")
    if grouped := _THOUSANDS.fullmatch(text):
        text = grouped[1].replace(grouped[2], "") + (grouped[3] or "")
    return _plain(text)


def _percent(text: str) -> float | None:
    return _plain(text.removesuffix("%").strip().replace("\N{MINUS SIGN}", "-"))


def _thousands(text: str) -> float | None:
    return None if (number := _amount(text)) is None else round(number * 1000)


_NUMBERS = {Measure.Unit.SCORE: _score, Measure.Unit.PERCENT: _percent, Measure.Unit.OPENINGS: _thousands}


def _plain(text: str) -> float | None:
    text = text.replace(",", ".")
    return float(text) if _NUMBER.fullmatch(text) else None


def year_of(file: InputFile, table: Table) -> int | None:
    if study_of(table).dated_headings:
        return min(
            map(int, re.findall("20[0-9]{2}", " ".join(filter(table.layout.column, table.headings)))), default=None
        )
    # The wage survey gives it only in the names of the sheet and the file, as in national_M2025_dl or May 2025.
    sheets = CalamineWorkbook.from_filelike(io.BytesIO(file.data)).sheet_names if file.is_zip else []
    match = re.search(r"(?:M|May[ _-]?)((?:19|20)[0-9]{2})", " ".join([*sheets, file.name]), re.IGNORECASE)
    return int(match[1]) if match else None
