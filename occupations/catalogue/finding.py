"""Finding the tables of an O*NET release in a zip, a folder or a download."""

import re
from collections.abc import Callable
from dataclasses import dataclass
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
TABLES = (OCCUPATIONS, STATEMENTS, TITLES, REPORTED_TITLES, RELATED)

_READ_ME = "Read Me"
_BY_FILE_NAME = {fold(name): name for name in (*TABLES, _READ_ME)} | {fold("Alternate Titles"): TITLES}
_SUFFIXES = {".txt", ".tsv", ".csv", ".xlsx", ".xls", ".ods"}
# Earlier releases use the codes of 2010, which look the same and mean other things.
_FIRST_RELEASE = (25, 1)


@dataclass(frozen=True)
class Found:
    release: str
    files: dict[str, InputFile]


def find_tables(location: str) -> Found:
    openers = _contents(location)
    paths: dict[str, str] = {}
    for path in sorted(openers):
        if (table := _table_in(path)) and paths.setdefault(table, path) != path:
            raise ValidationError(f"{location} has {table} twice: {paths[table]} and {path}. Keep one release in it.")
    if OCCUPATIONS not in paths:
        raise ValidationError(
            f"{location} has no {OCCUPATIONS} file. Give the zip or folder of an O*NET release, as text, Excel or CSV."
        )
    files = {table: openers[path]() for table, path in paths.items()}
    read_me = files.pop(_READ_ME, None)
    return Found(_release(read_me.text() if read_me else "", f"{location}/{paths[OCCUPATIONS]}"), files)


def _contents(location: str) -> dict[str, Callable[[], InputFile]]:
    """Each path inside the release, with a way to read it."""
    if "://" in location:
        file = download(location)
    elif (folder := Path(location)).is_dir():
        # Unpacking the publisher's zip leaves one inner folder.
        paths = [*folder.glob("*")]
        if OCCUPATIONS not in (_table_in(path.name) for path in paths):
            paths = [*folder.glob("*/*")]
        return {path.relative_to(folder).as_posix(): partial(InputFile.from_path, path) for path in paths}
    else:
        file = InputFile.from_path(location)
    if file.is_zip and not _table_in(file.name):
        return {path: partial(file.member, path) for path in file.members()}
    return {file.name: lambda: file}


def is_table_name(path: str) -> bool:
    file = PurePosixPath(path)
    # macOS and Excel leave hidden files named after the real ones.
    return not file.name.startswith((".", "~$")) and file.suffix.lower() in _SUFFIXES


def _table_in(path: str) -> str | None:
    return _BY_FILE_NAME.get(fold(PurePosixPath(path).stem)) if is_table_name(path) else None


def _release(read_me: str, path: str) -> str:
    named = re.findall(r"O\*NET\W+([0-9]{1,3})\.([0-9])\b", read_me)[:1] or re.findall(r"db_([0-9]{1,3})_([0-9])", path)
    if not named:
        return ""
    major, minor = named[-1]
    if (int(major), int(minor)) < _FIRST_RELEASE:
        raise ValidationError(f"Release {major}.{minor} uses older occupation codes. Import release 25.1 or later.")
    return f"{major}.{minor}"
