"""The answer to “Does it change the assessment?”, for model instances."""

from collections.abc import Sequence
from dataclasses import dataclass

from evidence.models import Edition, Judgement, Record


@dataclass(frozen=True)
class Assessment:
    """`text` opens with Yes or No. `moves` are the judgements that the record moved or first set, oldest first."""

    code: str
    text: str
    moves: tuple[Judgement, ...] = ()

    @property
    def changed(self) -> bool:
        return bool(self.moves)


def assess(version: Edition | Record) -> Assessment:
    return assess_all([version])[0]


def assess_all(versions: Sequence[Edition | Record]) -> list[Assessment]:
    from evidence.public.records.record import read_versions  # Its package imports this module.

    editions = iter(read_versions([each for each in versions if isinstance(each, Edition)]))
    records = iter(read_versions([each for each in versions if isinstance(each, Record)]))
    outcomes = [next(editions if isinstance(each, Edition) else records).assessment for each in versions]
    moves = Judgement.objects.in_bulk([pk for each in outcomes for pk in each.moves])
    return [Assessment(each.code, each.text, tuple(moves[pk] for pk in each.moves)) for each in outcomes]


def current_judgements(task_ids: list[int]) -> list[Judgement]:
    return list(Judgement.objects.as_of(None).filter(task__in=task_ids))
