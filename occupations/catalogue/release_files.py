"""Finding the tables of an O*NET release in a zip, a folder or a download."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path, PurePosixPath

from django.core.exceptions import ValidationError

from common.imports.files import InputFile
from common.imports.tables import fold
from occupations.catalogue.download import download

OCCUPATIONS = "Occupation Data"
STATEMENTS = "Task Statements"
TITLES = "Job Titles"
REPORTED_TITLES = "Sample of Reported Titles"
RELATED = "Related Occupations"
ACTIVITIES = "GWAs to IWAs to DWAs"
STATEMENT_ACTIVITIES = "Tasks to DWAs"
ZONES = "Job Zone Reference"
ENTRY_ZONES = "Job Zones"
TABLES = (OCCUPATIONS, STATEMENTS, TITLES, REPORTED_TITLES, RELATED)
# What pages use for similar work and moves. Nothing is said of one that a release lacks, unless it was loaded before.
FURTHER_TABLES = (ACTIVITIES, STATEMENT_ACTIVITIES, ZONES, ENTRY_ZONES)

_READ_ME = "Read Me"
_BY_FILE_NAME = {fold(name): name for name in (*TABLES, *FURTHER_TABLES, _READ_ME)} | {
    fold("Alternate Titles"): TITLES,
    fold("DWA Reference"): ACTIVITIES,
}
_SUFFIXES = {".txt", ".tsv", ".csv", ".xlsx", ".xls", ".ods"}
# Earlier releases use the codes of 2010, which look the same and mean other things.
_FIRST_RELEASE = (25, 1)


# By path, a way to read each file.
Openers = dict[str, Callable[[], InputFile]]


def tables_among(openers: Openers, location: str) -> tuple[str, dict[str, InputFile]]:
    """The release's name, and the file of each table that it has."""
    paths: dict[str, str] = {}
    for path in sorted(openers):
        if (table := table_in(path)) and paths.setdefault(table, path) != path:
            raise ValidationError(f"{location} has {table} twice: {paths[table]} and {path}. Keep one release in it.")
    if OCCUPATIONS not in paths:
        raise ValidationError(
            f"{location} has no {OCCUPATIONS} file. Give the zip or folder of an O*NET release, as text, Excel or CSV."
        )
    release = release_among(openers, f"{location}/{paths[OCCUPATIONS]}")
    if release and tuple(map(int, release.split("."))) < _FIRST_RELEASE:
        raise ValidationError(f"Release {release} uses older occupation codes. Import release 25.1 or later.")
    return release, {table: openers[path]() for table, path in paths.items() if table != _READ_ME}


def release_among(openers: Openers, path: str) -> str:
    """From the Read Me, or else from the path. Empty if neither names it."""
    read_me = "".join(opener().text() for name, opener in openers.items() if table_in(name) == _READ_ME)
    named = re.findall(r"O\*NET\W+([0-9]{1,3})\.([0-9])\b", read_me)[:1] or re.findall(r"db_([0-9]{1,3})_([0-9])", path)
    return ".".join(named[-1]) if named else ""


def files_at(location: str) -> Openers:
    if "://" in location:
        file = download(location)
    elif (folder := Path(location)).is_dir():
        # Unpacking the publisher's zip leaves one inner folder.
        paths = [*folder.glob("*")]
        if OCCUPATIONS not in (table_in(path.name) for path in paths):
            paths = [*folder.glob("*/*")]
        return {path.relative_to(folder).as_posix(): partial(InputFile.from_path, path) for path in paths}
    else:
        file = InputFile.from_path(location)
    if file.is_zip and not table_in(file.name):
        return {path: partial(file.member, path) for path in file.members()}
    return {file.name: lambda: file}


def is_table_name(path: str) -> bool:
    file = PurePosixPath(path)
    # macOS and Excel leave hidden files named after the real ones.
    return not file.name.startswith((".", "~$")) and file.suffix.lower() in _SUFFIXES


def table_in(path: str) -> str | None:
    return _BY_FILE_NAME.get(fold(PurePosixPath(path).stem)) if is_table_name(path) else None
