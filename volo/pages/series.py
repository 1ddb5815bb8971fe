"""The page of a series of measures over time."""

from collections import Counter

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from evidence.public import end_of
from evidence.public.records.series import Point, read_series
from volo.pages.errors import not_yet
from volo.pages.series_chart import Chart
from volo.web.parameters import read_as_of
from volo.web.routes import takes


def _unit(point: Point) -> str:
    """One medal and three medals are in one unit."""
    return (point.measure.unit or "").removesuffix("s")


def _title(points: list[Point]) -> str:
    """What most of its numbers are said to measure or, among equals, the latest."""
    [(words, count)] = Counter(point.measure.of for point in reversed(points)).most_common(1)
    words = capfirst(words) if words.split()[0].islower() else words
    return words if count == len(points) else _("%s, and measures like it") % words


@require_safe
@takes("as_of")
def series(request: HttpRequest, slug: str) -> HttpResponse:
    as_of = read_as_of(request.GET)
    if not (points := read_series(slug, end_of(as_of))):
        if as_of and (today := read_series(slug, None)):
            return not_yet(request, _title(today), as_of)
        raise Http404
    numbers = [point for point in points if point.measure.number is not None]
    units = Counter(map(_unit, numbers))
    plotted = [point for point in numbers if _unit(point) == units.most_common(1)[0][0]]
    context = {
        "slug": slug,
        "title": _title(points),
        "as_of": as_of,
        "points": points,
        "chart": Chart(plotted) if plotted else None,
        "unplotted": len(points) - len(plotted),
    }
    return render(request, "pages/series.html", context)
