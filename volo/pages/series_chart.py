"""Where each part of a series' chart goes. Across is in percentages, so that its labels never shrink."""

import math
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from evidence.numbers.parsing import CURRENCIES, PERCENT
from evidence.public.records.series import Point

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


def _round_step(span: Decimal) -> Decimal:
    """1, 2 or 5 times a power of ten, such that five steps cover the span."""
    power = Decimal(10) ** (span / 5).adjusted()
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor * 5 >= span)
