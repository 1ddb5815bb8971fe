"""The overview's numbers for programs. Each links to the page that lists what it counts."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from volo.api.base import INVALID
from volo.api.generic_views import ApiView, parameters_of
from volo.api.serializers.common import Fields
from volo.filters.filtersets import RecordFilter
from volo.overview.brief import Brief
from volo.overview.charts import CAVEAT, Chart, Number, Row
from volo.overview.filtered_register import FilteredRegister
from volo.overview.findings import Findings
from volo.overview.record_charts import borrowed
from volo.overview.views import CHARTS
from volo.web.addresses import absolute
from volo.web.routes import takes


class Count(Fields):
    key = serializers.CharField()
    name = serializers.CharField()
    count = serializers.IntegerField()
    url = serializers.URLField(allow_null=True, help_text="The page that lists exactly these. Null for none.")


class ChartRow(Fields):
    key = serializers.CharField()
    name = serializers.CharField()
    cells = Count(many=True)
    total = Count(allow_null=True)
    percent = serializers.FloatField(allow_null=True, help_text="Of `whole`.")


class OverviewChart(Fields):
    slug = serializers.CharField()
    title = serializers.CharField()
    note = serializers.CharField(help_text="How to read it or, where it has no rows, why not.")
    unit = serializers.CharField(help_text="What it counts: records, tasks or jobs.")
    whole = serializers.IntegerField(allow_null=True, help_text="All US jobs, in the chart of employment.")
    credit = serializers.CharField(allow_blank=True)
    rows = ChartRow(many=True)
    csv = serializers.URLField()
    svg = serializers.URLField()


class Period(Fields):
    published_from = serializers.CharField(allow_null=True)
    published_to = serializers.CharField(allow_null=True)
    counts = Count(many=True)


class WholePicture(Fields):
    caveat = serializers.CharField()
    as_of = serializers.DateField()
    url = serializers.URLField()
    records = Count()
    tasks = Count()
    charts = OverviewChart(many=True)
    borrowed = Count(many=True, help_text="Broad records. They count for no occupation that they do not name.")
    period = Period(help_text="What was published, moved, corrected and retracted. By default, this quarter.")
    evidence = Count(many=True, help_text="How many tasks have evidence or lack it, and how many records test cause.")


@takes(*RecordFilter.base_filters)
class Overview(ApiView):
    """Counts of what is on file, not of what is happening, under the filters of the list of records.

    Only the filters that choose occupations or tasks, and `as_of`, narrow the counts of tasks and judgements.
    """

    @extend_schema(
        operation_id="get_the_overview",
        summary="Get the overview",
        parameters=parameters_of(RecordFilter),
        responses={200: WholePicture, 400: INVALID},
    )
    def get(self, request: Request) -> Response:
        register = FilteredRegister(RecordFilter(request.query_params))
        brief = Brief(register)
        counts = [self._count(each.key, each.label, each.number) for each in brief.sections]
        return Response(
            {
                "caveat": str(CAVEAT),
                "as_of": register.day,
                "url": absolute(request, register.link("overview")),
                "records": self._count("records", "Records", register.all_records),
                "tasks": self._count("tasks", "Tasks", register.all_tasks),
                "charts": [self._chart(register, draw(register)) for draw in CHARTS.values()],
                "borrowed": [self._count(row.key, row.label, *row.cells) for row in borrowed(register)],
                "period": {"published_from": brief.start, "published_to": brief.end, "counts": counts},
                "evidence": [self._count(*each) for each in Findings(register).counts()],
            }
        )

    def _chart(self, register: FilteredRegister, chart: Chart) -> dict[str, Any]:
        files = {kind: register.link("overview-chart", chart.slug, kind) for kind in ("csv", "svg")}
        return {
            **{name: getattr(chart, name) for name in ("slug", "title", "unit", "whole", "credit")},
            "note": f"{chart.note} {chart.left_out}".strip() if chart.rows else chart.if_empty,
            "rows": [self._row(chart, row) for row in chart.table],
            **{kind: absolute(self.request, path) for kind, path in files.items()},
        }

    def _row(self, chart: Chart, row: Row) -> dict[str, Any]:
        cells = zip(chart.series, row.cells, strict=True)
        return {
            "key": row.key,
            "name": row.label,
            "cells": [self._count(series.key, series.label, cell) for series, cell in cells],
            "total": row.total and self._count("total", chart.total_label, row.total),
            "percent": chart.percent(row.cells[0]) if chart.whole else None,
        }

    def _count(self, key: str, name: str, number: Number) -> dict[str, Any]:
        url = absolute(self.request, number.url) if number.url else None
        return {"key": key, "name": name, "count": number.count, "url": url}
