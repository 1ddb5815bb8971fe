"""Where each mark of an occupation's timeline goes. Across is in percentages, so that the labels never shrink."""

import math
from dataclasses import dataclass
from datetime import date

from evidence.dates import PartialDate
from evidence.public.counts.occupation_counts import Events, gathered
from evidence.public.vocabulary import StageName

TICK_LIMIT = 6
LANE_HEIGHT = 46
AXIS_HEIGHT = 22


@dataclass(frozen=True)
class Mark:
    period: PartialDate
    count: int
    x: float
    width: float
    radius: int

    @property
    def height(self) -> int:
        return 2 * self.radius


@dataclass(frozen=True)
class Lane:
    stage: StageName
    y: int
    marks: list[Mark]


class Timeline:
    def __init__(self, stages: list[StageName], events: Events, gathered_by: str = "") -> None:
        """`gathered_by` is for events that are gathered already."""
        events, self.gathered_by = (events, gathered_by) if gathered_by else gathered(events)
        years = [period.start.year for _, period in events]
        self.first, self.last = min(years), max(years)
        step = math.ceil((self.last - self.first + 1) / TICK_LIMIT)
        self.ticks = [(year, self._across(date(year, 1, 1))) for year in range(self.first, self.last + 1, step)]

        most = max(events.values())
        marks: dict[int, list[Mark]] = {}
        for (stage_id, period), count in sorted(events.items()):
            x = self._across(period.start)
            radius = 5 + round(4 * math.sqrt((count - 1) / max(most - 1, 3)))
            width = max(round(self._across(period.end) - x, 2), 0.5)
            marks.setdefault(stage_id, []).append(Mark(period, count, x, width, radius))
        shown = [stage for stage in stages if stage.pk in marks]
        self.lanes = [Lane(stage, LANE_HEIGHT * place + 32, marks[stage.pk]) for place, stage in enumerate(shown)]
        self.height = LANE_HEIGHT * len(shown) + AXIS_HEIGHT

    def _across(self, day: date) -> float:
        start, end = date(self.first, 1, 1), date(self.last, 12, 31)
        return round(100 * (day - start) / (end - start), 2)
