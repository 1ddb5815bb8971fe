"""Finding every publisher's file in a folder, or at its public address, and choosing the newest of each."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath

from django.core.exceptions import ValidationError
from tqdm import tqdm

from common.imports.files import InputFile
from common.imports.tables import NoHeaderError, read_table
from occupations.catalogue import degrees, release_files
from occupations.catalogue.download import download
from occupations.catalogue.parsing import Release, read_release
from occupations.catalogue.release_files import Openers
from occupations.esco import parsing as esco
from occupations.figures.parsing import FigureFile, figures_in, study_of, wanted_rows, year_of
from occupations.figures.studies import STUDIES

ONET = "O*NET database"
# Past this, the folder is unlikely to be the one that was meant.
FILE_LIMIT = 2000

Content = Release | FigureFile | esco.EscoFile | degrees.DegreeFile
_LAYOUTS = (*esco.LAYOUTS, degrees.LAYOUT, *(study.layout for study in STUDIES))
_PUBLISHERS_TABLE = re.compile(r"[A-Z][A-Za-z ,]+")


@dataclass(frozen=True)
class Part:
    """One release of something that a register holds one of. `read` checks its rows, so only the chosen are checked."""

    name: str
    path: str
    # Empty where the files do not say.
    version: str
    read: Callable[[], Content]
    # Settles a tie between two copies of one version: the more complete, or the more recently changed.
    merit: tuple[int, str] = (0, "")

    @property
    def age(self) -> tuple[list[int], tuple[int, str], list[int]]:
        return numbers(self.version), self.merit, numbers(self.path)


@dataclass
class Gathered:
    parts: list[Part] = field(default_factory=list)
    # For each reason, the paths that it applies to.
    passed_over: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    notes: list[str] = field(default_factory=list)


def numbers(text: str) -> list[int]:
    return [int(number) for number in re.findall("[0-9]{1,9}", text)]


def gather_folder(folder: Path) -> Gathered:
    if not folder.is_dir():
        raise ValidationError(f"There is no folder {folder}. Give the one that holds the publishers’ files.")
    openers: Openers = {}
    for path in folder.rglob("*"):
        if path.is_file() and not _is_hidden(within := path.relative_to(folder).as_posix()):
            # The folder's own name may be what gives the release.
            openers[f"{folder.resolve().name}/{within}"] = partial(InputFile.from_path, path)
        if len(openers) > FILE_LIMIT:
            raise ValidationError(f"{folder} holds over {FILE_LIMIT:,} files. Give a folder of the downloads alone.")
    return _gather(openers, Gathered())


def gather_downloads(addresses: Iterable[str]) -> Gathered:
    """One publisher being away does not keep out the rest."""
    files, gathered = {}, Gathered()
    for address in addresses:
        try:
            files[address] = download(address)
        except ValidationError as error:
            gathered.notes += error.messages
            gathered.passed_over["not downloaded"].append(address)
    return _gather({address: partial(files.__getitem__, address) for address in files}, gathered)


def _gather(openers: Openers, gathered: Gathered) -> Gathered:
    openers = _with_zips_opened(openers, gathered)
    found = _take_releases(openers, gathered)
    for path in tqdm(sorted(openers), "Looking", unit="file", disable=None):
        try:
            if not release_files.is_table_name(path):
                raise NoHeaderError(path)
            found.append(_recognise(path, file := openers[path]()))
            gathered.notes += file.notes
        except NoHeaderError as error:
            unless = error.lacking and f", unless it has lost the column “{error.lacking}”"
            gathered.passed_over[f"not a file that is used{unless}"].append(path)
        except ValidationError as error:
            gathered.passed_over[error.messages[0]].append(path)

    newest: dict[str, Part] = {}
    for part in sorted(found, key=lambda part: part.age, reverse=True):
        if (chosen := newest.setdefault(part.name, part)) is not part:
            gathered.passed_over[f"{chosen.path} is as new or newer"].append(part.path)
    # Figures are matched to the catalogue as they are loaded, so it goes first.
    gathered.parts = sorted(newest.values(), key=lambda part: (part.name != ONET, part.name))
    return gathered


def _with_zips_opened(openers: Openers, gathered: Gathered) -> Openers:
    opened = {path: opener for path, opener in openers.items() if not path.lower().endswith(".zip")}
    for path in sorted(openers.keys() - opened.keys()):
        try:
            file = openers[path]()
            members = [member for member in file.members() if not _is_hidden(member)]
            if len(opened) + len(members) > FILE_LIMIT:
                raise ValidationError(f"It would make over {FILE_LIMIT:,} files.")
            opened |= {f"{path}/{member}": partial(file.member, member) for member in members}
        except ValidationError as error:
            gathered.passed_over[error.messages[0]].append(path)
    return opened


def _take_releases(openers: Openers, gathered: Gathered) -> list[Part]:
    """Each folder that holds an O*NET release. Its files are taken out of `openers`."""
    parts = []
    anchors = [path for path in sorted(openers) if release_files.table_in(path) == release_files.OCCUPATIONS]
    for folder, suffix in {path.rpartition("/")[0]: PurePosixPath(path).suffix for path in anchors}.items():
        beside = [path for path in sorted(openers) if path.rpartition("/")[0] == folder]
        tables = {path: openers.pop(path) for path in beside if release_files.table_in(path)}
        # A whole release has some forty more, which would be slow to look into.
        for path in beside:
            file = PurePosixPath(path)
            if path in openers and file.suffix == suffix and _PUBLISHERS_TABLE.fullmatch(file.stem):
                gathered.passed_over["not a file that is used"].append(path)
                del openers[path]
        version = release_files.release_among(tables, folder)
        parts.append(Part(ONET, folder, version, partial(read_release, tables, folder), (len(tables), "")))
    return parts


def _recognise(path: str, file: InputFile) -> Part:
    table = read_table(file, *_LAYOUTS)
    if table.layout in esco.LAYOUTS:
        name, version = esco.name_of(file, table), esco.version_in(path)
        changed = max(row["modifiedDate"] for row in table.rows)
        return Part(name, path, version, partial(esco.read_esco, file, table, version), (0, changed))
    if table.layout is degrees.LAYOUT:
        return Part(degrees.NAME, path, "", partial(degrees.read_degrees, table), (len(table.rows), ""))
    study = study_of(table)
    rows = wanted_rows(file, table)
    version = str(year_of(file, table) or "") if study.since else ""
    return Part(study.slug, path, version, partial(figures_in, file, table), (len(rows) * bool(version), ""))


def _is_hidden(path: str) -> bool:
    return any(part.startswith((".", "~$", "__MACOSX")) for part in path.split("/"))
