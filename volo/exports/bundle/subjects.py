"""The bundle's tables of what records and judgements are about, and who signs them, as worded at one moment."""

from collections.abc import Iterator
from dataclasses import asdict
from datetime import datetime
from functools import reduce
from operator import or_
from typing import Any

from django.db.models import Q

from evidence.models import Contributor, ContributorKind, Stage, Technology
from evidence.public.as_of import as_it_stood
from evidence.public.reviews import reviewed_occupations
from occupations.catalogue.classifications import ESCO_CREDIT, classifications_of
from occupations.models import Fit, Group, Occupation, OccupationCode, Task
from volo.exports.bundle.columns import Column, ComputedTable, Table, link, page_url
from volo.exports.bundle.credits import reviewed_columns


def subject_tables(moment: datetime | None) -> list[Table]:
    occupations, tasks = as_it_stood(Occupation, moment), as_it_stood(Task, moment)
    term = [
        Column("slug", "string", "Never changes."),
        Column("name", "string", "Its name on the site."),
        Column("definition", "string", "What it means."),
        Column("order", "integer", "Its place in lists."),
    ]
    return [
        Table(
            "occupations",
            "One row per occupation. One with no tasks has not been assessed, which does not mean that it is safe.",
            occupations,
            [
                Column("occupation_id", "integer", "Never changes, though the slug may.", "id"),
                Column("slug", "string", "The occupation’s name in addresses."),
                Column("url", "string", "Its page.", "slug", convert=page_url("occupation")),
                Column("title", "string", "Its title."),
                Column("summary", "string", "What the job is."),
                Column("group", "string", "Its major group in the US SOC.", choices=Group),
                *reviewed_columns(lambda pk: reviewed_occupations(moment).get(pk), "id"),
            ],
        ),
        Table(
            "occupation_codes",
            "Classification codes, for joining other data. Always today’s, because they keep no history.",
            OccupationCode.objects.filter(occupation__in=occupations.values("id")),
            [
                link("occupation_id", "occupations"),
                Column("scheme", "string", "The classification.", choices=OccupationCode.Scheme),
                Column("edition", "string", "Its edition. Codes are reused between editions."),
                Column("code", "string", "The code. Read it as text."),
                Column("fit", "string", "Exact only where the classification means this very job.", choices=Fit),
            ],
            key_length=4,
        ),
        ComputedTable(
            "occupation_classifications",
            f"ISCO and ESCO codes that follow from each occupation’s O*NET codes. Always today’s. {ESCO_CREDIT}",
            occupations,
            [
                link("occupation_id", "occupations"),
                Column("uri", "string", "The concept’s lasting address."),
                Column("scheme", "string", "isco or esco."),
                Column("edition", "string", "Its edition, where known."),
                Column("code", "string", "The code. Read it as text."),
                Column("title", "string", "Its title."),
                Column("fit", "string", "Exact only where the classification means this very job.", choices=Fit),
                Column("relation", "string", "How it stands to onet_code."),
                Column("onet_code", "string", "The O*NET code from which it follows."),
            ],
            key_length=2,
            compute=lambda: _classifications(set(occupations.values_list("id", flat=True))),
        ),
        Table(
            "tasks",
            "The pieces of each occupation, which are the unit of assessment.",
            tasks,
            [
                Column("task_id", "integer", "Never changes.", "id"),
                link("occupation_id", "occupations"),
                Column("slug", "string", "Unique within its occupation."),
                Column("title", "string", "Its title."),
                Column("description", "string", "What the work is."),
                Column("order", "integer", "Its place in the occupation."),
                Column("retired", "boolean", "Whether it is no longer part of the job."),
            ],
        ),
        Table(
            "task_statements",
            "The O*NET task statements that each task covers. Always today’s, because they keep no history.",
            Task.statements.through.objects.filter(task__in=tasks.values("id")),
            [link("task_id", "tasks"), Column("onet_task_id", "integer", "The O*NET task ID.", "statement_id")],
            key_length=2,
        ),
        Table(
            "stages",
            "The kinds of evidence.",
            as_it_stood(Stage, moment),
            [*term, Column("can_move", "boolean", "Whether evidence of this stage can move a judgement.")],
        ),
        Table("technologies", "The kinds of technology.", as_it_stood(Technology, moment), term),
    ]


def _classifications(occupation_ids: set[int]) -> Iterator[dict[str, Any]]:
    for pk, found in sorted(classifications_of().items()):
        for each in sorted(found, key=lambda each: each.uri) if pk in occupation_ids else ():
            yield {"occupation_id": pk, **asdict(each)}


def contributor_table(tables: list[Table], moment: datetime | None) -> Table:
    """Only those whom the other tables name. Somebody who has only drafted is not public."""
    signatures = (
        Q(id__in=table.queryset.values(column.name))
        for table in tables
        for column in table.columns
        # A reviewer is worked out, and is always an approver or a signer too.
        if column.refers_to == "contributors" and column.name != "reviewed_by"
    )
    return Table(
        "contributors",
        "Whoever has signed something in these tables.",
        as_it_stood(Contributor, moment).filter(reduce(or_, signatures)),
        [
            Column("contributor_id", "integer", "Never changes.", "id"),
            Column("name", "string", "Their name."),
            Column("kind", "string", "Whether they are a person or a model.", choices=ContributorKind),
        ],
    )
