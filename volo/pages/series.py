"""A series of measures over time. Across is in percentages, so that the chart's labels never shrink."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from evidence.reading.series import Point, read_series

PLOT_TOP, PLOT_HEIGHT, AXIS_HEIGHT = 28, 200, 30
TICK_LIMIT = 6
# With more points than this, their values would be written over each other.
LABEL_LIMIT = 8
# One number, written as in English, with only a unit around it. A range or “1,5” is not guessed at.
_ONE_NUMBER = re.compile(
    r"(?P<sign>[-−+]?)(?P<before>[^\d\w\s<>≤≥~≈.,−-]*)(?P<digits>(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)?)"
    r"\s*(?P<after>[^\d]*)"
)


@dataclass(frozen=True)
class Number:
    amount: Decimal
    before: str
    after: str

    @property
    def unit(self) -> str:
        return f"{self.before} {self.after}".strip()

    def like(self, amount: Decimal) -> str:
        """Another amount in the same unit."""
        space = " " if self.after[:1].isalpha() else ""
        return f"{'−' if amount < 0 else ''}{self.before}{abs(amount).normalize():,f}{space}{self.after}"


def number_in(value: str) -> Number | None:
    if not (found := _ONE_NUMBER.fullmatch(value.strip())):
        return None
    amount = Decimal(found["digits"].replace(",", ""))
    after = re.sub(r"^per ?cent$", "%", found["after"].strip())
    return Number(-amount if found["sign"] in ("-", "−") else amount, found["before"], after)


@dataclass(frozen=True)
class Dot:
    point: Point
    x: float
    # How far the event's period reaches on either side.
    left: float
    right: float
    y: float


class Chart:
    """Plots the values that are one number in the series' commonest unit, from zero."""

    def __init__(self, plotted: list[tuple[Point, Number]]) -> None:
        self.height = PLOT_TOP + PLOT_HEIGHT + AXIS_HEIGHT
        self.is_labelled = len(plotted) <= LABEL_LIMIT
        periods = [
            (each.record.event_date.start, (each.record.event_end or each.record.event_date).end) for each, _ in plotted
        ]
        self._first, self._last = min(start for start, _ in periods).year, max(end for _, end in periods).year
        years = range(self._first, self._last + 1, math.ceil((self._last - self._first + 1) / TICK_LIMIT))
        self.ticks = [(year, self._across(date(year, 1, 1))) for year in years]

        amounts = [Decimal(0), *(number.amount for _, number in plotted)]
        step = _round_step(max(amounts) - min(amounts) or Decimal(1))
        low, high = math.floor(min(amounts) / step), math.ceil(max(amounts) / step)
        self._bottom, self._top = low * step, max(high, low + 1) * step
        self.levels = [(plotted[0][1].like(n * step), self._down(n * step)) for n in range(low, max(high, low + 1) + 1)]
        self.dots = [
            Dot(
                point,
                self._across(start + (end - start) / 2),
                self._across(start),
                self._across(end),
                self._down(number.amount),
            )
            for (point, number), (start, end) in zip(plotted, periods, strict=True)
        ]

    def _across(self, day: date) -> float:
        start, end = date(self._first, 1, 1), date(self._last, 12, 31)
        # The left edge is kept for the labels of the levels.
        return round(14 + 80 * (day - start) / (end - start), 2)

    def _down(self, amount: Decimal) -> float:
        return round(PLOT_TOP + PLOT_HEIGHT * float((self._top - amount) / (self._top - self._bottom)), 1)


def _round_step(span: Decimal) -> Decimal:
    """1, 2 or 5 times a power of ten, such that five steps cover the span."""
    power = Decimal(10) ** (span / 5).adjusted()
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor * 5 >= span)


@require_safe
def series(request: HttpRequest, slug: str) -> HttpResponse:
    if not (points := read_series(slug)):
        raise Http404
    numbers = [(point, number) for point in points if (number := number_in(point.measure.value))]
    units = Counter(number.unit for _, number in numbers)
    plotted = [(point, number) for point, number in numbers if number.unit == units.most_common(1)[0][0]]
    context = {
        "slug": slug,
        "points": points,
        "chart": Chart(plotted) if plotted else None,
        "unplotted": len(points) - len(plotted),
    }
    return render(request, "pages/series.html", context)
