"""A record's page, each of its editions, and what hangs from an edition."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from evidence import public
from evidence.dates import PartialDate
from evidence.models import Edition
from evidence.public import RecordReading
from evidence.public.notes import notes_citing
from evidence.public.records.headings import latest_by
from evidence.records.comparison import compare
from volo.pages import structured_data
from volo.pages.cards.wording import record_card
from volo.pages.citing import Reference
from volo.web.addresses import moved
from volo.web.parameters import read_as_of
from volo.web.routes import takes


@require_safe
@takes("as_of")
def record(request: HttpRequest, slug: str) -> HttpResponse:
    latest = _published(slug)
    as_of = read_as_of(request.GET)
    if moment := public.end_of(as_of):
        if not (then := latest_by(latest.history, moment)):
            return render(request, "records/not_yet.html", {"record": latest, "as_of": as_of}, status=404)
        # An edition's own address tells of today's sign-off and look-ups, so it will do only if those are the same.
        [dated], [today] = (public.read_records([then.id], at) for at in (moment, None))
        is_the_same = (dated.reviewed, dated.measures) == (today.reviewed, today.measures)
        return redirect(then.permalink) if is_the_same else _show(request, dated, as_of)
    if latest.slug != slug:
        return moved(request, latest.get_absolute_url())
    return _show(request, latest)


@require_safe
def edition(request: HttpRequest, slug: str, number: str) -> HttpResponse:
    """An edition keeps the address at which it was published, so a citation of it never even redirects."""
    pinned = _published(slug, int(number))
    return _show(request, pinned) if pinned.slug == slug else moved(request, pinned.permalink)


@require_safe
def comparison(request: HttpRequest, slug: str, number: str) -> HttpResponse:
    old, new = _published(slug, int(number) - 1), _published(slug, int(number))
    if new.slug != slug:
        return moved(request, reverse("comparison", args=[new.slug, new.number]))
    differences = compare(*Edition.objects.filter(pk__in=[old.pk, new.pk]).order_by("number"))
    context = {"old": old, "new": new, "differences": differences, "line": public.lines([new.pk])[new.pk]}
    return render(request, "records/editions.html", context)


@require_safe
def citation(request: HttpRequest, slug: str, number: str, extension: str) -> HttpResponse:
    return Reference.to_record(request, _published(slug, int(number))).download(extension)


def _published(slug: str, number: int | None = None) -> RecordReading:
    if found := public.read_record(slug, number):
        return found
    raise Http404


def _show(request: HttpRequest, shown: RecordReading, as_of: PartialDate | None = None) -> HttpResponse:
    context = {
        "as_of": as_of,
        "record": shown,
        "notes": notes_citing(shown.record_id),
        "reference": Reference.to_record(request, shown),
        "structured_data": structured_data.record(request, shown),
        "share_card": None if as_of else record_card(shown if shown.is_latest else _published(shown.slug)),
    }
    return render(request, "records/record.html", context)
