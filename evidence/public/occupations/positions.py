"""Where a task stands: the least that is ever said of a judgement."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from common.db.rows import grouped, rows
from evidence.models import Basis, Cause, Direction
from evidence.public.vocabulary import Reading


@dataclass(frozen=True)
class Flag:
    cause: Cause
    raised_at: datetime
    # Its slug.
    record: str
    is_cited: bool

    @property
    def explanation(self) -> str:
        return self.cause.explain(is_cited=self.is_cited)


@dataclass(frozen=True)
class Position(Reading):
    task_id: int
    direction: Direction
    basis: Basis
    made_at: datetime
    replaced_at: datetime | None
    flags: tuple[Flag, ...]
    is_retired: bool

    @property
    def is_flagged(self) -> bool:
        return bool(self.flags)

    @property
    def under_review(self) -> bool:
        """Nobody reviews a retired task, so readers are not told to wait for it."""
        return bool(self.flags) and not self.is_retired


_SELECT = """
    SELECT j.id, j.task_id, j.direction, j.basis, j.made_at, j.replaced_at, t.retired, f.cause, f.raised_at,
        (SELECT slug FROM evidence_edition WHERE record_id = f.record_id AND number IS NOT NULL
         ORDER BY number DESC LIMIT 1) AS record,
        EXISTS (SELECT 1 FROM evidence_ground g JOIN evidence_edition e ON e.id = g.edition_id
                WHERE g.judgement_id = f.judgement_id AND e.record_id = f.record_id) AS is_cited
    FROM evidence_judgement j
    JOIN occupations_task t ON t.id = j.task_id
    LEFT JOIN evidence_reviewflag f ON f.judgement_id = j.id
    WHERE {} ORDER BY f.id"""


def current_positions(task_ids: Collection[int]) -> dict[int, Position]:
    """By task. One that has not been judged is left out."""
    return {each.task_id: each for each in _positions("j.task_id IN (%s) AND j.replaced_at IS NULL", task_ids)}


def positions(judgement_ids: Collection[int], moment: datetime | None = None) -> dict[int, Position]:
    """By judgement, with the flags that had been raised by then."""
    return {each.id: each for each in _positions("j.id IN (%s)", judgement_ids, moment)}


def _positions(where: str, ids: Collection[int], moment: datetime | None = None) -> list[Position]:
    return [
        Position(
            id=pk,
            task_id=found[0]["task_id"],
            direction=Direction(found[0]["direction"]),
            basis=Basis(found[0]["basis"]),
            made_at=found[0]["made_at"],
            replaced_at=found[0]["replaced_at"],
            flags=tuple(
                Flag(Cause(row["cause"]), row["raised_at"], row["record"], bool(row["is_cited"]))
                for row in found
                if row["cause"] and (moment is None or row["raised_at"] <= moment)
            ),
            is_retired=found[0]["retired"],
        )
        for pk, found in grouped(rows(_SELECT.format(where), ids), "id").items()
    ]
