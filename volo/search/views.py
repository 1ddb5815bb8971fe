from collections.abc import Collection
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from evidence.dates import PartialDate
from evidence.filters.parameters import TextField
from evidence.models import Edition
from evidence.public import end_of
from occupations.catalogue.classifications import ESCO_CREDIT
from occupations.models import Occupation, Task
from volo.search.fulltext import matching
from volo.search.hits import OCCUPATIONS, RECORDS, TASKS, Kind, record_hits
from volo.search.job_titles import resolving
from volo.search.notes import notes_matching
from volo.search.occupation_sets import sets_matching
from volo.search.query import Query, read_query
from volo.search.words import MAX_QUERY_LENGTH
from volo.web.paging import page_of
from volo.web.parameters import InvalidFilterError, read, read_as_of
from volo.web.routes import takes

GLIMPSE = 5
PAGE_SIZE = 20


@require_safe
@takes("q", "as_of")
def search(request: HttpRequest) -> HttpResponse:
    """The job that the words may name, then the best few records, tasks and occupations that hold them."""
    try:
        q, as_of = _query(request), read_as_of(request.GET)
    except InvalidFilterError as error:
        return render(request, "search/results.html", {"problems": error.messages}, status=400)
    if not q:
        return render(request, "search/results.html", {"as_of": as_of})
    if as_of:
        return render(request, "search/results.html", {"q": q, "as_of": as_of, **_found_then(q, as_of)})

    query = read_query(q)
    job = resolving.resolve(q, with_codes=False)
    near = resolving.assessed_near(job.occupations)
    named = {each.pk for each in (*job.occupations, *near)}
    context = {
        "q": q,
        "job": job,
        "choices": [(each, job.found_as[each.pk]) for each in job.occupations],
        "near": near,
        "sets": sets_matching(q),
        "synonyms": query.synonyms,
        "notes": notes_matching(query, None)[:GLIMPSE],
        "records": _glimpse(RECORDS, query),
        "tasks": _glimpse(TASKS, query),
        "occupations": _glimpse(OCCUPATIONS, query, named),
        "esco_credit": ESCO_CREDIT if job.uses_esco else "",
    }
    return render(request, "search/results.html", context)


@require_safe
@takes("q")
def search_tasks(request: HttpRequest) -> HttpResponse:
    return render(request, "search/tasks.html", _page(request, Task.objects.current(), TASKS))


@require_safe
@takes("q")
def search_occupations(request: HttpRequest) -> HttpResponse:
    return render(request, "search/occupations.html", _page(request, Occupation.objects.all(), OCCUPATIONS))


@require_safe
@takes("q")
def suggestions(request: HttpRequest) -> JsonResponse:
    found = [
        {
            "title": title,
            "occupation": occupation.title,
            "status": _("Assessed") if occupation.is_assessed else _("Not yet assessed"),
            "url": occupation.get_absolute_url(),
        }
        for title, occupation in resolving.suggest(_query(request))
    ]
    return JsonResponse({"suggestions": found})


def _query(request: HttpRequest) -> str:
    return str(read(request.GET, "q", TextField(max_length=MAX_QUERY_LENGTH)))


def _found_then(q: str, as_of: PartialDate) -> dict[str, object]:
    """Only notes and records: job titles, and the index of tasks and occupations, keep no history."""
    moment, query = end_of(as_of), read_query(q)
    ids = list(matching(Edition.objects.as_of(moment), q).values_list("pk", flat=True)[: GLIMPSE + 1])
    return {
        "synonyms": query.synonyms,
        "notes": notes_matching(query, moment)[:GLIMPSE],
        "records": {"hits": record_hits(ids[:GLIMPSE], query, moment), "has_more": len(ids) > GLIMPSE},
    }


def _glimpse(kind: Kind, query: Query, already_shown: Collection[int] = ()) -> dict[str, object]:
    # One row too many says that there are more, without searching again to count them.
    ids = [pk for pk in kind.best_ids(query, GLIMPSE + 1 + len(already_shown)) if pk not in already_shown]
    return {"hits": kind.describe(ids[:GLIMPSE], query) if ids else [], "has_more": len(ids) > GLIMPSE}


def _page(request: HttpRequest, rows: QuerySet[Any], kind: Kind) -> dict[str, object]:
    q = _query(request)
    page = page_of(request, matching(rows, q).values_list("pk", flat=True), PAGE_SIZE)
    query = read_query(q)
    return {"q": q, "page": page, "hits": kind.describe(list(page), query), "synonyms": query.synonyms}
