from functools import lru_cache

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from evidence import public
from evidence.public.notes import read_note
from volo.pages.cards.card import Card
from volo.pages.cards.wording import note_card, occupation_card, record_card
from volo.website.models import SiteSettings


@require_safe
def card(request: HttpRequest, kind: str, slug: str, digest: str) -> HttpResponse:
    """Only today's card is ever drawn. Any earlier address leads to it, so that none shows what was corrected."""
    if not (today := _find(kind, slug)):
        raise Http404
    if (slug, digest) != (today.slug, today.digest):
        return redirect(today)
    return HttpResponse(_picture(today), "image/png")


def _find(kind: str, slug: str) -> Card | None:
    if kind == "records":
        return record_card(record) if (record := public.read_record(slug)) else None
    if kind == "notes":
        return note_card(note) if (note := read_note(slug)) else None
    job = public.find_occupation(slug) if kind == "occupations" else None
    return occupation_card(public.read_occupations([job.pk])[job.pk]) if job else None


# The page cache forgets everything at each publication. This is kept by what the card says, so it need not.
@lru_cache(maxsize=32)
def _picture(card: Card) -> bytes:
    from volo.pages.cards.drawing import draw  # Here, so that only a worker that draws loads Pillow.

    logo = SiteSettings.objects.values_list("logo", flat=True).first() if card.logo else None
    return draw(card, bytes(logo or b""))
