"""Turning an O*NET release into checked, plain values. Nothing here touches the database."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from tqdm import tqdm

from common.imports.files import InputFile
from common.imports.runs import Problems
from common.imports.tables import Layout, Row, read_table
from common.prose import PROSE_LIMIT
from occupations.catalogue.release_files import (
    ACTIVITIES,
    ENTRY_ZONES,
    OCCUPATIONS,
    RELATED,
    REPORTED_TITLES,
    STATEMENT_ACTIVITIES,
    STATEMENTS,
    TITLES,
    ZONES,
    Openers,
    tables_among,
)
from occupations.codes import onet_code, refuse_older_taxonomy, task_id
from occupations.models import Statement

CODE = "O*NET-SOC Code"
OTHER_CODE = "Related O*NET-SOC Code"
_KINDS = {"", *Statement.Kind.values}


class EntryRow(NamedTuple):
    code: str
    title: str
    description: str


class StatementRow(NamedTuple):
    code: str
    id: int
    text: str
    kind: str


class TitleRow(NamedTuple):
    code: str
    title: str
    short_title: str


class RelatedRow(NamedTuple):
    code: str
    other: str
    rank: int


class ActivityRow(NamedTuple):
    id: str
    title: str


class StatementActivityRow(NamedTuple):
    code: str
    statement: int
    activity: str


class ZoneRow(NamedTuple):
    number: int
    name: str
    education: str
    experience: str
    training: str


class EntryZoneRow(NamedTuple):
    code: str
    number: int


@dataclass
class Release:
    """`tables` holds the rows of each table that the release has."""

    name: str
    tables: dict[str, list[Any]] = field(default_factory=dict)
    # Rows left out because Occupation Data lacks their code, by table and code.
    strays: Counter[tuple[str, str]] = field(default_factory=Counter)


def read_release(openers: Openers, location: str) -> Release:
    name, files = tables_among(openers, location)
    release = Release(name)
    with Problems() as problems:
        for table, file in tqdm(files.items(), "Reading", unit="file", leave=False, disable=None):
            release.tables[table] = _read(file, _FORMATS[table], problems)

    codes = {row.code for row in release.tables[OCCUPATIONS]}
    refuse_older_taxonomy(codes, files[OCCUPATIONS].name, "Import release 25.1 or later.")
    for table, rows in release.tables.items():
        if table in (ACTIVITIES, ZONES):
            continue
        release.tables[table] = kept = []
        for row in rows:
            code = row.other if table == RELATED and row.code in codes else row.code
            if code in codes:
                kept.append(row)
            else:
                release.strays[table, code] += 1
    return release


@dataclass(frozen=True)
class _Format:
    layout: Layout
    parse: Callable[[Row], Any]
    # What must not recur with other values.
    key: Callable[[Any], object] = lambda row: row


def _read(file: InputFile, form: _Format, problems: Problems) -> list[Any]:
    rows = read_table(file, form.layout).rows
    if not rows:
        raise ValidationError(f"{file.name} has a header and no rows. Leave the file out to keep what is loaded.")
    parsed: dict[object, Any] = {}
    for row in rows:
        try:
            values = form.parse(row)
            if parsed.setdefault(key := form.key(values), values) != values:
                raise ValidationError(f"{key} is on an earlier row too, with other values.")
        except ValidationError as error:
            problems.add(f"{row.place()} of {file.name}", error.messages[0])
    return list(parsed.values())


def _text(row: Row, column: str, limit: int, *, required: bool = True) -> str:
    text = "" if row[column].lower() == "n/a" else row[column]
    if required and not text:
        raise ValidationError(f"“{column}” is empty.")
    if len(text) > limit:
        raise ValidationError(f"“{column}” is longer than {limit:,} characters.")
    return text


def _entry(row: Row) -> EntryRow:
    description = _text(row, "Description", PROSE_LIMIT, required=False)
    return EntryRow(onet_code(row[CODE]), _text(row, "Title", 200), description)


def _statement(row: Row) -> StatementRow:
    kind = _text(row, "Task Type", 100, required=False).lower()
    if kind not in _KINDS:
        raise ValidationError(f"The task type “{row['Task Type']}” is neither Core nor Supplemental.")
    return StatementRow(onet_code(row[CODE]), int(task_id(row["Task ID"])), _text(row, "Task", 1000), kind)


def _title(row: Row) -> TitleRow:
    return TitleRow(onet_code(row[CODE]), _text(row, "Job Title", 300), _text(row, "Short Title", 300, required=False))


def _related(row: Row) -> RelatedRow:
    rank = row["Index"].removesuffix(".0") or "0"
    if not rank.isdecimal() or len(rank) > 4:
        raise ValidationError(f"The index “{rank[:40]}” is not a whole number below 10,000.")
    return RelatedRow(onet_code(row[CODE]), onet_code(row[OTHER_CODE]), int(rank))


def _activity(row: Row) -> ActivityRow:
    return ActivityRow(_text(row, "DWA ID", 50), _text(row, "DWA Title", 300))


def _statement_activity(row: Row) -> StatementActivityRow:
    return StatementActivityRow(onet_code(row[CODE]), int(task_id(row["Task ID"])), _text(row, "DWA ID", 50))


def _zone_number(row: Row) -> int:
    if not (number := re.fullmatch("([1-9])(?:[.,]0+)?", row["Job Zone"])):
        raise ValidationError(f"The job zone “{row['Job Zone'][:40]}” is not a number from 1 to 9.")
    return int(number[1])


def _zone(row: Row) -> ZoneRow:
    needs = (_text(row, column, PROSE_LIMIT, required=False) for column in _ZONE_NEEDS)
    return ZoneRow(_zone_number(row), _text(row, "Name", 200), *needs)


def _entry_zone(row: Row) -> EntryZoneRow:
    return EntryZoneRow(onet_code(row[CODE]), _zone_number(row))


_ZONE_NEEDS = ["Education", "Experience", "Job Training"]
_ACTIVITY_HEADINGS = {"DWA Element ID": "DWA ID", "DWA Element Name": "DWA Title"}
_TITLES = _Format(
    Layout([CODE, "Job Title"], ["Short Title"], {"Alternate Title": "Job Title", "Reported Job Title": "Job Title"}),
    _title,
)
_FORMATS = {
    OCCUPATIONS: _Format(Layout([CODE, "Title", "Description"]), _entry, key=lambda row: row.code),
    STATEMENTS: _Format(Layout([CODE, "Task ID", "Task"], ["Task Type"]), _statement, key=lambda row: row.id),
    TITLES: _TITLES,
    REPORTED_TITLES: _TITLES,
    RELATED: _Format(Layout([CODE, OTHER_CODE], ["Index"], {"related_index": "Index"}), _related),
    ACTIVITIES: _Format(Layout(["DWA ID", "DWA Title"], [], _ACTIVITY_HEADINGS), _activity, key=lambda row: row.id),
    STATEMENT_ACTIVITIES: _Format(
        Layout([CODE, "Task ID", "DWA ID"], [], {"DWA Element ID": "DWA ID"}), _statement_activity
    ),
    ZONES: _Format(Layout(["Job Zone", "Name"], _ZONE_NEEDS), _zone, key=lambda row: row.number),
    ENTRY_ZONES: _Format(Layout([CODE, "Job Zone"]), _entry_zone, key=lambda row: row.code),
}
