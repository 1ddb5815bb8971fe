"""Reading a row into an unsaved draft, with every error noted by row and column."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from django.core.exceptions import ValidationError

from common.imports.files import parse_json
from common.imports.running import Problems
from common.imports.tables import DateCell, Row, Table
from evidence.models import Bearing, Citation, Effect, Record, Relation, Source, Stage, Technology, Tier
from evidence.spreadsheets import names
from evidence.spreadsheets.cells import day_comes_first, field_value
from evidence.spreadsheets.columns import (
    CITATION,
    CITATION_PROVENANCE,
    CONTENT,
    DATES,
    RECORD_TEXT,
    SOURCE_TEXT,
    as_written,
)
from occupations.models import Occupation, Task

NO_BEARING = f"A task with no bearing is entered as “{Effect.UNTESTED.label}”"
NO_TIER = "A source with no tier is entered as secondary"
NO_SOURCE = "With no title, URL or identifier, no source is cited"
NO_TITLE = "A new source with no title is named by its URL or identifier"
NOT_SIGNED = "Signatures are not imported, so each draft must be verified and interpreted here"
FIRST_OF_MONTH = "A date cell holds the 1st of a month, which is also what a spreadsheet makes of a month alone"


@dataclass
class Draft:
    row: Row
    record: Record = field(default_factory=Record)
    occupations: list[Occupation] = field(default_factory=list)
    citations: list[Citation] = field(default_factory=list)
    bearings: list[Bearing] = field(default_factory=list)
    relation: str = ""
    earlier_record: str = ""
    # What had to be assumed. Each assumption claims as little as it can.
    assumptions: set[str] = field(default_factory=set)


class DraftReader:
    def __init__(self, table: Table, problems: Problems, day_first: bool | None) -> None:
        self.problems = problems
        dates = (row[column] for row in table.rows for column in DATES)
        self.day_first = day_comes_first(dates) if day_first is None else day_first
        self.stages, self.technologies = names.terms(Stage), names.terms(Technology)
        self.occupations, self.tasks = names.occupations(), names.tasks()
        self.effects = names.choices("bearing", Effect)
        self.tiers = names.choices("tier", Tier)
        self.relations = names.choices("relation", Relation)
        self.answers = names.Names("answer", [(True, "yes", ["true", "1"]), (False, "no", ["false", "0"])])

    def read(self, row: Row) -> Draft:
        draft, cells = Draft(row), {column: as_written(row[column]) for column in CONTENT}
        for column, name in RECORD_TEXT.items():
            with self.problems.at(row.place(column)):
                setattr(draft.record, name, field_value(Record, name, cells[column], day_first=self.day_first))
        with self.problems.at(row.place("stage")):
            draft.record.stage = self.stages.find(cells["stage"]) if cells["stage"] else None
        with self.problems.at(row.place("technology")):
            draft.record.technology = self.technologies.find(cells["technology"]) if cells["technology"] else None
        for name in self.occupations.split(cells["occupations"]):
            with self.problems.at(row.place("occupations")):
                draft.occupations.append(self.occupations.find(name))
        self._read_bearings(draft, cells)
        self._read_link(draft, cells)
        self._read_citation(draft, cells, row.place() + ", column ")
        with self.problems.at(row.place("more_sources")):
            for number, entry in enumerate(_more_sources(cells["more_sources"]), 1):
                self._read_citation(draft, entry, f"{row.place('more_sources')}, entry {number}, ")

        if row["source_verified_by"] or row["interpreted_by"] or row["cosigned_by"]:
            draft.assumptions.add(NOT_SIGNED)
        if any(isinstance(row[column], DateCell) and row[column][8:10] == "01" for column in DATES):
            draft.assumptions.add(FIRST_OF_MONTH)
        return draft

    def _read_bearings(self, draft: Draft, cells: Mapping[str, str]) -> None:
        task_names, effect_names = self.tasks.split(cells["tasks"]), self.effects.split(cells["bearings"])
        tasks: list[Task] = []
        effects: list[str] = []
        for name in task_names:
            with self.problems.at(draft.row.place("tasks")):
                task = self.tasks.find(name, prefer=lambda task: task.occupation in draft.occupations)
                if task in tasks:
                    raise ValidationError(f"“{name}” is named twice.")
                tasks.append(task)
        for name in effect_names:
            with self.problems.at(draft.row.place("bearings")):
                effects.append(self.effects.find(name))

        if len(effect_names) > 1 and len(effect_names) != len(task_names):
            advice = f"There are {len(effect_names)} for {len(task_names)} tasks. Give one each, or one for all."
            self.problems.add(draft.row.place("bearings"), advice)
        if tasks and not effects:
            effects = [Effect.UNTESTED]
            draft.assumptions.add(NO_BEARING)
        if len(effects) == 1:
            effects *= len(tasks)
        draft.bearings = [Bearing(task=task, effect=effect) for task, effect in zip(tasks, effects, strict=False)]
        draft.occupations = draft.occupations or [task.occupation for task in tasks]

    def _read_link(self, draft: Draft, cells: Mapping[str, str]) -> None:
        with self.problems.at(draft.row.place("relation")):
            if bool(cells["relation"]) != bool(cells["earlier_record"]):
                raise ValidationError("To link an earlier record, fill in both relation and earlier_record.")
            draft.relation = cells["relation"] and self.relations.find(cells["relation"])
            draft.earlier_record = cells["earlier_record"]

    def _read_citation(self, draft: Draft, cells: Mapping[str, str], place: str) -> None:
        source = Source()
        citation = Citation(source=source, tier=Tier.SECONDARY)
        for column, name in SOURCE_TEXT.items():
            with self.problems.at(place + column):
                if cells[column]:
                    setattr(source, name, field_value(Source, name, cells[column], day_first=self.day_first))
        with self.problems.at(place + "source_title_reconstructed"):
            source.title_reconstructed = self.answers.find(cells["source_title_reconstructed"] or "no")
        with self.problems.at(place + "source_tier"):
            citation.tier = self.tiers.find(cells["source_tier"] or Tier.SECONDARY)
        with self.problems.at(place + "source_read"):
            citation.read = field_value(Citation, "read", cells["source_read"])

        if not source.title and (stand_in := source.url or source.identifier):
            source.title, source.title_reconstructed = stand_in[:500], True
            draft.assumptions.add(NO_TITLE)
        if source.title:
            draft.citations.append(citation)
            if not cells["source_tier"]:
                draft.assumptions.add(NO_TIER)
        elif any(cells[column] for column in CITATION):
            draft.assumptions.add(NO_SOURCE)


def _more_sources(cell: str) -> Iterator[Mapping[str, str]]:
    entries = parse_json(cell) if cell else []
    for entry in entries if isinstance(entries, list) else [entries]:
        if not isinstance(entry, dict) or not all(isinstance(value, str) for value in entry.values()):
            raise ValidationError('Write a list such as [{"source_title": "…", "source_url": "…"}].')
        if unknown := entry.keys() - {*CITATION, *CITATION_PROVENANCE}:
            raise ValidationError(f"“{min(unknown)}” is not one of: {', '.join(CITATION)}.")
        yield defaultdict(str, {column: value.strip() for column, value in entry.items()})
