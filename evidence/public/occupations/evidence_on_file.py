"""All the evidence on one occupation: counted in full, and listed only in part, however much there is."""

from collections import Counter
from dataclasses import dataclass
from operator import attrgetter

from common.db.rows import rows
from evidence.models import Effect, Stance
from evidence.public.counts.occupation_counts import CHECKS, LISTED, Events, count_occupation
from evidence.public.occupations.occupation import OccupationReading, TaskReading
from evidence.public.occupations.weights import Weight, read_weights
from evidence.public.records.links import Document, first_documents
from evidence.public.records.lists import Line, lines
from evidence.public.vocabulary import StageName, in_order, vocabulary

LEADING = 3
_CHECKS = "SELECT id, to_check FROM evidence_edition WHERE id IN (%s)"
_FINDINGS = "SELECT edition_id, text FROM evidence_editionfinding WHERE edition_id IN (%s) AND occupation_id = %s"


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
    judged: TaskReading
    sides: dict[Stance, Side]
    # Cited, yet on no side's list: an edition since replaced or retracted, or a record cited as context.
    also_cited: list[Line]
    # None with no judgement.
    weight: Weight | None
    # The best of the records that carry it.
    best: Line | None


@dataclass(frozen=True)
class EvidenceOnFile:
    stages: list[StageName]
    tasks: list[TaskEvidence]
    # Each with its source: those that the answer names, newest event first, or else a few of the job's own.
    leading: list[tuple[Line, Document]]
    events: Events
    # Records that bear on none of the tasks, and would otherwise be counted but never named.
    general: list[Line]
    general_count: int
    checks: list[tuple[Line, str]]
    by_stage: Counter[int]
    # The events, few enough to draw, and the unit into which they were gathered.
    marks: tuple[Events, str]
    by_country: Counter[str]
    # By edition, what it says of this occupation in particular.
    findings: dict[int, str]

    @property
    def furthest_stage(self) -> StageName | None:
        return next((stage for stage in reversed(self.stages) if stage.on_ladder and stage.pk in self.by_stage), None)


def read_on_file(occupation: OccupationReading) -> EvidenceOnFile:
    """As of the moment at which the occupation was read."""
    judged, moment = occupation.tasks, occupation.as_of
    weights = read_weights(judged, moment)
    best = {task: weight.best_id for task, weight in weights.items() if weight.best_id}
    drawn = sorted((occupation.answer and occupation.answer.draws_on) or (), key=attrgetter("event_date"), reverse=True)
    cited = {row.task.pk: tuple(row.cited) for row in judged}
    tasks = tuple((row.task.pk, row.judgement.direction if row.judgement else "", cited[row.task.pk]) for row in judged)
    counted = count_occupation(occupation.pk, tasks, moment)
    named = {*counted.general, *counted.to_check}.union(*cited.values(), *(s.listed for s in counted.sides.values()))
    leading = [each.id for each in drawn] or counted.to_check[:LEADING]
    line = lines([*named.union(best.values(), leading)], moment)
    documents = first_documents(leading)
    to_check = [pk for pk in counted.to_check if not line[pk].is_reversed][:CHECKS]
    checks = {row["id"]: row["to_check"] for row in rows(_CHECKS, to_check)}

    def evidence(row: TaskReading) -> TaskEvidence:
        task = row.task.pk
        taken = {
            side: Side(
                stance=side,
                effects=found.effects,
                by_stage=found.by_stage,
                items=[Item(line[pk], effect, pk in cited[task]) for pk, effect in found.listed.items()],
            )
            for side in LISTED
            if (found := counted.sides.get((task, side)))
        }
        shown = {item.line.edition.id for side in taken.values() for item in side.items}
        also_cited = [line[pk] for pk in cited[task] if pk not in shown]
        return TaskEvidence(row, taken, also_cited, weights.get(task), line[best[task]] if task in best else None)

    return EvidenceOnFile(
        stages=in_order(vocabulary(moment).stages, counted.by_stage),
        tasks=[evidence(row) for row in judged],
        leading=[(line[pk], documents[pk]) for pk in leading],
        events=counted.events,
        general=[line[pk] for pk in counted.general],
        general_count=counted.general_count,
        checks=[(line[pk], checks[pk]) for pk in to_check],
        by_stage=counted.by_stage,
        marks=counted.marks,
        by_country=counted.by_country,
        findings={row["edition_id"]: row["text"] for row in rows(_FINDINGS, named, occupation.pk)},
    )
