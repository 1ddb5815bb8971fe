from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from evidence.models import Change
from occupations.models import Occupation
from volo.filters import ChangeFilter
from volo.pages.addresses import with_query
from volo.pages.choices import Selection
from volo.pages.paging import page_of

PAGE_SIZE = 25
# Beyond this a menu is no help, and readers come from the occupation's own page.
MENU_LIMIT = 200


@require_safe
def changes(request: HttpRequest) -> HttpResponse:
    filters = ChangeFilter(request.GET)
    selection = Selection(request.path, filters.chosen)
    menu = list(Occupation.objects.assessed().only("title", "slug")[: MENU_LIMIT + 1])
    context = {
        "page": page_of(request, filters.qs, PAGE_SIZE),
        "selection": selection,
        "kinds": list(Change.Kind),
        "menu": list(dict.fromkeys(selection.chosen["occupation"] + (menu if len(menu) <= MENU_LIMIT else []))),
        "feed": with_query(reverse("changes-feed"), selection.parameters),
    }
    return render(request, "pages/changes.html", context)
