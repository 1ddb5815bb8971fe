"""Dates that keep their precision: `2024`, `2024-03` or `2024-03-15`."""

import calendar
import re
from datetime import date, timedelta
from functools import lru_cache
from typing import Any, Literal, Self

from django import forms
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.db.models.functions import Length, Substr
from django.db.models.lookups import In
from django.utils import timezone
from django.utils.dateformat import format as format_date

_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_TIME_OF_DAY = re.compile(r"[T ]\d{1,2}:\d{2}.*$")
_WORDS_AND_NUMBERS = re.compile(r"([0-9]+)(?:st|nd|rd|th)?|([^\s,./-]+?)(?![^\s,./0-9-])")


class AmbiguousDateError(ValidationError):
    """A date such as 03/04/2025, which is one day in London and another in New York."""


class PartialDate(str):
    """The ISO text is the stored value: it holds both date and precision, and it sorts in date order."""

    __slots__ = ()

    @classmethod
    def parse(cls, text: str, *, day_first: bool | None = None) -> Self:
        """Read a date as people type it: `2024-03`, `March 2024`, `15 Mar 2024`, `15/03/2024`."""
        try:
            year, *rest = _year_month_day(text, day_first)
            date(year, *[*rest, 1, 1][:2])
        except (ValueError, OverflowError):
            raise ValidationError(
                "“%(value)s” is not a date. Write a year, month or day as 2024, 2024-03 or 2024-03-15.",
                code="invalid",
                params={"value": text[:60]},
            ) from None
        return cls("-".join([f"{year:04}", *(f"{part:02}" for part in rest)]))

    @property
    def precision(self) -> Literal["year", "month", "day"]:
        return ("year", "month", "day")[self.count("-")]

    @property
    def start(self) -> date:
        return date.fromisoformat(f"{self}-01-01"[:10])

    @property
    def end(self) -> date:
        start = self.start
        if self.precision == "day":
            return start
        month = 12 if self.precision == "year" else start.month
        return date(start.year, month, calendar.monthrange(start.year, month)[1])

    @property
    def label(self) -> str:
        """For readers: 2024, March 2024 or 15 March 2024."""
        return day_label(self)


@lru_cache(maxsize=5000)
def day_label(iso: str) -> str:
    period = PartialDate(iso)
    return format_date(period.start, {"year": "Y", "month": "F Y", "day": "j F Y"}[period.precision])


def _year_month_day(text: str, day_first: bool | None) -> list[int]:
    parts = _WORDS_AND_NUMBERS.findall(_TIME_OF_DAY.sub("", text.strip()[:60]).lower())
    numbers = [number for number, _ in parts if number]
    words = [word for _, word in parts if word]
    [year] = [number for number in numbers if len(number) == 4]
    others = [int(number) for number in numbers if number != year]
    if len(words) + len(others) > 2 or text.lstrip().startswith("-"):
        raise ValueError(text)
    if words:
        [word] = words
        [month] = [number for number, name in enumerate(_MONTHS, 1) if len(word) >= 3 and name.startswith(word)]
        return [int(year), month, *others]
    if len(others) < 2 or numbers[0] == year:
        return [int(year), *others]

    first, second = others
    if day_first is None and first != second and 0 < first <= 12 and 0 < second <= 12:
        raise AmbiguousDateError(
            "“%(value)s” could be day first or month first. Write it as %(one)s or %(other)s.",
            code="ambiguous",
            params={"value": text, "one": f"{year}-{second:02}-{first:02}", "other": f"{year}-{first:02}-{second:02}"},
        )
    if day_first is None:
        day_first = first > 12
    return [int(year), second, first] if day_first else [int(year), first, second]


def overlapping(field: str, start: PartialDate | None, end: PartialDate | None) -> Q:
    """Matches rows whose period overlaps the range. Either end may be open."""
    condition = ~Q(**{field: ""}) if end and not start else Q()
    if start:
        # "2024" and "2024-03" sort before "2024-03-15", yet contain it.
        first = start.start.isoformat()
        containing = Q(**{f"{field}__in": [first[:4], first[:7]]})
        # The outer bound adds nothing to the meaning; it lets the database use one index range.
        condition &= Q(**{f"{field}__gte": first[:4]}) & (Q(**{f"{field}__gte": first}) | containing)
    if end:
        condition &= Q(**{f"{field}__lte": end.end.isoformat()})
    return condition


def validate_not_future(value: date | str) -> None:
    day = value if isinstance(value, date) else PartialDate(value).start
    # It is already tomorrow in Auckland: the earliest time zone is 14 hours ahead of UTC.
    if day > (timezone.now() + timedelta(hours=14)).date():
        raise ValidationError("%(value)s is in the future. Check the year.", code="future", params={"value": value})


class PartialDateFormField(forms.CharField):
    def to_python(self, value: Any) -> str:
        text = super().to_python(value)
        return PartialDate.parse(text) if text else ""


class PartialDateField(models.CharField[str, PartialDate]):
    """Holds a PartialDate, which is empty where the date is unknown."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{**kwargs, "max_length": 10})

    def from_db_value(self, value: str | None, *args: object) -> PartialDate | None:
        return None if value is None else PartialDate(value)

    def to_python(self, value: Any) -> PartialDate:
        return PartialDate.parse(str(value)) if value else PartialDate()

    def formfield(self, *args: Any, **kwargs: Any) -> forms.Field | None:
        widget = forms.TextInput({"size": 18, "placeholder": "YYYY-MM-DD"})
        return super().formfield(**{**kwargs, "form_class": PartialDateFormField, "max_length": 60, "widget": widget})


def well_formed(field: str) -> models.CheckConstraint:
    """The database's own check on a PartialDateField, in plain comparisons so that any SQLite client can run it."""
    shaped = Q(In(Length(field), [4, 7, 10]), In(Substr(field, 5, 2), ["", "-0", "-1"]))
    return models.CheckConstraint(
        name=f"%(class)s_{field}_is_a_date",
        condition=Q(**{field: ""}) | (shaped & Q(**{f"{field}__range": ("0001", "9999-12-31")})),
    )
