from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from common.db.freshness import cached_while_fresh
from evidence import public
from evidence.models import Change
from evidence.public.names import Names
from occupations.models import Occupation
from volo.filters.filtersets import NewsFilter
from volo.filters.selection import Selection, refusal
from volo.web.addresses import with_query
from volo.web.paging import page_of
from volo.web.routes import takes

PAGE_SIZE = 25


@cached_while_fresh()
def _jobs_offered() -> list[Occupation]:
    return Occupation.objects.for_a_menu()


@cached_while_fresh()
def _count_unfiltered() -> int:
    """Leaving out reaffirmations means reading every row."""
    return NewsFilter({}).qs.count()


@require_safe
@takes(*NewsFilter.base_filters)
def changes(request: HttpRequest) -> HttpResponse:
    filters = NewsFilter(request.GET)
    valid = filters.without_errors()
    selection = Selection(request.path, valid.chosen)
    offered = {each.pk for each in (*selection.chosen["occupation"], *_jobs_offered())}
    menu = Names(valid.moment, occupations=offered).by_title(offered)
    context: dict[str, object] = {
        "selection": selection,
        "kinds": list(Change.Kind),
        "menu": [each for each in menu if each.existed or each.slug in selection.parameters.get("occupation", ())],
    }
    if filters.errors:
        # No results, but the form comes back with what was typed.
        return render(request, "pages/changes.html", context | refusal(request, filters), status=400)
    count = None if selection.parameters else _count_unfiltered()
    page = page_of(request, filters.qs.values_list("pk", flat=True), PAGE_SIZE, count=count)
    context |= {
        "typed": selection.chosen,
        "page": page,
        "changes": public.read_changes(list(page), filters.moment),
        "csv": with_query(reverse("changes-csv"), {"kind": ",".join(filters.usual_kinds), **selection.parameters}),
        "feed": with_query(reverse("changes-feed"), selection.parameters),
    }
    return render(request, "pages/changes.html", context)
