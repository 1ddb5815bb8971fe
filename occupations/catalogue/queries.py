"""What the catalogue has to say about an occupation, ready for a page."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from common.db.rows import instances, rows
from occupations.figures.queries import Figures, datasets_of, figures_for, figures_where, page_order
from occupations.models import (
    Dataset,
    Degree,
    Entry,
    Figure,
    Fit,
    Measure,
    Occupation,
    OccupationCode,
    RelatedEntry,
    Statement,
)

_CODES = f"""
    WHERE occupation_id = %s AND scheme = '{OccupationCode.Scheme.ONET}' AND edition = '{OccupationCode.ONET_EDITION}'
    ORDER BY fit, code"""
# The crosswalk says nothing of a job that is merely near a code. Nor of the unrelated specialities that are filed under
# an “All Other” code, which is one that ends in 9.
_DEGREE_LINKS = f"""
    occupations_occupationcode c JOIN occupations_degreelink l ON l.soc_code = substr(c.code, 1, 7)
    WHERE c.scheme = '{OccupationCode.Scheme.ONET}' AND c.edition = '{OccupationCode.ONET_EDITION}'
    AND c.fit = '{Fit.EXACT}' AND (substr(c.code, 7, 1) <> '9' OR substr(c.code, 8) = '.00')"""


@dataclass(frozen=True)
class Profile:
    """One of an occupation's O*NET codes. `entry` is None until the catalogue is imported."""

    code: OccupationCode
    entry: Entry | None
    figures: Figures

    @cached_property
    def statements(self) -> list[tuple[Statement, list[Figure]]]:
        """Read only for a page that lists them."""
        return _statements(self.entry) if self.entry else []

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
    for code in instances(OccupationCode, _CODES, occupation.pk):
        entry = next(iter(instances(Entry, "WHERE code = %s", code.code)), None)
        if entry and entry.occupation_id == occupation.pk:
            entry.occupation = occupation
        figures = figures_for(code.code)
        if entry or figures:
            found.append(Profile(code, entry, figures))
    return found


def related_ids(occupation: Occupation) -> list[int]:
    """Occupations that share one of its codes, then those under the codes that are related to it, closest first."""
    own = list(occupation.codes.onet().values_list("code", flat=True))
    codes = [*own, *RelatedEntry.objects.filter(entry__code__in=own).values_list("other__code", flat=True)]
    holders = OccupationCode.objects.onet().filter(code__in=codes).exclude(occupation=occupation)
    return list(dict.fromkeys(code.occupation_id for code in sorted(holders, key=lambda code: codes.index(code.code))))


def degrees_leading_to(occupation: Occupation) -> list[Degree]:
    linked = f"SELECT l.degree_id FROM {_DEGREE_LINKS} AND c.occupation_id = %s"
    return instances(Degree, f"WHERE id IN ({linked}) ORDER BY title, code", occupation.pk)


def occupations_led_to(degree: Degree) -> list[int]:
    """Their ids."""
    linked = rows(f"SELECT c.occupation_id FROM {_DEGREE_LINKS} AND l.degree_id = %s", degree.pk)
    return [row["occupation_id"] for row in linked]


def releases() -> list[str]:
    """The releases that the catalogue came from: usually one, and an empty string for one without a name."""
    return sorted(row["release"] for row in rows('SELECT DISTINCT "release" FROM occupations_cataloguefile'))


def _statements(entry: Entry) -> list[tuple[Statement, list[Figure]]]:
    current = instances(Statement, 'WHERE entry_id = %s AND NOT retired ORDER BY "order", id', entry.pk)
    figures = defaultdict(list)
    for figure in sorted(figures_where("statement_id IN (%s)", [each.pk for each in current]), key=page_order):
        figures[figure.statement_id].append(figure)
    return [(statement, figures[statement.pk]) for statement in current]
