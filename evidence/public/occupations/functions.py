"""Business functions, with the wording and the members that they have now or had at one moment."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from common.addresses import path_of
from common.db.freshness import cached_while_fresh
from common.db.rows import grouped, rows
from evidence.public.counts.record_counts import Bits, RecordCounts
from evidence.public.vocabulary import Name
from occupations.models import BusinessFunction


@dataclass(frozen=True)
class FunctionReading(Name):
    slug: str
    title: str
    summary: str
    # Occupations, by id.
    members: frozenset[int]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return path_of("function", self.slug)


_TODAY = """
    SELECT f.id, f.id AS version, f.slug, f.title, f.summary, m.occupation_id FROM occupations_businessfunction f
    LEFT JOIN occupations_businessfunction_occupations m ON m.businessfunction_id = f.id"""
_EVERY_VERSION = """
    SELECT f.id, f.history_id AS version, f.history_date AS saved_at, f.slug, f.title, f.summary, m.occupation_id
    FROM occupations_historicalbusinessfunction f
    LEFT JOIN occupations_historicalbusinessfunction_occupations m ON m.history_id = f.history_id
    ORDER BY f.history_date, f.history_id"""


@cached_while_fresh(size=8)
def functions(moment: datetime | None) -> dict[str, FunctionReading]:
    """By slug, in order of title. One that was set up later has its first members, so it can filter any day."""
    found: dict[int, FunctionReading] = {}
    for version in grouped(rows(_EVERY_VERSION if moment else _TODAY), "version").values():
        row = version[0]
        existed = not moment or row["saved_at"] <= moment
        # A function is saved a moment before its first members are.
        if existed or not (earlier := found.get(row["id"])) or not (earlier.existed or earlier.members):
            members = frozenset(each["occupation_id"] for each in version if each["occupation_id"])
            words: dict[str, Any] = {name: row[name] for name in ("id", "slug", "title", "summary")}
            found[row["id"]] = FunctionReading(existed=existed, members=members, **words)
    return {each.slug: each for each in sorted(found.values(), key=lambda each: each.title)}


def listed_functions(moment: datetime | None) -> list[FunctionReading]:
    return [each for each in functions(moment).values() if each.existed]


def find_function(slug: str, moment: datetime | None) -> FunctionReading | None:
    return next((each for each in listed_functions(moment) if each.slug == slug), None)


def members_of(chosen: Iterable[BusinessFunction], moment: datetime | None) -> set[int]:
    return {pk for each in chosen for pk in functions(moment)[each.slug].members}


@cached_while_fresh(size=4)
def by_function(record_counts: RecordCounts, moment: datetime | None) -> dict[str, Bits]:
    """By slug, the editions that name one of its occupations."""
    return {slug: record_counts.filed_under(each.members) for slug, each in functions(moment).items()}
