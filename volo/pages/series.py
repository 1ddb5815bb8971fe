"""A series of measures over time. Across is in percentages, so that the chart's labels never shrink."""

import math
from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from evidence.numbers.parsing import CURRENCIES, PERCENT
from evidence.public import end_of
from evidence.public.records.series import Point, read_series
from volo.pages.errors import not_yet
from volo.web.parameters import read_as_of
from volo.web.routes import takes

PLOT_TOP, PLOT_HEIGHT, AXIS_HEIGHT = 28, 200, 30
TICK_LIMIT = 6
# In pixels: the chart on a small phone and on a wide screen, and the most that a letter of a label takes.
WIDTHS = {"narrow": 280, "wide": 700}
LETTER_WIDTH, LETTER_HEIGHT = 9.5, 17
_SCALES = [(10**12, "tn"), (10**9, "bn"), (10**6, "m"), (1, "")]


@dataclass(frozen=True)
class Dot:
    point: Point
    x: float
    # How far the event's period reaches on either side.
    left: float
    right: float
    y: float
    # The screens that have room for its value.
    labelled_on: list[str] = field(default_factory=list)


class Chart:
    """Plots the values that are one number in the series' commonest unit, from zero."""

    def __init__(self, plotted: list[Point]) -> None:
        self.height = PLOT_TOP + PLOT_HEIGHT + AXIS_HEIGHT
        periods = [
            (each.record.event_date.start, (each.record.event_end or each.record.event_date).end) for each in plotted
        ]
        self._first, self._last = min(start for start, _ in periods).year, max(end for _, end in periods).year
        years = range(self._first, self._last + 1, math.ceil((self._last - self._first + 1) / TICK_LIMIT))
        self.ticks = [(year, self._across(date(year, 1, 1))) for year in years]

        amounts, unit = [Decimal(str(each.measure.number)) for each in plotted], plotted[0].measure.unit or ""
        least, most = min(Decimal(0), *amounts), max(Decimal(0), *amounts)
        step = _round_step(most - least or Decimal(1))
        low, high = math.floor(least / step), math.ceil(most / step)
        self._bottom, self._top = low * step, max(high, low + 1) * step
        levels = [n * step for n in range(low, max(high, low + 1) + 1)]
        self.levels = [(_label(each, unit, in_full=each == self._top), self._down(each)) for each in levels]
        self.dots = [
            Dot(
                point,
                self._across(start + (end - start) / 2),
                self._across(start),
                self._across(end),
                self._down(amount),
            )
            for point, amount, (start, end) in zip(plotted, amounts, periods, strict=True)
        ]
        for screen, width in WIDTHS.items():
            self._label_dots(screen, width)

    def _label_dots(self, screen: str, width: int) -> None:
        """Those whose value can be written without touching another label, the latest first."""
        taken = [(0.0, LETTER_WIDTH * len(label), y - 4) for label, y in self.levels]
        for dot in reversed(self.dots):
            middle, half, y = width * dot.x / 100, LETTER_WIDTH * len(dot.point.measure.value) / 2, dot.y - 11
            left, right = middle - half, middle + half
            touches = any(left < end and start < right and abs(y - at) < LETTER_HEIGHT for start, end, at in taken)
            # The page's margin lends a little.
            if left >= 0 and right <= width + 12 and not touches:
                taken.append((left, right, y))
                dot.labelled_on.append(screen)

    def _across(self, day: date) -> float:
        start, end = date(self._first, 1, 1), date(self._last, 12, 31)
        # The left edge is kept for the labels of the levels.
        return round(14 + 80 * (day - start) / (end - start), 2)

    def _down(self, amount: Decimal) -> float:
        return round(PLOT_TOP + PLOT_HEIGHT * float((self._top - amount) / (self._top - self._bottom)), 1)


def _label(amount: Decimal, unit: str, *, in_full: bool) -> str:
    """A unit in words would reach the dots, so only the top level has it."""
    scale, letters = next(each for each in _SCALES if abs(amount) >= each[0] or each[0] == 1)
    sign, digits = "−" if amount < 0 else "", f"{(abs(amount) / scale).normalize():,f}{letters}"
    symbols = {name: symbol for symbol, name in CURRENCIES.items()}
    if unit in symbols:
        return f"{sign}{symbols[unit]}{digits}"
    return f"{sign}{digits}%" if unit == PERCENT else f"{sign}{digits} {unit if in_full else ''}".strip()


def _unit(point: Point) -> str:
    """One medal and three medals are in one unit."""
    return (point.measure.unit or "").removesuffix("s")


def _round_step(span: Decimal) -> Decimal:
    """1, 2 or 5 times a power of ten, such that five steps cover the span."""
    power = Decimal(10) ** (span / 5).adjusted()
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor * 5 >= span)


def _title(points: list[Point]) -> str:
    """What most of its numbers are said to measure or, among equals, the latest."""
    [(words, count)] = Counter(point.measure.of for point in reversed(points)).most_common(1)
    words = capfirst(words) if words.split()[0].islower() else words
    return words if count == len(points) else _("%s, and measures like it") % words


@require_safe
@takes("as_of")
def series(request: HttpRequest, slug: str) -> HttpResponse:
    as_of = read_as_of(request.GET)
    if not (points := read_series(slug, end_of(as_of))):
        if as_of and (today := read_series(slug, None)):
            return not_yet(request, _title(today), as_of)
        raise Http404
    numbers = [point for point in points if point.measure.number is not None]
    units = Counter(map(_unit, numbers))
    plotted = [point for point in numbers if _unit(point) == units.most_common(1)[0][0]]
    context = {
        "slug": slug,
        "title": _title(points),
        "as_of": as_of,
        "points": points,
        "chart": Chart(plotted) if plotted else None,
        "unplotted": len(points) - len(plotted),
    }
    return render(request, "pages/series.html", context)
