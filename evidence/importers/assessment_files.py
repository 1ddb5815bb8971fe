"""Assessment drafts from JSON and TOML files."""

import tomllib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from tqdm import tqdm

from common.imports.files import MEGABYTE, InputFile, Limits, check_size, json_items, parse_json
from common.imports.runs import ImportReport, Problems
from common.slugs import slug_from
from evidence import acts
from evidence.assessments.plan import NothingToChangeError, Plan
from evidence.models import Contributor
from occupations.models import OccupationSlug

SUFFIXES = (".json", ".toml")
SIZE_LIMIT = 10 * MEGABYTE
MOST_DRAFTS = 2000
_LIMITS = Limits(MOST_DRAFTS, refusal=f"Import at most {MOST_DRAFTS:,} drafts at a time.")


class Found(NamedTuple):
    place: str
    content: Any


def paths_in(path: Path) -> list[Path]:
    """The file itself or, at any depth of a folder, those that are not hidden."""
    if not path.is_dir():
        return [path]
    found = [each for each in sorted(path.rglob("*")) if each.suffix.lower() in SUFFIXES and each.is_file()]
    if shown := [each for each in found if not any(part.startswith(".") for part in each.relative_to(path).parts)]:
        return shown
    raise ValidationError(f"{path} holds no .json or .toml file.")


def read_drafts(file: InputFile) -> Iterator[Found]:
    """A file holds one draft or, in JSON, a list of them."""
    check_size(file.name, len(file.data), SIZE_LIMIT)
    name, value = PurePath(file.name), _parse(file)
    if isinstance(value, list):
        yield from (Found(f"{name}, draft {number}", each) for number, each in enumerate(value, 1))
        return
    yield Found(file.name, {"slug": name.stem, **value} if _is_named_for(name, value) else value)


def _is_named_for(name: PurePath, value: Any) -> bool:
    """As in the starter, a TOML file's name may be its occupation's slug. “draft-2.toml” is nobody's address."""
    if name.suffix.lower() != ".toml" or name.stem != slug_from(name.stem):
        return False
    title_words = set(slug_from(str(value.get("title", ""))).split("-"))
    return bool(title_words & set(name.stem.split("-"))) or OccupationSlug.objects.filter(slug=name.stem).exists()


def import_assessments(found: list[Found], *, by: Contributor, entered_by: Contributor | None = None) -> ImportReport:
    if len(found) > MOST_DRAFTS:
        raise ValidationError(f"There are {len(found):,} drafts here. Import at most {MOST_DRAFTS:,} at a time.")
    report = ImportReport()
    report.counts.update({"drafts added": 0, "already on file": 0})
    with Problems() as problems:
        for place, content in tqdm(found, "Drafting", unit="draft", disable=None):
            with problems.at(place):
                _add(place, content, by, entered_by, report)
    return report


def _add(place: str, content: Any, by: Contributor, entered_by: Contributor | None, report: ImportReport) -> None:
    try:
        draft, is_new = acts.propose_assessment(content=content, by=by, entered_by=entered_by, origin=place)
    except NothingToChangeError:
        report.counts["already on file"] += 1
        report.items.append((place, "The live page", "already says this"))
        return
    report.counts["drafts added" if is_new else "already on file"] += 1
    report.items.append((place, draft.title, "added" if is_new else f"already on file, {draft.status}"))
    report.details[place] = Plan.as_written(draft.latest).warnings() if is_new else []


def _parse(file: InputFile) -> Any:
    text = file.text()
    if not file.name.lower().endswith(".toml") and (file.name.lower().endswith(".json") or text.lstrip()[:1] in "{["):
        replace(file, limits=_LIMITS).check_entries(json_items(text))
        return parse_json(text)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValidationError(f"This is not valid TOML: {error}.") from None
