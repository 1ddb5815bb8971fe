"""Similar work, named and with its judgements. It is borrowed, and in none of the occupation's counts (rule 12)."""

from dataclasses import dataclass

from evidence.public.names import Names, TaskName
from evidence.public.occupations.positions import Position, current_positions
from evidence.public.occupations.similar_work import similar_work


@dataclass(frozen=True)
class SimilarTask:
    task: TaskName
    judgement: Position
    # What the two occupations share, rarest first.
    activities: tuple[str, ...]


def read_similar_work(occupation_id: int) -> list[SimilarTask]:
    found = similar_work(occupation_id)
    ids = [each.task_id for each in found]
    names, positions = Names(None, tasks=ids), current_positions(ids)
    return [SimilarTask(names.tasks[each.task_id], positions[each.task_id], each.activities) for each in found]
