"""The terms in which `studies.py` declares a file of figures."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from common.imports.tables import Layout
from occupations.models import Measure


class About(Enum):
    """What the key column of a file holds."""

    ONET_CODE = auto()
    SOC_CODE = auto()
    TASK_ID = auto()
    TASK_TEXT = auto()


@dataclass(frozen=True)
class Credit:
    title: str
    publisher: str
    # For a yearly survey, this holds `{year}`. A forecast's also holds `{end}`, ten years on.
    date: str
    licence: str
    url: str


@dataclass(frozen=True)
class Reuse:
    """The terms under which a study's figures may be passed on."""

    url: str
    # Words that the licence requires in every copy.
    notice: str = ""


@dataclass(frozen=True)
class Column:
    heading: str
    name: str
    unit: Measure.Unit
    meaning: str
    # The marks and categories that stand in place of a number, and what a reader is told for each.
    labels: Mapping[str, str] = field(default_factory=dict)
    # The scale of a score.
    bounds: tuple[float, float] = (0, 1)
    # For a mark whose meaning changes between editions: the years in which a more exact label is known to be true.
    dated_labels: Mapping[str, tuple[range, str]] = field(default_factory=dict)

    def label_in(self, year: int | None, label: str) -> str:
        for mark, (years, exact) in self.dated_labels.items():
            if label == self.labels[mark] and year in years:
                return exact
        return label


class _DatedLayout(Layout):
    def column(self, heading: str) -> str | None:
        return super().column(re.sub("[0-9]", "", heading))


@dataclass(frozen=True)
class Study:
    slug: str
    credit: Credit
    about: About
    key: str
    columns: Sequence[Column]
    title: str = ""
    # Without it, the figures stay out of the bundle.
    reuse: Reuse | None = None
    # Where the file has these columns, only rows with these values are read.
    only: Mapping[str, str] = field(default_factory=dict)
    # For a yearly survey, the first year that the declaration describes.
    since: int | None = None
    # Other headings for its columns.
    aliases: Mapping[str, str] = field(default_factory=dict)
    # Whether the headings hold years, which then say what edition the file is.
    dated_headings: bool = False

    @cached_property
    def layout(self) -> Layout:
        optional = [heading for heading in (self.title, *self.only) if heading]
        kind = _DatedLayout if self.dated_headings else Layout
        return kind([self.key, *(column.heading for column in self.columns)], optional, self.aliases)
