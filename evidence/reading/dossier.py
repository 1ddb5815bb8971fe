"""All the evidence on one occupation: counted in full, and listed only in part, however much there is."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime

from evidence.dates import PartialDate
from evidence.models import Edition, EditionBearing, Effect, Stage, Stance, stance
from evidence.reading import vocabulary
from evidence.reading.dated import as_worded
from evidence.reading.lists import Line, lines
from evidence.reading.tasks import JudgedTask
from occupations.models import Occupation

LISTED = {Stance.FOR: 3, Stance.AGAINST: 3, Stance.NEUTRAL: 2, Stance.UNTESTED: 1}
GENERAL_LISTED = 3
CHECKS = 5


@dataclass(frozen=True)
class Item:
    line: Line
    effect: Effect
    is_cited: bool


@dataclass(frozen=True)
class Side:
    """The records that take one stance on a task's judgement. `items` are the cited ones, then the newest."""

    stance: Stance
    effects: list[Effect]
    by_stage: Counter[int]
    items: list[Item]

    @property
    def count(self) -> int:
        return self.by_stage.total()


@dataclass(frozen=True)
class TaskEvidence:
    judged: JudgedTask
    sides: dict[Stance, Side]
    # Cited, yet on no side's list: an edition since replaced or retracted, or a record cited as context.
    also_cited: list[Line]


@dataclass(frozen=True)
class Dossier:
    stages: list[Stage]
    tasks: list[TaskEvidence]
    # How many records there are of each stage and event date.
    events: Counter[tuple[int, PartialDate]]
    # Records that bear on none of the tasks, and would otherwise be counted but never named.
    general: list[Line]
    general_count: int
    checks: list[tuple[Line, str]]

    @property
    def by_stage(self) -> Counter[int]:
        counts = Counter[int]()
        for (stage, _), count in self.events.items():
            counts[stage] += count
        return counts

    @property
    def furthest_stage(self) -> Stage | None:
        reached = self.by_stage
        return next((stage for stage in reversed(self.stages) if stage.on_ladder and stage.pk in reached), None)


def dossier(occupation: Occupation, judged: list[JudgedTask], moment: datetime | None = None) -> Dossier:
    links = Edition.occupations.through.objects.filter(occupation=occupation)
    editions = Edition.objects.as_of(moment).filter(pk__in=links.values("edition"))
    events = sorted(editions.values_list("event_date", "pk", "stage"), reverse=True)
    stage_of = {pk: stage for _, pk, stage in events}
    cited = {row.task.pk: row.cited for row in judged}
    sides = _take_sides(judged, list(stage_of))

    listed = {
        (task, side): sorted(effects, key=lambda pk: pk not in cited[task])[: LISTED[side]]
        for (task, side), effects in sides.items()
    }
    on_a_task = {pk for effects in sides.values() for pk in effects}
    general = [pk for pk in stage_of if pk not in on_a_task]
    all_cited = [pk for ids in cited.values() for pk in ids]
    # What judgements rest on comes first, then the newest. The spares stand in for any that prove to be reversed.
    to_check = [pk for pk in dict.fromkeys([*all_cited, *stage_of]) if pk in stage_of][: 2 * CHECKS]
    named = {*all_cited, *general[:GENERAL_LISTED], *to_check, *(pk for ids in listed.values() for pk in ids)}
    line = lines(list(named), moment)
    to_check = [pk for pk in to_check if not line[pk].is_reversed][:CHECKS]
    checks = dict(Edition.objects.filter(pk__in=to_check).values_list("pk", "to_check"))
    stages = vocabulary.stages()
    as_worded([*stages, *(each.edition.stage for each in line.values())], moment)

    def evidence(row: JudgedTask) -> TaskEvidence:
        task = row.task.pk
        taken = {
            side: Side(
                stance=side,
                effects=sorted(set(effects.values())),
                by_stage=Counter(stage_of[pk] for pk in effects),
                items=[Item(line[pk], effects[pk], pk in cited[task]) for pk in listed[task, side]],
            )
            for side in LISTED
            if (effects := sides.get((task, side)))
        }
        shown = {pk for side in taken for pk in listed[task, side]}
        return TaskEvidence(row, taken, [line[pk] for pk in cited[task] if pk not in shown])

    return Dossier(
        stages=stages,
        tasks=[evidence(row) for row in judged],
        events=Counter((stage, date) for date, _, stage in events),
        general=[line[pk] for pk in general[:GENERAL_LISTED]],
        general_count=len(general),
        checks=[(line[pk], checks[pk]) for pk in to_check],
    )


def _take_sides(judged: list[JudgedTask], edition_ids: list[int]) -> dict[tuple[int, Stance], dict[int, Effect]]:
    """By task and stance, each of those editions that bears on the task, in their order, with its bearing."""
    directions = {row.task.pk: row.judgement.direction if row.judgement else "" for row in judged}
    # Worked out for each task and effect, not for each of what may be tens of thousands of bearings.
    meanings = {
        (task, effect.value): ((task, stance(direction, effect)), effect)
        for task, direction in directions.items()
        for effect in Effect
    }
    bearings = defaultdict(list)
    rows = EditionBearing.objects.filter(task__in=directions).order_by().values_list("edition", "task", "effect")
    for edition, task, effect in rows:
        bearings[edition].append(meanings[task, effect])
    sides: dict[tuple[int, Stance], dict[int, Effect]] = defaultdict(dict)
    for edition in edition_ids:
        for side, bearing in bearings.get(edition, ()):
            sides[side][edition] = bearing
    return sides
