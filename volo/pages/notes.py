from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from evidence.filters.reviewed import REVIEWED, is_wanted
from evidence.public import end_of
from evidence.public.notes import NoteReading, listed_notes, read_note
from evidence.public.reviews import reviewed_notes
from volo.pages.cards.wording import note_card
from volo.pages.errors import not_yet
from volo.web.parameters import read, read_as_of
from volo.web.routes import takes


@require_safe
@takes("as_of", "reviewed")
def notes(request: HttpRequest) -> HttpResponse:
    as_of, chosen = read_as_of(request.GET), read(request.GET, "reviewed", REVIEWED)
    listed, reviews = listed_notes(end_of(as_of)), reviewed_notes(end_of(as_of))
    context = {
        "notes": [each.name for each in listed if is_wanted(chosen, review=reviews.get(each.name.id))],
        "as_of": as_of,
        "chosen": chosen,
        "reviews": reviews,
        "total": len(listed),
    }
    return render(request, "notes/list.html", context)


@require_safe
@takes("as_of")
def note(request: HttpRequest, slug: str) -> HttpResponse:
    """As a record does, an earlier day leads to the version that readers then saw, unless it then stood otherwise."""
    if not (as_of := read_as_of(request.GET)):
        return version(request, slug)
    if not (then := read_note(slug, moment=end_of(as_of))):
        return not_yet(request, _published(slug).question, as_of)
    now = _published(slug, then.number)
    if (then.reviewed, then.confirmed, then.newer_records) == (now.reviewed, now.confirmed, now.newer_records):
        return redirect(then.permalink)
    return render(request, "notes/note.html", {"note": then, "as_of": as_of})


@require_safe
def version(request: HttpRequest, slug: str, number: str | None = None) -> HttpResponse:
    shown = _published(slug, int(number) if number else None)
    latest = shown if shown.latest.id == shown.id else _published(slug)
    return render(request, "notes/note.html", {"note": shown, "share_card": note_card(latest)})


def _published(slug: str, number: int | None = None) -> NoteReading:
    if found := read_note(slug, number):
        return found
    raise Http404
