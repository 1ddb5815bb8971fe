"""ISO weeks, in UTC. Each runs from Monday, and belongs to the year that has its Thursday."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Self

from django.utils.dateformat import format as format_date
from django.utils.translation import gettext as _

from common.addresses import path_of


@dataclass(frozen=True, order=True)
class Week:
    monday: date

    @classmethod
    def of(cls, moment: datetime) -> Self:
        return cls(moment.date() - timedelta(days=moment.weekday()))

    @classmethod
    def named(cls, slug: str) -> Self | None:
        found = re.fullmatch("([0-9]{4})-?[Ww]([0-9]{1,2})", slug)
        try:
            return cls(date.fromisocalendar(int(found[1]), int(found[2]), 1)) if found else None
        except ValueError:
            return None

    @property
    def slug(self) -> str:
        year, number, _day = self.monday.isocalendar()
        return f"{year:04}-W{number:02}"

    @property
    def start(self) -> datetime:
        return datetime.combine(self.monday, time.min, UTC)

    @property
    def end(self) -> datetime:
        """Its last moment."""
        return datetime.combine(self.monday + timedelta(days=6), time.max, UTC)

    def __str__(self) -> str:
        first, last = self.start, self.end
        shape = "j F Y" if first.year != last.year else "j F" if first.month != last.month else "j"
        return _("%(first)s to %(last)s") % {"first": format_date(first, shape), "last": format_date(last, "j F Y")}

    def get_absolute_url(self) -> str:
        return path_of("week", self.slug)
