"""Calendar quarters. An event belongs to the one in which it began, unless only its year is known."""

import re
from dataclasses import dataclass
from datetime import date
from typing import Self

from django.db.models import Q
from django.utils.translation import gettext as _

from evidence.dates import PartialDate

UNKNOWN = 0


@dataclass(frozen=True, order=True)
class Quarter:
    year: int
    # 1 to 4, or UNKNOWN.
    number: int

    @classmethod
    def of(cls, day: date | str) -> Self:
        year, month, *_ = *str(day).split("-"), "0"
        return cls(int(year), (int(month) + 2) // 3)

    @classmethod
    def named(cls, slug: str) -> Self | None:
        found = re.fullmatch("(?!0000)([0-9]{4})-(?:q([1-4])|unknown)", slug.lower())
        return cls(int(found[1]), int(found[2] or UNKNOWN)) if found else None

    @property
    def slug(self) -> str:
        return f"{self.year:04}-Q{self.number}" if self.number else f"{self.year:04}-unknown"

    def __str__(self) -> str:
        return f"{self.year} Q{self.number}" if self.number else _("%d, year only") % self.year

    @property
    def months(self) -> tuple[PartialDate, PartialDate]:
        """Its first and last."""
        last = 3 * self.number
        return PartialDate(f"{self.year:04}-{last - 2:02}"), PartialDate(f"{self.year:04}-{last:02}")

    def previous(self) -> Self:
        return type(self)(self.year, self.number - 1) if self.number > 1 else type(self)(self.year - 1, 4)

    def holds_event(self) -> Q:
        if not self.number:
            return Q(event_date=f"{self.year:04}")
        first, last = self.months
        return Q(event_date__range=(first, str(last.end)))
