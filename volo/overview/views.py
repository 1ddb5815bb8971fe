from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from volo.filters.choices import refusal
from volo.filters.filtersets import RecordFilter
from volo.overview import employment, record_charts, slides, task_charts
from volo.overview.brief import Brief
from volo.overview.charts import CAVEAT, Chart
from volo.overview.subject import Subject
from volo.web.addresses import absolute
from volo.web.files import attachment
from volo.web.routes import takes

CHARTS: dict[str, Callable[[Subject], Chart]] = {
    "stages": record_charts.by_stage,
    "tasks": task_charts.by_direction,
    "directions": task_charts.by_group,
    "quarters": record_charts.by_quarter,
    "countries": record_charts.by_country,
    "employment": employment.shares,
}
_FORMATS = {"csv": (slides.csv, "text/csv"), "svg": (slides.svg, "image/svg+xml")}


@require_safe
@takes(*RecordFilter.base_filters)
def overview(request: HttpRequest) -> HttpResponse:
    filters = RecordFilter(request.GET)
    subject = Subject(filters.without_errors())
    context = {"subject": subject, "selection": subject.asked, "facets": subject.facets, "caveat": CAVEAT}
    if filters.errors:
        return render(request, "overview/overview.html", context | refusal(request, filters), status=400)
    context |= {
        "typed": subject.chosen,
        "charts": [draw(subject) for draw in CHARTS.values()],
        "borrowed": record_charts.borrowed(subject),
        "brief": Brief(subject),
    }
    return render(request, "overview/overview.html", context)


@require_safe
@takes(*RecordFilter.base_filters)
def download(request: HttpRequest, slug: str, extension: str) -> HttpResponse:
    if slug not in CHARTS or extension not in _FORMATS:
        raise Http404
    subject, (write, kind) = Subject(RecordFilter(request.GET)), _FORMATS[extension]
    content = write(CHARTS[slug](subject), subject.day, absolute(request, subject.permalink))
    return attachment(content, kind, f"{slug}-{subject.day}.{extension}")
