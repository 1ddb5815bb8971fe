"""The O*NET statements that tasks cover. They keep no history, and are always today's."""

from collections.abc import Collection

from common.db.rows import grouped, rows

_COVERED = """
    SELECT c.task_id, s.text FROM occupations_task_statements c JOIN occupations_statement s ON s.id = c.statement_id
    WHERE c.task_id IN (%s) ORDER BY s."order", s.id"""


def covered_statements(task_ids: Collection[int]) -> dict[int, list[str]]:
    """By task, the most important first. One that covers none is left out."""
    return {
        task: [row["text"] for row in found] for task, found in grouped(rows(_COVERED, task_ids), "task_id").items()
    }
