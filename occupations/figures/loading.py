"""Storing a file of figures, and saying which of its rows reach a page."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.db.models import Model
from django.utils import timezone

from common.db.syncing import sync_rows
from common.imports.runs import ImportReport
from occupations.codes import covering_codes
from occupations.figures.declarations import About, Study
from occupations.figures.parsing import FigureFile, FigureRow, wording_key
from occupations.figures.studies import STUDIES
from occupations.models import Dataset, Entry, Figure, Measure, OccupationCode, Statement

M = TypeVar("M", bound=Model)
_TASKS = (About.TASK_ID, About.TASK_TEXT)


def load_figures(file: FigureFile, *, year: int | None = None) -> ImportReport:
    """Replaces whatever was loaded from the same study."""
    study = file.study
    year = file.year if year is None else year
    dataset = _store(Dataset, {"slug": study.slug}, {**asdict(study.credit), "date": _date(study, year)})
    report = ImportReport(notes=[f"{dataset.title}: {dataset.publisher}, {dataset.date}; {dataset.licence}."])
    if study.since and year is None:
        report.notes.append("The file does not say which year it is for. Give --year, so that pages can.")

    versions = Counter(subject for subject, _ in {(row.subject, row.values) for row in file.rows})
    rows = {row.subject: row for row in file.rows if versions[row.subject] == 1}
    targets = _statements_by(study.about) if study.about in _TASKS else _own_codes()
    _report(file, rows, targets, report)

    statements = {subject: _only(targets.get(subject)) if study.about in _TASKS else None for subject in rows}
    for index, column in enumerate(study.columns):
        described = {"name": column.name, "meaning": column.meaning, "unit": column.unit}
        measure = _store(Measure, {"dataset": dataset, "column": column.heading}, described)
        figures = [
            (subject, row.title, statements[subject], number, column.label_in(year, label))
            for subject, row in rows.items()
            for number, label in [row.values[index]]
        ]
        changes = sync_rows(
            Figure, ["subject", "subject_title", "statement_id", "value", "label"], figures, measure_id=measure.pk
        )
        report.counts.update({f"figures {how}": count for how, count in changes.items()})
    dataset.measures.exclude(column__in=[column.heading for column in study.columns]).delete()
    return report


def link_statements() -> None:
    """Matches figures about tasks to the catalogue afresh, after it has changed."""
    for study in STUDIES:
        if study.about in _TASKS and (figures := Figure.objects.filter(measure__dataset__slug=study.slug)):
            targets = _statements_by(study.about)
            moved = [figure for figure in figures if figure.statement_id != _only(targets.get(figure.subject))]
            for figure in moved:
                figure.statement_id = _only(targets.get(figure.subject))
            Figure.objects.bulk_create(moved, update_conflicts=True, unique_fields=["id"], update_fields=["statement"])


def _date(study: Study, year: int | None) -> str:
    if study.since is None:
        return study.credit.date
    if year is None:
        return "year not stated"
    if not study.since <= year <= timezone.localdate().year:
        raise ValidationError(f"{study.credit.title} can be read for {study.since} to this year, and not for {year}.")
    return study.credit.date.format(year=year, end=year + 10)


def _store(model: type[M], key: Mapping[str, Any], values: Mapping[str, Any]) -> M:
    """Like `update_or_create`, except that it writes nothing when nothing differs."""
    manager = model._default_manager
    return manager.filter(**key, **values).first() or manager.update_or_create(defaults=values, **key)[0]


def _statements_by(about: About) -> dict[str, list[Any]]:
    found = defaultdict(list)
    for pk, text in Statement.objects.current().order_by("pk").values_list("pk", "text"):
        found[str(pk) if about == About.TASK_ID else wording_key(text)].append(pk)
    return found


def _own_codes() -> dict[str, list[Any]]:
    """An SOC code is one thing, however many O*NET specialities lie under it."""
    codes = OccupationCode.objects.onet().values_list("code", flat=True)
    return {subject: [subject] for code in codes for subject in covering_codes(code)[:2]}


def _only(matches: Sequence[int] | None) -> int | None:
    return matches[0] if matches and len(matches) == 1 else None


def _report(
    file: FigureFile, loaded: Mapping[str, FigureRow], targets: Mapping[str, list[Any]], report: ImportReport
) -> None:
    counts = report.counts
    counts.update({"rows": len(file.rows), "matched": 0, "matching nothing": 0, "matching several": 0})
    if file.passed_over:
        counts["totals and other rows passed over"] = file.passed_over
    if not (has_catalogue := Entry.objects.exists()):
        report.notes.append("The catalogue is not imported yet. Rows that match nothing are kept, and show once it is.")
    groups = {covering_codes(code)[-1] for code in targets} if file.study.about == About.SOC_CODE else set()

    for row in file.rows:
        matches = targets.get(row.subject, [])
        if row.subject not in loaded:
            kind, why = "contradicted by another row", "recurs with other values, so none is loaded"
        elif len(matches) > 1:
            kind, why = "matching several", f"matches {len(matches)} statements, so it is shown on none"
        elif not matches:
            kind, why = "matching nothing", "matches nothing"
            if row.subject in groups:
                why += " exactly, and is shown as a broader group on the occupations within it"
        else:
            kind, why = "matched", ""
        counts[kind] += 1
        if why and (has_catalogue or kind != "matching nothing"):
            report.notes.append(f"Row {row.number}: “{f'{row.subject} {row.title}'.strip()}” {why}.")
