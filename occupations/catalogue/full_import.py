"""Loading all that was gathered, as one import."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from django.core.exceptions import ValidationError
from tqdm import tqdm

from common.imports.runs import ImportReport
from occupations.catalogue import degrees
from occupations.catalogue.loading import load_release
from occupations.catalogue.parsing import Release
from occupations.catalogue.publishers_files import ONET, Content, Gathered, Part, numbers
from occupations.catalogue.release_files import OCCUPATIONS
from occupations.esco.loading import load_esco
from occupations.figures.loading import load_figures
from occupations.figures.parsing import FigureFile
from occupations.figures.studies import STUDIES
from occupations.models import CatalogueFile, ConceptFile, Dataset, Degree
from occupations.signals import announce_titles

_ESCO = "https://esco.ec.europa.eu/en/use-esco"
WHERE_TO_GET = {
    ONET: "https://www.onetcenter.org/database.html",
    **{study.slug: study.credit.url for study in STUDIES},
    degrees.NAME: degrees.ADDRESS,
    "ESCO crosswalk": f"{_ESCO}/other-crosswalks",
    **dict.fromkeys(["ISCO groups", "ESCO occupations (en)"], f"{_ESCO}/download (as CSV, in each language wanted)"),
}
_NAMED_AT_MOST = 60
_CHANGES = (" added", " removed", " retired", " reworded", " reclassified")


def read_parts(gathered: Gathered) -> list[tuple[Part, Content]]:
    """Refuses the lot if any is bad, with the faults of all."""
    read, faults = [], []
    for part in tqdm(gathered.parts, "Reading", unit="part", disable=None):
        try:
            read.append((part, part.read()))
        except ValidationError as error:
            faults += [f"In {part.path}:", *error.messages]
    if faults:
        raise ValidationError(faults)
    if not read:
        nothing = "No publisher’s file was found."
        raise ValidationError([nothing, *gathered.notes, *_passed_over(gathered, in_full=False), *_missing()])
    return read


def load_parts(parts: list[tuple[Part, Content]], gathered: Gathered, *, in_full: bool) -> ImportReport:
    """`in_full` names every file and row that was passed over."""
    report = ImportReport(Counter({"parts loaded": 0, "rows changed": 0}), list(gathered.notes))
    loaded, with_new_titles = _loaded_versions(), list[Part]()
    for part, content in tqdm(parts, "Loading", unit="part", disable=None):
        if part.version and numbers(part.version) < numbers(loaded.get(part.name, "")):
            gathered.passed_over[f"{loaded[part.name]} is loaded, which is newer"].append(part.path)
            continue
        its = _load(content, partial(with_new_titles.append, part))
        changes = sum(count for what, count in its.counts.items() if what.endswith(_CHANGES))
        report.counts.update({"parts loaded": 1, "rows changed": changes})
        shown = ImportReport(Counter({what: count for what, count in its.counts.items() if count}))
        report.notes += [f"{part.name} {part.version}".strip() + f", from {part.path}", f"  {shown}"]
        report.notes += [f"  {note}" for note in its.notes[1:] if in_full or not note.startswith("Row ")]
    # Filing the titles for search takes seconds, so it is done once.
    if with_new_titles:
        announce_titles()
    report.counts["passed over"] = sum(map(len, gathered.passed_over.values()))
    report.notes = [*_passed_over(gathered, in_full=in_full), *report.notes, *_missing()]
    return report


def _load(content: Content, on_new_titles: Callable[[], object]) -> ImportReport:
    if isinstance(content, Release):
        return load_release(content, on_new_titles=on_new_titles)
    if isinstance(content, FigureFile):
        return load_figures(content)
    if isinstance(content, degrees.DegreeFile):
        return degrees.load_degrees(content)
    return load_esco(content, on_new_titles=on_new_titles)


def _loaded_versions() -> dict[str, str]:
    versions = dict(ConceptFile.objects.values_list("name", "version"))
    if onet := CatalogueFile.objects.filter(table=OCCUPATIONS).first():
        versions[ONET] = onet.release
    if Degree.objects.exists():
        versions[degrees.NAME] = ""
    yearly = {study.slug for study in STUDIES if study.since}
    for slug, date in Dataset.objects.values_list("slug", "date"):
        versions[slug] = str(min(numbers(date), default="")) if slug in yearly else ""
    return versions


def _passed_over(gathered: Gathered, *, in_full: bool) -> Iterator[str]:
    for reason, paths in gathered.passed_over.items():
        yield f"Passed over ({reason.removesuffix('.')}):"
        named = sorted(paths)[: None if in_full else _NAMED_AT_MOST]
        yield from (f"  {path}" for path in named)
        if len(paths) > len(named):
            yield f"  and {len(paths) - len(named)} more, which --verbosity 2 names"


def _missing() -> Iterator[str]:
    loaded = _loaded_versions()
    if missing := [f"  {name}: {address}" for name, address in WHERE_TO_GET.items() if name not in loaded]:
        yield "Not loaded. Download these into a folder, and give that to import_catalogue:"
        yield from missing
