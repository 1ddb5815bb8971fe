"""A source's text beside a record's form. It is in a frame, so it turns its pages and leaves the form as it is."""

from itertools import islice
from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from common.admin.strict import SEARCH_LENGTH
from evidence.admin.base import admin_page, framed, require
from evidence.admin.copies import give_copy
from evidence.models import Copy, CopyAttempt, Source
from evidence.sources.copies.fetching import can_be_fetched
from evidence.sources.copies.sheets import Sheets

MOST_FOUND = 50


def sources_beside(request: HttpRequest, cited: list[Any], *, is_new: bool) -> list[Source]:
    """Beside a new record, one with no copy stands too, to say why and to be given one."""
    if not (cited and request.user.has_perm("evidence.view_copy")):
        return []
    sources = Source.objects.filter(pk__in=cited).order_by("pk")
    return list(sources if is_new else sources.filter(Exists(Copy.objects.current().filter(source=OuterRef("pk")))))


@framed
def text_view(model_admin: admin.ModelAdmin[Source], request: HttpRequest, pk: int) -> HttpResponse:
    require(request, "change_source" if request.method == "POST" else "view_copy")
    source = get_object_or_404(Source, pk=pk)
    form, outcome = give_copy(request, source)
    if outcome:
        return redirect(request.path)
    copy = source.copies.current().best_first().first()
    context = {
        "source": source,
        "copy": copy,
        "form": form,
        "attempt": None if copy else CopyAttempt.objects.filter(source=source).first(),
        "can_be_fetched": can_be_fetched(source),
        **(_text_of(copy, request) if copy else {}),
    }
    return admin_page(model_admin, request, "admin/evidence/source/beside.html", source.title, is_popup=True, **context)


def _text_of(copy: Copy, request: HttpRequest) -> dict[str, Any]:
    sheets = Sheets(copy)
    page = Paginator(range(sheets.count), 1).get_page(request.GET.get("page"))
    if not (words := request.GET.get("q", "")[:SEARCH_LENGTH].strip()):
        return {"page": page, "paragraphs": sheets.read(page.number)}
    found = list(islice(sheets.search(words), MOST_FOUND + 1))
    return {"page": page, "words": words, "paragraphs": found[:MOST_FOUND], "has_more": len(found) > MOST_FOUND}
