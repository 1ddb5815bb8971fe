"""The figures for one O*NET code, ready for a page. Studies are set side by side and never combined."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db.models import Count, Q

from common.db.freshness import cached_while_fresh
from common.db.rows import Argument, instances
from occupations.codes import covering_codes
from occupations.models import Dataset, Figure, Measure

# Studies count as disagreeing when this many percentage points of position lie between two of them.
DISAGREEMENT = 25
OUTLOOK_UNITS = (Measure.Unit.PERCENT, Measure.Unit.OPENINGS, Measure.Unit.NEEDED)


@dataclass(frozen=True)
class Position:
    """Where a score lies among all the occupations that its study scored, since the studies' scales differ."""

    figure: Figure
    lower: int
    level: int  # This one included.
    total: int

    @property
    def percent_lower(self) -> int:
        return 100 * self.lower // self.total

    @property
    def others_level(self) -> int:
        return self.level - 1

    @property
    def start(self) -> float:
        return 100 * self.lower / self.total

    @property
    def width(self) -> float:
        return 100 * self.level / self.total

    @property
    def middle(self) -> float:
        return self.start + self.width / 2


@dataclass(frozen=True)
class Figures:
    amounts: list[Figure]
    positions: list[Position]
    # Scores that their publisher withheld, and categories.
    unplaced: list[Figure]
    # The subjects, among these figures, that take in other occupations too.
    broader: set[str]
    # BLS's forecast, and what it takes to enter the occupation.
    outlook: list[Figure] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.amounts or self.positions or self.unplaced or self.outlook)

    @property
    def disagree(self) -> bool:
        """Ties are given the benefit of the doubt: a study that scores half of all jobs zero places none exactly."""
        highest_start = max((each.start for each in self.positions), default=0)
        return any(highest_start - (each.start + each.width) >= DISAGREEMENT for each in self.positions)

    @property
    def datasets(self) -> list[Dataset]:
        return datasets_of([*(each.figure for each in self.positions), *self.unplaced])


def closest_figures(code: str) -> list[Figure]:
    """For each measure, the figure of the narrowest subject that covers the code."""
    codes = covering_codes(code)
    found = figures_where("subject IN (%s)", codes)
    closest: dict[Measure, Figure] = {}
    for figure in sorted(found, key=lambda figure: (*page_order(figure), codes.index(figure.subject))):
        closest.setdefault(figure.measure, figure)
    return list(closest.values())


def figures_for(code: str) -> Figures:
    closest = closest_figures(code)
    figures = Figures([], [], [], {figure.subject for figure in closest if figure.is_broader_than(code)})
    for figure in closest:
        measure = figure.measure
        if measure.unit in (Measure.Unit.JOBS, Measure.Unit.DOLLARS):
            figures.amounts.append(figure)
        elif measure.unit in OUTLOOK_UNITS:
            figures.outlook.append(figure)
        elif figure.value is None:
            figures.unplaced.append(figure)
        else:
            counts = measure.figures.aggregate(
                lower=Count("pk", filter=Q(value__lt=figure.value)),
                level=Count("pk", filter=Q(value=figure.value)),
                total=Count("value"),
            )
            figures.positions.append(Position(figure, **counts))
    return figures


def figures_where(condition: str, *arguments: Argument) -> list[Figure]:
    """Each with its measure and dataset."""
    found = instances(Figure, f"WHERE {condition} ORDER BY id", *arguments)
    measures = _measures() if found else {}
    # An import may have replaced a study since its figures were read.
    found = [figure for figure in found if figure.measure_id in measures]
    for figure in found:
        figure.measure = measures[figure.measure_id]
    return found


@cached_while_fresh()
def _measures() -> dict[int, Measure]:
    return Measure.objects.select_related("dataset").in_bulk()


def page_order(figure: Figure) -> tuple[str, str, int]:
    """Oldest study first, whatever the order in which they were imported."""
    dataset = figure.measure.dataset
    return dataset.date[-4:], dataset.slug, figure.measure_id


def datasets_of(figures: Iterable[Figure]) -> list[Dataset]:
    return list(dict.fromkeys(figure.measure.dataset for figure in figures))
