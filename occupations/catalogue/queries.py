"""What the catalogue has to say about an occupation, ready for a page."""

from collections import defaultdict
from dataclasses import dataclass

from common.db.rows import rows
from occupations.figures.queries import Figures, datasets_of, figures_for, page_order
from occupations.models import (
    Dataset,
    Entry,
    Figure,
    Fit,
    Measure,
    Occupation,
    OccupationCode,
    RelatedEntry,
    Statement,
)


@dataclass(frozen=True)
class Profile:
    """One of an occupation's O*NET codes. `entry` is None until the catalogue is imported."""

    code: OccupationCode
    entry: Entry | None
    figures: Figures
    statements: list[tuple[Statement, list[Figure]]]

    @property
    def is_nearest(self) -> bool:
        return self.code.fit == Fit.NEAREST

    @property
    def task_measures(self) -> list[Measure]:
        return list(dict.fromkeys(figure.measure for figure in self._task_figures()))

    @property
    def task_datasets(self) -> list[Dataset]:
        return datasets_of(self._task_figures())

    def _task_figures(self) -> list[Figure]:
        return sorted((figure for _, figures in self.statements for figure in figures), key=page_order)


def profiles(occupation: Occupation) -> list[Profile]:
    """Exact fits first. A code about which nothing has been imported is left out."""
    found = []
    for code in occupation.codes.onet():
        entry = Entry.objects.select_related("occupation").filter(code=code.code).first()
        figures = figures_for(code.code)
        if entry or figures:
            found.append(Profile(code, entry, figures, _statements(entry) if entry else []))
    return found


def related_ids(occupation: Occupation) -> list[int]:
    """Occupations that share one of its codes, then those under the codes that are related to it, closest first."""
    own = list(occupation.codes.onet().values_list("code", flat=True))
    codes = [*own, *RelatedEntry.objects.filter(entry__code__in=own).values_list("other__code", flat=True)]
    holders = OccupationCode.objects.onet().filter(code__in=codes).exclude(occupation=occupation)
    return list(dict.fromkeys(code.occupation_id for code in sorted(holders, key=lambda code: codes.index(code.code))))


def releases() -> list[str]:
    """The releases that the catalogue came from: usually one, and an empty string for one without a name."""
    return sorted(row["release"] for row in rows('SELECT DISTINCT "release" FROM occupations_cataloguefile'))


def _statements(entry: Entry) -> list[tuple[Statement, list[Figure]]]:
    figures = defaultdict(list)
    found = Figure.objects.filter(statement__entry=entry).select_related("measure__dataset")
    for figure in sorted(found, key=page_order):
        figures[figure.statement_id].append(figure)
    return [(statement, figures[statement.pk]) for statement in entry.statements.current()]
