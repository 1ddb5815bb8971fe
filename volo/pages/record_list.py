from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from common.addresses import path_of
from evidence import public
from evidence.public.names import Names, OccupationName
from evidence.public.records.links import filed_under
from volo.filters.facets import Facets
from volo.filters.filtersets import SortedRecordFilter
from volo.filters.selection import Selection, refusal
from volo.search.hits import record_hits
from volo.search.query import read_query
from volo.web.addresses import with_query
from volo.web.paging import page_of
from volo.web.routes import takes

PAGE_SIZE = 20


@require_safe
@takes(*SortedRecordFilter.base_filters)
def records(request: HttpRequest) -> HttpResponse:
    filters = SortedRecordFilter(request.GET)
    valid = filters.without_errors()
    selection = Selection(request.path, valid.chosen)
    facets, q = Facets(valid, selection), selection.chosen["q"]
    context: dict[str, object] = {"selection": selection, "facets": facets}
    if filters.errors:
        # No results, but the form comes back with what was typed.
        return render(request, "records/list.html", context | refusal(request, filters), status=400)
    page = page_of(request, range(facets.total), PAGE_SIZE)
    start, stop = (page.number - 1) * PAGE_SIZE, page.number * PAGE_SIZE
    # Only the database can rank by words.
    by_match = q and not selection.chosen["sort"]
    ids = list(filters.qs.values_list("pk", flat=True)[start:stop]) if by_match else facets.newest(start, stop)
    jobs = _occupations(ids, filters.moment)
    if q:
        query = read_query(q)
        hits = record_hits(ids, query, filters.moment)
        context |= {"rows": [(hit.about, jobs[hit.item.id], hit) for hit in hits], "synonyms": query.synonyms}
    else:
        context["rows"] = [(line, jobs[pk], None) for pk, line in public.lines(ids, filters.moment).items()]
    context |= {
        "typed": selection.chosen,
        "page": page,
        "overview": with_query(path_of("overview"), {**selection.parameters, "sort": None}),
        "csv": with_query(path_of("records-csv"), selection.parameters),
        "measures": with_query(path_of("measures-csv"), selection.parameters),
        "feed": with_query(path_of("records-feed"), selection.parameters),
    }
    return render(request, "records/list.html", context)


def _occupations(edition_ids: list[int], moment: datetime | None) -> dict[int, tuple[OccupationName, ...]]:
    filed = filed_under(edition_ids)
    names = Names(moment, occupations=(row["occupation_id"] for found in filed.values() for row in found))
    return {pk: names.by_title(row["occupation_id"] for row in filed[pk]) for pk in edition_ids}
