"""The bundle's flat table, with a row for each task, and the employment that weights it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db.models import Count

from evidence.models import Basis, Direction, Edition, EditionBearing, Effect, Judgement, Stage
from evidence.public.as_of import as_it_stood
from occupations.catalogue.classifications import classifications_of
from occupations.figures.employment import Employment
from occupations.models import Fit, Group, Occupation, OccupationCode, Task
from volo.exports.bundle.columns import Column, ComputedTable, Table, link

SEPARATOR = ";"
_US_EMPLOYMENT = Column("us_employment", "integer", "Jobs under all BLS codes. Divide by it for a share.")


def summary_tables(moment: datetime | None) -> list[Table]:
    stages = dict(as_it_stood(Stage, moment).order_by("order", "id").values_list("id", "slug"))
    return [
        ComputedTable(
            "task_summary",
            "One flat row per task, ready to analyse. Codes and employment are always today’s. A cell with several "
            "codes separates them with semicolons.",
            Task.objects.none(),
            [
                link("task_id", "tasks"),
                Column("task", "string", "Its title."),
                Column("retired", "boolean", "Whether it is no longer part of the job. The site counts none that is."),
                link("occupation_id", "occupations"),
                Column("occupation", "string", "Its occupation’s title."),
                Column("group", "string", "The major group in the US SOC.", choices=Group),
                Column("direction", "string", "The judgement in force. Empty if there is none.", choices=Direction),
                Column("basis", "string", "An inference cites no evidence.", choices=Basis),
                Column("under_review", "boolean", "Whether the judgement’s evidence has changed under it."),
                Column("soc_code", "string", "The 2018 SOC code within onet_code."),
                Column("onet_code", "string", "The occupation’s best-fitting O*NET-SOC code."),
                Column("onet_fit", "string", "Exact only where that code means this very job.", choices=Fit),
                Column("isco_codes", "string", "ISCO-08 groups, best first. See occupation_classifications.csv."),
                Column("onet_task_ids", "string", "The O*NET task statements that the task covers."),
                Column("employment_codes", "string", "The BLS codes that the occupation fits exactly."),
                Column(
                    "employment",
                    "integer",
                    "US jobs under those codes. It repeats for each task, and for occupations that share a code, so "
                    "count each code once. Empty where it is not known.",
                ),
                _US_EMPLOYMENT,
                *(
                    Column(f"records_{slug}", "integer", f"Live {slug} records that test this task, whichever way.")
                    for slug in stages.values()
                ),
            ],
            compute=lambda: _tasks(moment, stages),
        ),
        ComputedTable(
            "employment",
            "US jobs, from the Bureau of Labor Statistics, for each occupation that fits a code exactly, assessed or "
            "not. Occupations can share a code: count it once. Always today’s, and empty if none were imported.",
            Occupation.objects.none(),
            [
                link("occupation_id", "occupations"),
                Column("employment_code", "string", "The code under which BLS counts it."),
                Column("employment", "integer", "Jobs under that code. Empty where BLS published no figure."),
                _US_EMPLOYMENT,
                Column("source", "string", "The release that the figures come from."),
            ],
            key_length=2,
            compute=lambda: _employment(moment),
        ),
    ]


def _employment(moment: datetime | None) -> Iterator[dict[str, Any]]:
    employment, existing = Employment.load(), set(as_it_stood(Occupation, moment).values_list("id", flat=True))
    shared = {"us_employment": employment.total, "source": employment.credit()}
    for occupation, code in employment.exact_fits():
        if occupation in existing:
            jobs = employment.jobs[code] or None
            yield {"occupation_id": occupation, "employment_code": code, "employment": jobs, **shared}


def _tasks(moment: datetime | None, stages: dict[int, str]) -> Iterator[dict[str, Any]]:
    occupations = _occupations(moment)
    judgements: Any = Judgement.objects.as_of(moment)
    judged = {task: rest for task, *rest in judgements.values_list("task", "direction", "basis", "under_review")}
    statements = defaultdict(list)
    for task, statement in Task.statements.through.objects.order_by("statement_id").values_list("task", "statement"):
        statements[task].append(str(statement))
    bearings = EditionBearing.objects.filter(edition__in=Edition.objects.as_of(moment)).exclude(effect=Effect.UNTESTED)
    counts = bearings.order_by().values_list("task", "edition__stage").annotate(Count("pk"))
    records = Counter({(task, stage): count for task, stage, count in counts})

    tasks = as_it_stood(Task, moment).order_by("id").values_list("id", "title", "retired", "occupation_id")
    for pk, title, retired, occupation in tasks:
        yield {
            **{"task_id": pk, "task": title, "retired": retired, "onet_task_ids": SEPARATOR.join(statements[pk])},
            **occupations[occupation],
            **dict(zip(("direction", "basis", "under_review"), judged.get(pk, (None,) * 3), strict=True)),
            **{f"records_{slug}": records[pk, stage] for stage, slug in stages.items()},
        }


def _occupations(moment: datetime | None) -> dict[int, dict[str, Any]]:
    employment, classifications = Employment.load(), classifications_of()
    counted = defaultdict(list)
    for occupation, code in employment.exact_fits():
        counted[occupation].append(code)
    codes = OccupationCode.objects.onet().best_of_each()

    def row(pk: int, title: str, group: str) -> dict[str, Any]:
        code, fit = codes.get(pk, ("", ""))
        isco = (each.code for each in classifications.get(pk, ()) if each.scheme == OccupationCode.Scheme.ISCO)
        return {
            **{"occupation_id": pk, "occupation": title, "group": group},
            **{"soc_code": code[:7], "onet_code": code, "onet_fit": fit, "isco_codes": SEPARATOR.join(isco)},
            "employment_codes": SEPARATOR.join(counted[pk]),
            "employment": sum(employment.jobs[each] for each in counted[pk]) or None,
            "us_employment": employment.total or None,
        }

    return {each[0]: row(*each) for each in as_it_stood(Occupation, moment).values_list("id", "title", "group")}
