"""Where somebody might go from an occupation: editors' moves, then the catalogue's related jobs."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from common.db.rows import Row, rows
from evidence.models import Move
from evidence.public.as_of import as_it_stood
from evidence.public.names import Names, OccupationName, TaskName
from evidence.public.occupations.occupation import OccupationReading
from evidence.public.occupations.positions import Position, current_positions
from evidence.public.vocabulary import Signer, vocabulary
from occupations.catalogue.moves import Prospect, prospects_of, shared_activities
from occupations.models import Dataset, Figure

# Every editor's move is shown. The catalogue makes the number up to this.
SHOWN = 3
_FIELDS = ("to_id", "cost", "to_try", "author_id", "written_at")
_WRITTEN = f"SELECT {', '.join(_FIELDS)} FROM evidence_move WHERE occupation_id = %s AND NOT withdrawn ORDER BY id"
# It chooses among this many of the closest: those that keep this share of the pay, and then the assessed.
CLOSEST, PAY_KEPT = 10, 0.9
_RELATED = """
    SELECT o.code, o.occupation_id,
        EXISTS (SELECT 1 FROM occupations_task t WHERE t.occupation_id = o.occupation_id AND NOT t.retired) AS assessed
    FROM occupations_relatedentry r
    JOIN occupations_entry e ON e.id = r.entry_id JOIN occupations_entry o ON o.id = r.other_id
    WHERE e.code = %s AND NOT o.retired ORDER BY r.rank"""
_UNKNOWN = Prospect(code="", is_nearest=False)


@dataclass(frozen=True)
class Advice:
    """An editor's words."""

    cost: str
    to_try: str
    author: Signer
    written_at: datetime


@dataclass(frozen=True)
class MoveReading:
    """It has an editor's cost, or the education that the other job needs, or both. An earlier day has only `advice`."""

    to: OccupationName
    advice: Advice | None
    here: Prospect = _UNKNOWN
    there: Prospect = _UNKNOWN
    # Work activities, rarest first.
    shared: tuple[str, ...] = ()
    tasks: tuple[tuple[TaskName, Position | None], ...] = ()

    @property
    def is_approximate(self) -> bool:
        """Whether a figure on either side is of a nearest code or a broader group."""
        return any(
            side.is_nearest or side.is_broader(each) for side in (self.here, self.there) for each in _shown(side)
        )

    @property
    def datasets(self) -> list[Dataset]:
        return [each.measure.dataset for each in _shown(self.there)]


def read_moves(job: OccupationReading, moment: datetime | None = None) -> list[MoveReading]:
    advice = {row["to_id"]: _advice(row, moment) for row in _written(job.id, moment)}
    if moment:
        named = Names(moment, occupations=advice).occupations
        return [MoveReading(named[pk], words) for pk, words in advice.items()]

    related = _related(job)
    known = prospects_of([job.id, *advice, *related]) if advice or related else {}
    costed = [pk for pk in related if (there := known.get(pk)) and _has_cost(there)]
    costed.sort(key=lambda pk: _pays_much_less(known.get(job.id, _UNKNOWN).pay, known[pk].pay))
    if not (chosen := list(dict.fromkeys([*advice, *costed]))[: max(SHOWN, len(advice))]):
        return []
    names, shared = Names(None, tasks_of=chosen), shared_activities(job.id, chosen)
    tasks = _judged(names.tasks.values())
    return [
        MoveReading(
            to=names.occupations[pk],
            advice=advice.get(pk),
            here=known.get(job.id, _UNKNOWN),
            there=known.get(pk, _UNKNOWN),
            shared=tuple(shared[pk]),
            tasks=tuple(each for each in tasks if each[0].occupation.id == pk),
        )
        for pk in chosen
    ]


def _related(job: OccupationReading) -> list[int]:
    """Another speciality of the same job is no move."""
    if not (own := job.onet_code):
        return []
    found = rows(_RELATED, own.code)
    closest = [row for row in found if row["code"][:7] != own.code[:7] and row["occupation_id"] != job.id][:CLOSEST]
    return [row["occupation_id"] for row in sorted(closest, key=lambda row: not row["assessed"])]


def _has_cost(there: Prospect) -> bool:
    return there.education_level is not None or bool(there.zone and there.zone.education)


def _pays_much_less(here: Figure | None, there: Figure | None) -> bool:
    return bool(here and there and here.value and there.value and there.value < PAY_KEPT * here.value)


def _shown(side: Prospect) -> list[Figure]:
    return [each for each in (side.pay, side.education, side.change) if each]


def _written(occupation_id: int, moment: datetime | None) -> list[Row]:
    if moment is None:
        return rows(_WRITTEN, occupation_id)
    then = as_it_stood(Move, moment).filter(occupation=occupation_id, withdrawn=False)
    return list(then.order_by("id").values(*_FIELDS))


def _advice(row: Row, moment: datetime | None) -> Advice:
    return Advice(row["cost"], row["to_try"], vocabulary(moment).signers[row["author_id"]], row["written_at"])


def _judged(tasks: Collection[TaskName]) -> list[tuple[TaskName, Position | None]]:
    current = sorted((task for task in tasks if not task.retired), key=lambda task: (task.order, task.id))
    positions = current_positions([task.id for task in current])
    return [(task, positions.get(task.id)) for task in current]
