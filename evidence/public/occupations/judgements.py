"""Judgements in full, with who drafted and who approved them."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime

from common.db.rows import Row, grouped, rows
from evidence.models.newer import JUDGEMENT
from evidence.public.credits import JUDGEMENTS, Credit
from evidence.public.names import Names, TaskName
from evidence.public.newer import NewerRecords, newer_records
from evidence.public.occupations.drawn_on import DrawnOn, drawn_on
from evidence.public.occupations.positions import Position, positions
from evidence.public.records.headings import Heading, heading_rows, headings
from evidence.public.vocabulary import vocabulary


@dataclass(frozen=True)
class GroundReading:
    edition: Heading
    stood: bool


@dataclass(frozen=True)
class JudgementReading(Position):
    task: TaskName
    reason: str
    limits: str
    would_change: str
    withdrawal_reason: str
    credit: Credit
    previous: Position | None
    grounds: tuple[GroundReading, ...]
    draws_on: DrawnOn
    # Only from `judgements_on`, and only for the one that was in force on a task that is kept up.
    newer_records: NewerRecords | None = None

    @property
    def moved(self) -> bool:
        """Whether it first set, or changed, the task's direction or basis."""
        previous = self.previous
        return previous is None or (previous.direction, previous.basis) != (self.direction, self.basis)


_JUDGEMENTS = """
    SELECT id, task_id, previous_id, made_at, reason, limits, would_change, withdrawal_reason, draws_on_stated
    FROM evidence_judgement WHERE {} IN (%s) ORDER BY made_at DESC, id DESC"""
_GROUNDS = "SELECT judgement_id, edition_id, stood FROM evidence_ground WHERE judgement_id IN (%s) ORDER BY id"


def read_judgements(ids: Collection[int], worded_at: datetime | None = None) -> dict[int, JudgementReading]:
    """By id, with today's flags."""
    found = rows(_JUDGEMENTS.format("id"), ids)
    names = Names(worded_at, tasks={row["task_id"] for row in found})
    return {each.id: each for each in _read(found, names, worded_at, flagged_by=None)}


def judgements_on(names: Names, moment: datetime | None) -> list[JudgementReading]:
    """All that had been made on those tasks by then, newest first, with the flags that they then had."""
    found = rows(_JUDGEMENTS.format("task_id"), names.tasks)
    made = _read([row for row in found if not moment or row["made_at"] <= moment], names, moment, flagged_by=moment)
    newer = newer_records(JUDGEMENT, tuple(each.id for each in made if not each.is_retired), moment)
    return [replace(each, newer_records=newer[each.id]) if each.id in newer else each for each in made]


def _read(
    found: list[Row], names: Names, worded_at: datetime | None, flagged_by: datetime | None
) -> list[JudgementReading]:
    ids = [row["id"] for row in found]
    position = positions({*ids, *(row["previous_id"] for row in found if row["previous_id"])}, flagged_by)
    grounds = grouped(rows(_GROUNDS, ids), "judgement_id")
    cited_rows = heading_rows({row["edition_id"] for each in grounds.values() for row in each})
    drawn = drawn_on("judgement", found, worded_at)
    terms = vocabulary(worded_at)
    cited, credited = headings(cited_rows, terms), JUDGEMENTS.credits(ids, terms, worded_at)
    return [
        JudgementReading(
            **vars(replace(position[row["id"]], is_retired=names.tasks[row["task_id"]].retired)),
            **{name: row[name] for name in ("reason", "limits", "would_change", "withdrawal_reason")},
            task=names.tasks[row["task_id"]],
            credit=credited[row["id"]],
            previous=position.get(row["previous_id"]),
            grounds=tuple(GroundReading(cited[each["edition_id"]], each["stood"]) for each in grounds[row["id"]]),
            draws_on=drawn[row["id"]],
        )
        for row in found
    ]
