"""Reading a row into an unsaved draft, with every error noted by row and column."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from django.core.exceptions import ValidationError

from common.imports.grids import DateCell
from common.imports.runs import Problems
from common.imports.tables import Row, Table
from evidence.acts import NewDraft
from evidence.importers.day_order import day_comes_first
from evidence.importers.spreadsheets import names
from evidence.importers.spreadsheets.cells import field_value
from evidence.importers.spreadsheets.citations import CitationReader
from evidence.importers.spreadsheets.columns import CONTENT, DATES, RECORD_TEXT, as_written
from evidence.importers.spreadsheets.countries import country_names
from evidence.models import Bearing, Effect, Finding, Record, Scope, Stage, Technology
from evidence.models.content import RecordContent
from occupations.models import Task

NO_BEARING = f"A task with no bearing is entered as “{Effect.UNTESTED.label}”"
NO_SCOPE = "A row with groups and no scope is entered as being about those groups"
NOT_SIGNED = "Signatures are not imported, so each draft must be verified and interpreted here"
FIRST_OF_MONTH = "A date cell holds the 1st of a month, which is also what a spreadsheet makes of a month alone"


@dataclass(kw_only=True)
class Draft(NewDraft):
    row: Row
    # As the row names them. They become the record's once every row is read.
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
        self.effects = names.choices("bearing", Effect.choices)
        self.groups = names.groups()
        self.citations = CitationReader(problems, self.day_first)

    @cached_property
    def countries(self) -> names.Names[str]:
        return country_names()

    def read(self, row: Row) -> Draft:
        draft, cells = Draft(row=row), {column: as_written(row[column]) for column in CONTENT}
        faults = len(self.problems.messages)
        for column, name in RECORD_TEXT.items():
            if cells[column] or column == "headline":
                with self.problems.at(row.place(column)):
                    setattr(draft.record, name, field_value(Record, name, cells[column], day_first=self.day_first))
        self._read_scope(draft, cells)
        # Cells that could not be read would seem to be missing.
        if len(self.problems.messages) == faults:
            with self.problems.at(row.place()):
                RecordContent.clean(draft.record)
        draft.record.stage = self._one(row, "stage", self.stages)
        draft.record.technology = self._one(row, "technology", self.technologies)
        draft.occupations = self._each(row, "occupations", self.occupations)
        self._read_bearings(draft, cells)
        self._read_findings(draft, cells["findings"])
        self._read_link(draft, cells)
        draft.citations, draft.measures = self.citations.read(row, cells, draft.assumptions)

        if row["source_verified_by"] or row["interpreted_by"] or row["cosigned_by"]:
            draft.assumptions.add(NOT_SIGNED)
        if any(isinstance(row[column], DateCell) and row[column][8:10] == "01" for column in DATES):
            draft.assumptions.add(FIRST_OF_MONTH)
        return draft

    def _one(self, row: Row, column: str, known: names.Names[names.T]) -> names.T | None:
        if row[column]:
            with self.problems.at(row.place(column)):
                return known.find(as_written(row[column]))
        return None

    def _each(self, row: Row, column: str, known: names.Names[names.T]) -> list[names.T]:
        found = []
        for name in known.split(as_written(row[column])):
            with self.problems.at(row.place(column)):
                found.append(known.find(name))
        return found

    def _read_scope(self, draft: Draft, cells: Mapping[str, str]) -> None:
        record, row = draft.record, draft.row
        if cells["countries"]:
            record.countries = tuple(sorted(set(self._each(row, "countries", self.countries))))
        record.groups = tuple(sorted(set(self._each(row, "groups", self.groups))))
        if record.groups and not cells["scope"]:
            record.scope = Scope.GROUPS
            draft.assumptions.add(NO_SCOPE)

    def _read_bearings(self, draft: Draft, cells: Mapping[str, str]) -> None:
        task_names, effect_names = self.tasks.split(cells["tasks"]), self.effects.split(cells["bearings"])
        tasks: list[Task] = []
        for name in task_names:
            with self.problems.at(draft.row.place("tasks")):
                task = self.tasks.find(name, prefer=lambda task: task.occupation in draft.occupations)
                if task in tasks:
                    raise ValidationError(f"“{name}” is named twice.")
                tasks.append(task)
        effects = self._each(draft.row, "bearings", self.effects)

        if len(effect_names) > bool(task_names) and len(effect_names) != len(task_names):
            advice = f"There are {len(effect_names)} for {len(task_names)} tasks. Give one each, or one for all."
            self.problems.add(draft.row.place("bearings"), advice)
        if tasks and not effects:
            effects = [Effect.UNTESTED]
            draft.assumptions.add(NO_BEARING)
        if len(effects) == 1:
            effects *= len(tasks)
        draft.bearings = [Bearing(task=task, effect=effect) for task, effect in zip(tasks, effects, strict=False)]
        draft.occupations = draft.occupations or [task.occupation for task in tasks]

    def _read_findings(self, draft: Draft, cell: str) -> None:
        for line in filter(str.strip, re.split(r"\r\n?|\n", cell)):
            with self.problems.at(draft.row.place("findings")):
                name, _, text = line.partition(":")
                if not text.strip():
                    raise ValidationError("Write each on a line of its own, as “occupation: what was found”.")
                occupation = self.occupations.find(name.strip())
                if any(each.occupation == occupation for each in draft.findings):
                    raise ValidationError(f"{occupation} has two findings. Join them into one.")
                draft.findings.append(Finding(occupation=occupation, text=field_value(Finding, "text", text.strip())))
        draft.occupations = draft.occupations or [each.occupation for each in draft.findings]

    def _read_link(self, draft: Draft, cells: Mapping[str, str]) -> None:
        if bool(cells["relation"]) != bool(cells["earlier_record"]):
            advice = "To link an earlier record, fill in both relation and earlier_record."
            self.problems.add(draft.row.place("relation"), advice)
        draft.relation = self._one(draft.row, "relation", names.choices_of(Record.relation.field)) or ""
        draft.earlier_record = cells["earlier_record"]
