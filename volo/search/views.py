from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet, prefetch_related_objects
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from evidence import reading
from evidence.models import Edition
from evidence.reading.positions import current_positions
from occupations.models import Occupation, Task
from volo.pages.paging import page_of
from volo.parameters import InvalidFilterError, TextField, read
from volo.search import titles
from volo.search.fulltext import MAX_QUERY_LENGTH, best_ids, excerpt, highlight, matching
from volo.search.indexing import Searchable, passages, title_of

GLIMPSE = 5
PAGE_SIZE = 20

# One row too many says that there are more, without searching again to count them.
_best_records = best_ids(Edition.objects.live, GLIMPSE + 1)
_best_tasks = best_ids(Task.objects.current, GLIMPSE + 1)
# With spares for those that the page has already named as the job.
_best_occupations = best_ids(Occupation.objects.all, GLIMPSE + 50)


@dataclass(frozen=True)
class Hit:
    item: Searchable
    title: str
    excerpt: str
    # A record's line in a list, or a task's judgement.
    about: object


Describer = Callable[[list[int], str], list[Hit]]


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    """The job that the words may name, then the best few records, tasks and occupations that hold them."""
    try:
        q = _query(request)
    except InvalidFilterError as error:
        return render(request, "search/results.html", {"problems": error.messages}, status=400)
    if not q:
        return render(request, "search/results.html")

    job = titles.resolve(q)
    near = titles.assessed_near(job.occupations)
    named = {each.pk for each in (*job.occupations, *near)}
    context = {
        "q": q,
        "job": job,
        "choices": [(each, job.found_as[each.pk]) for each in job.occupations],
        "near": near,
        "records": _glimpse(_best_records(q), _records, q),
        "tasks": _glimpse(_best_tasks(q), _tasks, q),
        "occupations": _glimpse([pk for pk in _best_occupations(q) if pk not in named], _occupations, q),
    }
    return render(request, "search/results.html", context)


@require_safe
def search_tasks(request: HttpRequest) -> HttpResponse:
    return render(request, "search/tasks.html", _page(request, Task.objects.current(), _tasks))


@require_safe
def search_occupations(request: HttpRequest) -> HttpResponse:
    return render(request, "search/occupations.html", _page(request, Occupation.objects.all(), _occupations))


@require_safe
def suggestions(request: HttpRequest) -> JsonResponse:
    found = [
        {
            "title": title,
            "occupation": occupation.title,
            "status": _("Assessed") if occupation.is_assessed else _("Not yet assessed"),
            "url": occupation.get_absolute_url(),
        }
        for title, occupation in titles.suggest(_query(request))
    ]
    return JsonResponse({"suggestions": found})


def _query(request: HttpRequest) -> str:
    return str(read(request.GET, "q", TextField(required=False, max_length=MAX_QUERY_LENGTH)))


def _glimpse(ids: list[int], describe: Describer, q: str) -> dict[str, object]:
    return {"hits": describe(ids[:GLIMPSE], q) if ids else [], "has_more": len(ids) > GLIMPSE}


def _page(request: HttpRequest, rows: QuerySet[Any], describe: Describer) -> dict[str, object]:
    q = _query(request)
    page = page_of(request, matching(rows, q).values_list("pk", flat=True), PAGE_SIZE)
    return {"q": q, "page": page, "hits": describe(list(page), q)}


def _records(ids: list[int], q: str) -> list[Hit]:
    return _hits(list(Edition.objects.filter(pk__in=ids).prefetch_related("citations")), ids, q, reading.lines(ids))


def _tasks(ids: list[int], q: str) -> list[Hit]:
    return _hits(list(Task.objects.filter(pk__in=ids).select_related("occupation")), ids, q, current_positions(ids))


def _occupations(ids: list[int], q: str) -> list[Hit]:
    occupations = titles.occupations_by_id(ids)
    prefetch_related_objects([each for each in occupations if each.from_catalogue], "entries__statements")
    return _hits(occupations, ids, q, {})


def _hits(items: Sequence[Searchable], ids: list[int], q: str, about: dict[int, Any]) -> list[Hit]:
    return [
        Hit(item, highlight(title_of(item), q), excerpt(passages(item), q), about.get(item.pk))
        for item in sorted(items, key=lambda item: ids.index(item.pk))
    ]
