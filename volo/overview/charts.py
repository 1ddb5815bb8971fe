"""A chart is a table of numbers. Its picture, table, CSV, SVG and JSON are all made from that."""

from dataclasses import dataclass, field
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

CAVEAT = gettext_lazy("This counts what is on file, not what is happening. No evidence is not safety.")


def not_drawn(count: int, total: int, which: str) -> str:
    numbers = {"count": f"{count:,}", "total": f"{total:,}", "which": which}
    return _("Not drawn: %(count)s of %(total)s %(which)s.") % numbers if count else ""


@dataclass(frozen=True)
class Number:
    count: int
    # The page that lists exactly what is counted. Empty for none.
    url: str


@dataclass(frozen=True)
class Series:
    """One column of the table, and one part of each bar."""

    key: str
    label: str
    colour: str = "slate"
    # Hatched is for what is weaker than the rest: inferred, borrowed or loosely dated.
    fill: Literal["solid", "hatched", "none"] = "solid"


@dataclass(frozen=True)
class Row:
    key: str
    label: str
    cells: list[Number]
    # None where there is one cell, or a sum would mislead.
    total: Number | None = None
    # In place of each series' own.
    colour: str = ""

    @property
    def length(self) -> int:
        return sum(cell.count for cell in self.cells)


@dataclass(frozen=True)
class Chart:
    slug: str
    title: str
    note: str
    unit: Literal["records", "tasks", "jobs"]
    # What its rows are.
    heading: str
    series: list[Series]
    rows: list[Row]
    # The filters that narrow it, in words.
    filters: list[str]
    # What to say where it has no rows.
    if_empty: str
    shape: Literal["bars", "columns"] = "bars"
    total_label: str = ""
    # Rows that are in the table but not the picture.
    footer: list[Row] = field(default_factory=list)
    # The picture on a page has room for this many rows. The table has them all.
    room: int | None = None
    # What the numbers are shares of, if they are.
    whole: int | None = None
    credit: str = ""
    # Says what matches the filters and is in none of its rows.
    left_out: str = ""

    @property
    def drawn(self) -> list[Row]:
        """Columns run through time. The first holds, as one number, all the years for which there is no room."""
        if self.shape != "columns" or not self.room or len(self.rows) <= self.room:
            return self.rows[: self.room]
        early, late = self.rows[: 1 - self.room], self.rows[1 - self.room :]
        gathered = Number(sum(row.length for row in early), "")
        return [Row("earlier", f"≤{early[-1].label}", [gathered], colour="slate"), *late]

    @property
    def explanation(self) -> str:
        """For a picture: how to read it, and what it does not show."""
        drawn, fitting = self.drawn, ""
        if self.shape == "columns" and drawn != self.rows:
            fitting = _("The grey bar holds all the earlier years together.")
        elif len(drawn) < len(self.rows):
            wording = _("These are the first %(drawn)d of %(all)d. The table and the downloads have them all.")
            fitting = wording % {"drawn": len(drawn), "all": len(self.rows)}
        return " ".join(filter(None, (self.note, self.left_out, fitting)))

    @property
    def legend(self) -> list[Series]:
        """Columns are labelled where they stand, but for the hatched one."""
        if self.shape == "columns":
            return [series for series in self.series if series.fill != "solid"]
        return self.series if len(self.series) > 1 else []

    @property
    def table(self) -> list[Row]:
        return [*self.rows, *self.footer] if self.rows else []

    def percent(self, number: Number) -> float | None:
        return round(100 * number.count / self.whole, 2) if self.whole else None

    def share(self, number: Number) -> str:
        percent = 100 * number.count / (self.whole or 1)
        return "<0.1%" if 0 < percent < 0.1 else f"{percent:.1f}%"
