"""Business functions and degrees: two more ways in to the occupations, on one kind of page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from evidence.filters.parameters import TextField
from evidence.public import end_of
from evidence.public.occupations.functions import find_function, listed_functions
from evidence.public.occupations.occupation_sets import OccupationSet, read_set
from occupations.catalogue.queries import degrees_leading_to
from occupations.models import BusinessFunction, Degree, Occupation
from occupations.models.degree import DEGREE_CREDIT
from volo.filters.filtersets import RecordFilter
from volo.overview.filtered_register import FilteredRegister
from volo.overview.task_charts import by_direction
from volo.pages.errors import not_yet
from volo.pages.summary import Summary
from volo.search.degrees import degrees_matching
from volo.search.words import MAX_QUERY_LENGTH
from volo.web.addresses import with_query
from volo.web.paging import page_of
from volo.web.parameters import read, read_as_of
from volo.web.routes import takes

PAGE_SIZE = 100


@require_safe
@takes("as_of")
def functions(request: HttpRequest) -> HttpResponse:
    as_of = read_as_of(request.GET)
    return render(request, "sets/functions.html", {"functions": listed_functions(end_of(as_of)), "as_of": as_of})


@require_safe
@takes("as_of")
def function(request: HttpRequest, slug: str) -> HttpResponse:
    as_of = read_as_of(request.GET)
    if not (found := find_function(slug, end_of(as_of))):
        return not_yet(request, get_object_or_404(BusinessFunction, slug=slug).title, as_of)
    filters: dict[str, object] = {"function": slug, "as_of": as_of}
    register = FilteredRegister(RecordFilter(filters))
    return _show(request, read_set(found, end_of(as_of)), filters, register=register, chart=by_direction(register))


@require_safe
@takes("q", "occupation")
def degrees(request: HttpRequest) -> HttpResponse:
    q = read(request.GET, "q", TextField(max_length=MAX_QUERY_LENGTH))
    slug = read(request.GET, "occupation", TextField())
    job = get_object_or_404(Occupation, slug=slug) if slug and not q else None
    listed = degrees_leading_to(job) if job else Degree.objects.order_by("title")
    page = page_of(request, degrees_matching(q) if q else listed, PAGE_SIZE)
    context = {"q": q, "job": job, "page": page, "is_loaded": Degree.objects.exists(), "credit": DEGREE_CREDIT}
    return render(request, "sets/degrees.html", context)


@require_safe
def degree(request: HttpRequest, slug: str) -> HttpResponse:
    found = read_set(get_object_or_404(Degree, slug=slug))
    return _show(request, found, {"occupation": [each.slug for each in found.occupations]}, credit=DEGREE_CREDIT)


def _show(request: HttpRequest, found: OccupationSet, filters: dict[str, object], **more: Any) -> HttpResponse:
    context = {
        "set": found,
        "as_of": filters.get("as_of"),
        "is_degree": isinstance(found.subject, Degree),
        "jobs": [(job, Summary([row for row in job.tasks if not row.task.retired])) for job in found.occupations],
        "records": with_query(reverse("records"), filters),
    }
    return render(request, "sets/set.html", context | more)
