"""The one reading of an occupation, which its page, the API and MCP all show."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime

from common.db.rows import Row, grouped, rows
from evidence.models import Answer
from evidence.models.newer import ANSWER
from evidence.public.credits import ANSWERS, Credit
from evidence.public.names import Names, OccupationName, TaskName
from evidence.public.newer import NewerRecords, newer_records
from evidence.public.occupations.drawn_on import DrawnOn, drawn_on
from evidence.public.occupations.judgements import JudgementReading, judgements_on
from evidence.public.reviews import reviewed_occupations
from evidence.public.sign_offs import Review
from evidence.public.vocabulary import Signer, vocabulary
from occupations.catalogue.classifications import Classification, classifications_of
from occupations.models import Fit, OccupationCode


@dataclass(frozen=True)
class SearchReading:
    """An editor looked for evidence and found none."""

    searched_on: date
    note: str
    by: Signer


@dataclass(frozen=True)
class TaskReading:
    task: TaskName
    judgement: JudgementReading | None
    # Newest first.
    earlier: tuple[JudgementReading, ...]
    empty_search: SearchReading | None

    @property
    def cited(self) -> list[int]:
        """The ids of the editions that the judgement cites."""
        return [ground.edition.id for ground in self.judgement.grounds] if self.judgement else []


@dataclass(frozen=True)
class AnswerReading:
    text: str
    to_check: str
    made_at: datetime
    credit: Credit
    draws_on: DrawnOn
    newer_records: NewerRecords | None


@dataclass(frozen=True)
class CodeReading:
    scheme: OccupationCode.Scheme
    edition: str
    code: str
    fit: Fit


@dataclass(frozen=True)
class OccupationReading(OccupationName):
    as_of: datetime | None
    # Retired ones too.
    tasks: tuple[TaskReading, ...]
    # None where there is none, or it has given way to the computed summary (rules 13 and 15).
    answer: AnswerReading | None
    reviewed: Review | None
    # These keep no history, and are always today's.
    codes: tuple[CodeReading, ...]
    job_titles: tuple[str, ...]
    classifications: tuple[Classification, ...]

    @property
    def is_assessed(self) -> bool:
        return any(not each.task.retired for each in self.tasks)

    @property
    def onet_code(self) -> CodeReading | None:
        return next((code for code in self.codes if code.scheme == OccupationCode.Scheme.ONET), None)


_CODES = """
    SELECT occupation_id, scheme, edition, code, fit FROM occupations_occupationcode
    WHERE occupation_id IN (%s) ORDER BY scheme, fit, edition DESC, code"""
_TITLES = "SELECT occupation_id, title FROM occupations_jobtitle WHERE occupation_id IN (%s) ORDER BY id"
_SEARCHES = """
    SELECT task_id, searched_on, note, by_id, noted_at FROM evidence_emptysearch
    WHERE task_id IN (%s) ORDER BY searched_on, id"""
_CROSSWALK = "SELECT id FROM occupations_conceptlink LIMIT 1"
_ANSWERS = "SELECT id FROM evidence_answer WHERE occupation_id IN (%s)"


def read_occupations(ids: Collection[int], moment: datetime | None = None) -> dict[int, OccupationReading]:
    """By id, as they stood then, in a fixed number of queries. Check `existed` before showing an earlier moment."""
    names = Names(moment, tasks_of=ids)
    tasks, answers = _tasks(names, moment), _answers(ids, moment)
    codes, titles = (grouped(rows(query, ids), "occupation_id") for query in (_CODES, _TITLES))
    classifications = classifications_of(ids) if rows(_CROSSWALK) else {}
    reviews = reviewed_occupations(moment) if tasks else {}
    return {
        pk: OccupationReading(
            **vars(name),
            as_of=moment,
            tasks=tuple(tasks[pk]),
            answer=answers.get(pk),
            reviewed=reviews.get(pk),
            codes=tuple(
                CodeReading(OccupationCode.Scheme(row["scheme"]), row["edition"], row["code"], Fit(row["fit"]))
                for row in codes[pk]
            ),
            job_titles=tuple(row["title"] for row in titles[pk]),
            classifications=classifications.get(pk, ()),
        )
        for pk, name in names.occupations.items()
    }


def _tasks(names: Names, moment: datetime | None) -> dict[int, list[TaskReading]]:
    judgements = defaultdict(list)
    for judgement in judgements_on(names, moment):
        judgements[judgement.task_id].append(judgement)
    noted = [row for row in rows(_SEARCHES, names.tasks) if not moment or row["noted_at"] <= moment]
    signers = vocabulary(moment).signers
    searches = {row["task_id"]: SearchReading(row["searched_on"], row["note"], signers[row["by_id"]]) for row in noted}
    tasks = defaultdict(list)
    for task in sorted(names.tasks.values(), key=lambda task: (task.order, task.id)):
        if task.existed:
            made = judgements[task.id]
            reading = TaskReading(task, made[0] if made else None, tuple(made[1:]), searches.get(task.id))
            tasks[task.occupation.id].append(reading)
    return tasks


def _answers(ids: Collection[int], moment: datetime | None) -> dict[int, AnswerReading]:
    # Rule 13 is written once, in the queryset, which is dear to build for an occupation that has no answer.
    if not rows(_ANSWERS, ids):
        return {}
    shown: list[Row] = [dict(row) for row in Answer.objects.shown(moment).filter(occupation__in=ids).values()]
    credited = ANSWERS.credits([row["id"] for row in shown], vocabulary(moment), moment)
    drawn = drawn_on("answer", shown, moment)
    newer = newer_records(ANSWER, tuple(row["id"] for row in shown), moment)
    return {
        row["occupation_id"]: AnswerReading(
            text=row["text"],
            to_check=row["to_check"],
            made_at=row["made_at"],
            draws_on=drawn[row["id"]],
            credit=credited[row["id"]],
            newer_records=newer.get(row["id"]),
        )
        for row in shown
    }
