"""When an occupation's words last changed: its title, summary, tasks, judgements or answer (rule 14).

It is read from their histories, so no way of editing has to remember to end a sign-off, and putting the old words back
is one more change.
"""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from common.db.rows import Row, grouped, rows


class Rewording(NamedTuple):
    at: datetime
    # Where the new words came in an assessment that a person published.
    approver: int | None
    # Those whose judgements have words that came in no such assessment. Reaffirming them does not change that.
    unapproved_tasks: set[int]


# In each, `v` is a version and `p` the one before it.
_JUDGEMENTS = """
    SELECT t.occupation_id, v.made_at AS at, v.approved_by_id AS approver, v.task_id AS task
    FROM evidence_judgement v JOIN occupations_task t ON t.id = v.task_id
    LEFT JOIN evidence_judgement p ON p.id = v.previous_id
    WHERE t.occupation_id IN (%s) AND (
        p.id IS NULL
        OR (v.direction, v.basis, v.reason, v.limits, v.would_change)
            <> (p.direction, p.basis, p.reason, p.limits, p.would_change)
        OR v.withdrawal_reason NOT IN ('', p.withdrawal_reason)
        OR EXISTS (
            SELECT record_id FROM evidence_ground JOIN evidence_edition e ON e.id = edition_id WHERE judgement_id = v.id
            EXCEPT
            SELECT record_id FROM evidence_ground JOIN evidence_edition e ON e.id = edition_id WHERE judgement_id = p.id
        ))"""
_ANSWERS = """
    SELECT occupation_id, made_at, approved_by_id, NULL FROM evidence_answer v
    WHERE occupation_id IN (%s) AND NOT EXISTS (
        SELECT 1 FROM evidence_answer p WHERE p.occupation_id = v.occupation_id AND p.id < v.id
        AND (p.replaced_at, p.text, p.to_check) = (v.made_at, v.text, v.to_check))"""
_ANSWERS_TAKEN_DOWN = """
    SELECT occupation_id, replaced_at, NULL, NULL FROM evidence_answer p
    WHERE occupation_id IN (%s) AND replaced_at IS NOT NULL AND NOT EXISTS (
        SELECT 1 FROM evidence_answer v
        WHERE v.occupation_id = p.occupation_id AND v.id > p.id AND v.made_at = p.replaced_at)"""


def _saves(table: str, occupation: str, *words: str) -> str:
    new, old = (", ".join(f"{row}.{column}" for column in words) for row in "vp")
    return f"""
        SELECT v.{occupation}, v.history_date, NULL, NULL FROM {table} v LEFT JOIN {table} p
        ON p.history_id = (SELECT max(history_id) FROM {table} WHERE id = v.id AND history_id < v.history_id)
        WHERE v.{occupation} IN (%s) AND (p.id IS NULL OR ({new}) <> ({old}))"""


_CHANGES = (
    _JUDGEMENTS,
    _ANSWERS,
    _ANSWERS_TAKEN_DOWN,
    _saves("occupations_historicaltask", "occupation_id", "title", "description", "retired"),
    _saves("occupations_historicaloccupation", "id", "title", "summary"),
)


def last_rewordings(occupation_ids: Collection[int], moment: datetime | None = None) -> dict[int, Rewording]:
    """By occupation, in one query. Reaffirming a judgement or confirming an answer is no rewording."""
    found = rows(" UNION ALL ".join(_CHANGES), *[occupation_ids] * len(_CHANGES))
    found.sort(key=lambda row: (row["at"], row["approver"] is not None))
    by_then = grouped((row for row in found if not moment or row["at"] <= moment), "occupation_id")
    return {pk: _last(changes) for pk, changes in by_then.items()}


def _last(changes: list[Row]) -> Rewording:
    approvers = {row["task"]: row["approver"] for row in changes if row["task"]}
    return Rewording(changes[-1]["at"], changes[-1]["approver"], {task for task, by in approvers.items() if not by})
