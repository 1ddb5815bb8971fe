from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from volo.filters.filtersets import RecordFilter
from volo.filters.selection import refusal
from volo.overview import chart_files, employment, record_charts, task_charts
from volo.overview.brief import Brief
from volo.overview.charts import CAVEAT, Chart
from volo.overview.filtered_register import FilteredRegister
from volo.overview.findings import Findings
from volo.web.addresses import absolute
from volo.web.files import attachment
from volo.web.routes import takes

CHARTS: dict[str, Callable[[FilteredRegister], Chart]] = {
    "stages": record_charts.by_stage,
    "tasks": task_charts.by_direction,
    "directions": task_charts.by_group,
    "quarters": record_charts.by_quarter,
    "countries": record_charts.by_country,
    "employment": employment.shares,
}
_FORMATS = {"csv": (chart_files.csv, "text/csv"), "svg": (chart_files.svg, "image/svg+xml")}


@require_safe
@takes(*RecordFilter.base_filters)
def overview(request: HttpRequest) -> HttpResponse:
    filters = RecordFilter(request.GET)
    register = FilteredRegister(filters.without_errors())
    context = {"register": register, "selection": register.asked, "facets": register.facets, "caveat": CAVEAT}
    if filters.errors:
        return render(request, "overview/overview.html", context | refusal(request, filters), status=400)
    context |= {
        "typed": register.chosen,
        "findings": Findings(register),
        "charts": {slug: draw(register) for slug, draw in CHARTS.items()},
        "borrowed": record_charts.borrowed(register),
        "brief": Brief(register),
    }
    return render(request, "overview/overview.html", context)


@require_safe
@takes(*RecordFilter.base_filters)
def download(request: HttpRequest, slug: str, extension: str) -> HttpResponse:
    if slug not in CHARTS or extension not in _FORMATS:
        raise Http404
    register, (write, kind) = FilteredRegister(RecordFilter(request.GET)), _FORMATS[extension]
    content = write(CHARTS[slug](register), register.day, absolute(request, register.permalink))
    return attachment(content, kind, f"{slug}-{register.day}.{extension}")
