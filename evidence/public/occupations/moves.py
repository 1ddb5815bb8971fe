"""Where somebody might go from an occupation: editors' moves, then those related jobs that are worth suggesting."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime

from common.db.rows import Row, rows
from evidence.models import Direction, Move
from evidence.public.as_of import as_it_stood
from evidence.public.names import Names, OccupationName, TaskName
from evidence.public.occupations.occupation import OccupationReading
from evidence.public.occupations.positions import Position, current_positions
from evidence.public.vocabulary import Signer, vocabulary
from occupations.catalogue.moves import Prospect, prospects_of
from occupations.figures.studies import EDUCATION
from occupations.models import Dataset, Figure

# Every editor's move is shown. Related jobs may make the number up to this.
SHOWN = 3
_FIELDS = ("to_id", "cost", "to_try", "author_id", "written_at")
_WRITTEN = f"SELECT {', '.join(_FIELDS)} FROM evidence_move WHERE occupation_id = %s AND NOT withdrawn ORDER BY id"
# They are chosen among this many of the closest, the assessed first.
CLOSEST = 10
# Each must keep this share of the pay, and have room: this many jobs for each one in the reader's own occupation.
PAY_KEPT, ROOM = 0.9, 0.01
_DOCTORATE = len(EDUCATION) - 1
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
    here = known.get(job.id, _UNKNOWN)
    promising = [pk for pk in related if pk in known and _is_promising(here, known[pk])]
    if not (advice or promising):
        return []
    names = Names(None, tasks_of=[*advice, *promising])
    tasks = _judged(names.tasks.values())
    found = (
        MoveReading(
            to=names.occupations[pk],
            advice=advice.get(pk),
            here=here,
            there=known.get(pk, _UNKNOWN),
            tasks=tuple(each for each in tasks if each[0].occupation.id == pk),
        )
        for pk in dict.fromkeys([*advice, *promising])
    )
    own = _share_automating(row.judgement for row in job.tasks if not row.task.retired)
    return [move for move in found if move.advice or not _automates_further(move, own)][: max(SHOWN, len(advice))]


def _related(job: OccupationReading) -> list[int]:
    """Specialities share their job's figures, so one stands for them all, and those of this job are left out."""
    if not (own := job.onet_code):
        return []
    found = rows(_RELATED, own.code)
    closest = [row for row in found if row["code"][:7] != own.code[:7] and row["occupation_id"] != job.id][:CLOSEST]
    by_job: dict[str, int] = {}
    for row in sorted(closest, key=lambda row: not row["assessed"]):
        by_job.setdefault(row["code"][:7], row["occupation_id"])
    return list(by_job.values())


def _is_promising(here: Prospect, there: Prospect) -> bool:
    """Its cost must be known. Any other figure that is missing counts neither way."""
    return (there.education_level is not None or bool(there.zone and there.zone.education)) and not (
        (there.change and (there.change.value or 0) < 0)
        or _falls_short(here.pay, there.pay, PAY_KEPT)
        or _falls_short(here.jobs, there.jobs, ROOM)
        or there.education_level == _DOCTORATE != here.education_level
    )


def _falls_short(here: Figure | None, there: Figure | None, share: float) -> bool:
    return bool(here and there and here.value and there.value and there.value < share * here.value)


def _automates_further(move: MoveReading, own_share: float) -> bool:
    """Than the reader's own job, or so far that the comparison is no comfort."""
    share = _share_automating(judgement for _, judgement in move.tasks)
    return share > own_share or share >= 1 / 2


def _share_automating(judgements: Iterable[Position | None]) -> float:
    directions = [each.direction for each in judgements if each]
    return directions.count(Direction.AUTOMATING) / len(directions) if directions else 0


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
