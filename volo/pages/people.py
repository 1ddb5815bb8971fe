from collections.abc import Mapping
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from evidence import public
from evidence.public.names import Names
from evidence.public.notes import note_names
from evidence.public.people import find_profile, work_of
from volo.web.addresses import moved
from volo.web.paging import page_of
from volo.web.parameters import InvalidFilterError
from volo.web.routes import takes

PAGE_SIZE = 20


@require_safe
@takes("work")
def person(request: HttpRequest, slug: str) -> HttpResponse:
    if not (profile := find_profile(slug)):
        raise Http404
    if profile.slug != slug:
        return moved(request, profile.get_absolute_url())
    work = work_of(profile)
    counts = {kind: count for kind, each in work.items() if (count := each.ids().count())}
    if (kind := request.GET.get("work") or next(iter(counts), "records")) not in work:
        raise InvalidFilterError({"work": [_("Choose from: %s.") % ", ".join(work)]})
    page = page_of(request, work[kind].ids(), PAGE_SIZE)
    ids = list(page)
    readings, parts = _read(kind, ids), work[kind].parts_in(ids)
    context = {
        "profile": profile,
        "kinds": [(name, work[name].title, count) for name, count in counts.items()],
        "kind": kind,
        "page": page,
        "entries": [(readings[pk], parts[pk]) for pk in ids if pk in parts],
    }
    return render(request, "pages/person.html", context)


def _read(kind: str, ids: list[int]) -> Mapping[int, Any]:
    if kind == "records":
        return public.lines(ids)
    return note_names(ids) if kind == "notes" else Names(None, occupations=ids).occupations
