"""The bundle's tables of others' figures on pay and exposure. They are never evidence, and keep their own licences."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db.models import Value
from django.db.models.functions import Concat

from evidence.public.as_of import as_it_stood
from occupations.figures.queries import closest_figures
from occupations.figures.studies import STUDIES
from occupations.models import Dataset, Figure, Fit, Measure, Occupation, OccupationCode
from volo.exports.bundle.columns import Column, ComputedTable, Table, link

_REUSE = {study.slug: study.reuse for study in STUDIES if study.reuse}
_NOT_EVIDENCE = "Always today’s. They are not evidence of change, and each is under its own study’s licence."
_INDICATOR = link("indicator", "indicators", "What the figure is, and whose.", type="string")
_READING = [
    Column("value", "number", "In the indicator’s unit. Empty is not zero: see label."),
    Column("label", "string", "What stands in place of a number: a category, or why none was published."),
]


def bundled_studies() -> list[dict[str, Any]]:
    """The credit and terms of each imported study whose licence lets it be passed on."""
    found = Dataset.objects.filter(slug__in=_REUSE).order_by("slug")
    return [
        {**row, "study": row["slug"], "licence_url": _REUSE[row["slug"]].url, "notice": _REUSE[row["slug"]].notice}
        for row in found.values("slug", "title", "publisher", "date", "url", "licence")
    ]


def figure_tables(moment: datetime | None) -> list[Table]:
    return [
        ComputedTable(
            "studies",
            "Whose the pay and exposure figures are. Credit each one that you use, and keep to its licence.",
            Dataset.objects.none(),
            [
                Column("study", "string", "The imported file."),
                Column("title", "string", "Its title."),
                Column("publisher", "string", "Who made it."),
                Column("date", "string", "Its date, or the period that it covers."),
                Column("url", "string", "Where the whole of it is published."),
                Column("licence", "string", "Its licence."),
                Column("licence_url", "string", "Where its terms are stated."),
                Column("notice", "string", "Words that its licence requires in every copy."),
            ],
            compute=bundled_studies,
        ),
        Table(
            "indicators",
            "What each study’s figures mean. Their scales differ, so do not add or average them across studies.",
            Measure.objects.filter(dataset__slug__in=_REUSE).annotate(indicator=_indicator("")),
            [
                Column("indicator", "string", "The study, and its own name for the column."),
                link("study", "studies", source="dataset__slug", type="string"),
                Column("name", "string", "Its name on the site."),
                Column("meaning", "string", "What it measures."),
                Column("unit", "string", "Dollars are US dollars.", choices=Measure.Unit),
            ],
            is_others=True,
        ),
        ComputedTable(
            "occupation_figures",
            f"Others’ figures on pay, prospects and exposure to AI, for each occupation’s codes. {_NOT_EVIDENCE}",
            Occupation.objects.none(),
            [
                link("occupation_id", "occupations"),
                Column("onet_code", "string", "One of its O*NET-SOC codes."),
                _INDICATOR,
                *_READING,
                Column("onet_fit", "string", "Unless it is exact, the figure is a similar job’s.", choices=Fit),
                Column("subject", "string", "The study’s own code. Occupations can share one: count it once."),
                Column("subject_title", "string", "The study’s title for that code."),
                Column("broader", "boolean", "Whether subject takes in other occupations too."),
            ],
            key_length=3,
            is_others=True,
            compute=lambda: _of_occupations(moment),
        ),
        Table(
            "statement_figures",
            f"Others’ figures on exposure to AI for O*NET task statements. Join task_statements.csv. {_NOT_EVIDENCE}",
            Figure.objects.filter(measure__dataset__slug__in=_REUSE, statement__isnull=False).annotate(
                indicator=_indicator("measure__")
            ),
            [Column("onet_task_id", "integer", "The O*NET task ID.", "statement_id"), _INDICATOR, *_READING],
            key_length=2,
            is_others=True,
        ),
    ]


def _indicator(to_measure: str) -> Concat:
    return Concat(f"{to_measure}dataset__slug", Value("/"), f"{to_measure}column")


def _of_occupations(moment: datetime | None) -> Iterator[dict[str, Any]]:
    """A code at a time, and the very figures that its page shows."""
    if not bundled_studies():
        return
    codes = OccupationCode.objects.onet().filter(occupation__in=as_it_stood(Occupation, moment).values("id"))
    for occupation, code, fit in codes.order_by("occupation_id", "code").values_list("occupation", "code", "fit"):
        for figure in closest_figures(code):
            if (study := figure.measure.dataset.slug) in _REUSE:
                yield {
                    **{"occupation_id": occupation, "onet_code": code, "onet_fit": fit},
                    **{name: getattr(figure, name) for name in ("value", "label", "subject", "subject_title")},
                    "indicator": f"{study}/{figure.measure.column}",
                    "broader": figure.is_broader_than(code),
                }
