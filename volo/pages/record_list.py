from collections import defaultdict
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from common.db.prepared import prepared
from evidence import reading
from evidence.models import PROSE_SECTIONS, Edition
from volo.filters import InvalidFilterError, RecordFilter
from volo.pages.addresses import with_query
from volo.pages.choices import Selection
from volo.pages.facets import Facets
from volo.pages.paging import page_of
from volo.search.fulltext import excerpt

PAGE_SIZE = 20


@require_safe
def records(request: HttpRequest) -> HttpResponse:
    filters = RecordFilter(request.GET)
    if not filters.is_valid():
        return _refuse(request, filters)
    selection = Selection(request.path, filters.chosen)
    facets = Facets(filters, selection)
    # Ids come from an index alone, so a late page does not read all the prose before it.
    page = page_of(request, filters.qs.values_list("pk", flat=True), PAGE_SIZE, facets.total)
    ids = list(page)
    jobs, excerpts = _occupations(ids), _excerpts(ids, selection.chosen["q"])
    context = {
        "selection": selection,
        "typed": selection.chosen,
        "facets": facets,
        "page": page,
        "rows": [(line, jobs[pk], excerpts.get(pk)) for pk, line in reading.lines(ids, filters.moment).items()],
        "csv": with_query(reverse("records-csv"), selection.parameters),
        "feed": with_query(reverse("records-feed"), selection.parameters),
    }
    return render(request, "records/list.html", context)


def _refuse(request: HttpRequest, filters: RecordFilter) -> HttpResponse:
    """No results, but the form comes back with what was typed, so that one slip does not cost the rest."""
    valid = RecordFilter({name: values for name, values in request.GET.lists() if name not in filters.errors})
    selection = Selection(request.path, valid.chosen)
    context = {
        "selection": selection,
        "facets": Facets(valid, selection),
        "typed": request.GET,
        "errors": filters.errors,
        "problems": InvalidFilterError(filters.errors).messages,
    }
    return render(request, "records/list.html", context, status=400)


def _occupations(edition_ids: list[int]) -> dict[int, list[str]]:
    titles = defaultdict(list)
    for edition_id, title in _occupation_titles(edition_ids):
        titles[edition_id].append(title)
    return titles


@prepared
def _occupation_titles(edition_ids: list[int]) -> QuerySet[Any, tuple[int, str]]:
    links = Edition.occupations.through.objects.filter(edition__in=edition_ids).order_by("occupation__title")
    return links.values_list("edition", "occupation__title")


def _excerpts(edition_ids: list[int], q: str) -> dict[int, str]:
    passages = Edition.objects.filter(pk__in=edition_ids).values_list("pk", *PROSE_SECTIONS) if q else []
    return {pk: excerpt(prose, q) for pk, *prose in passages}
