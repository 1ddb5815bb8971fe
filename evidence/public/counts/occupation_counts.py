"""Counting one occupation's records. It visits every one, so the busiest occupations' counts are cached."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from itertools import chain

from common.db.freshness import cached_while_fresh
from common.db.rows import rows
from evidence.dates import PartialDate
from evidence.models import Effect, Stance, stance
from evidence.public.as_of import live_at

LISTED = {Stance.FOR: 3, Stance.AGAINST: 3, Stance.NEUTRAL: 2, Stance.UNTESTED: 1}
GENERAL_LISTED = 3
CHECKS = 5
MARK_LIMIT = 60
_EDITIONS = """
    SELECT event_date, id, stage_id, countries FROM evidence_edition e
    WHERE id IN (SELECT edition_id FROM evidence_edition_occupations WHERE occupation_id = %s) AND {}"""
_BEARINGS = "SELECT edition_id, task_id, effect FROM evidence_editionbearing WHERE task_id IN (%s)"

# How many records there are of each stage and event date.
Events = Counter[tuple[int, PartialDate]]
# Each task's id, its direction, and the editions that its judgement cites.
Judged = tuple[tuple[int, str, tuple[int, ...]], ...]


@dataclass(frozen=True)
class SideCounts:
    effects: list[Effect]
    by_stage: Counter[int]
    # The cited editions, then the newest.
    listed: dict[int, Effect]


@dataclass(frozen=True)
class OccupationCounts:
    events: Events
    marks: tuple[Events, str]
    by_stage: Counter[int]
    # Under "" are the records that name no country.
    by_country: Counter[str]
    sides: dict[tuple[int, Stance], SideCounts]
    general: list[int]
    general_count: int
    to_check: list[int]


@cached_while_fresh(size=16)
def count_occupation(occupation_id: int, judged: Judged, moment: datetime | None) -> OccupationCounts:
    live, then = live_at(moment)
    found = sorted((tuple(row.values()) for row in rows(_EDITIONS.format(live), occupation_id, *then)), reverse=True)
    stage_of = {pk: stage for _, pk, stage, _ in found}
    cited = {task: ids for task, _, ids in judged}
    sides = _take_sides(judged, list(stage_of))
    on_a_task = {pk for effects in sides.values() for pk in effects}
    general = [pk for pk in stage_of if pk not in on_a_task]
    # What judgements rest on comes first, then the newest. The spares stand in for any that prove to be reversed.
    to_check = [pk for pk in dict.fromkeys(chain(*cited.values(), stage_of)) if pk in stage_of]
    events = Counter((stage, PartialDate(date)) for date, _, stage, _ in found)

    def side_counts(task: int, side: Stance, effects: dict[int, Effect]) -> SideCounts:
        listed = sorted(effects, key=lambda pk: pk not in cited[task])[: LISTED[side]]
        by_stage = Counter(stage_of[pk] for pk in effects)
        return SideCounts(sorted(set(effects.values())), by_stage, {pk: effects[pk] for pk in listed})

    return OccupationCounts(
        events=events,
        marks=gathered(events),
        by_stage=Counter(stage_of.values()),
        by_country=Counter(code for *_, countries in found for code in countries.split(",")),
        sides={key: side_counts(*key, effects) for key, effects in sides.items()},
        general=general[:GENERAL_LISTED],
        general_count=len(general),
        to_check=to_check[: 2 * CHECKS],
    )


def gathered(events: Events) -> tuple[Events, str]:
    """Too many dates to tell apart are gathered into months, and then into years. Also says into which."""
    gathered_by = ""
    for unit, length in (("month", len("2024-03")), ("year", len("2024"))):
        if len(events) > MARK_LIMIT:
            fewer = Events()
            for (stage_id, period), count in events.items():
                fewer[stage_id, PartialDate(period[:length])] += count
            events, gathered_by = fewer, unit
    return events, gathered_by


def _take_sides(judged: Judged, edition_ids: list[int]) -> dict[tuple[int, Stance], dict[int, Effect]]:
    """By task and stance, each of those editions that bears on the task, in their order, with its bearing."""
    # Worked out for each direction and effect, not for each of what may be tens of thousands of bearings.
    directions = {task: direction for task, direction, _ in judged}
    meanings = {
        each: {effect: (stance(each, effect), effect) for effect in Effect} for each in set(directions.values())
    }
    bearings = defaultdict(list)
    for edition, task, effect in map(dict.values, rows(_BEARINGS, directions)):
        bearings[edition].append((task, *meanings[directions[task]][effect]))
    sides: dict[tuple[int, Stance], dict[int, Effect]] = defaultdict(dict)
    for edition in edition_ids:
        for task, side, bearing in bearings.get(edition, ()):
            sides[task, side][edition] = bearing
    return sides
