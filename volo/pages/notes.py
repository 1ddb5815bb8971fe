from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from evidence.reading.notes import listed_notes, read_note


@require_safe
def notes(request: HttpRequest) -> HttpResponse:
    return render(request, "notes/list.html", {"notes": [each.name for each in listed_notes()]})


@require_safe
def note(request: HttpRequest, slug: str, number: str | None = None) -> HttpResponse:
    if found := read_note(slug, int(number) if number else None):
        return render(request, "notes/note.html", {"note": found})
    raise Http404
