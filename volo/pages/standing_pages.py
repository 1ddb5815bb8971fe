"""The publisher's own pages, and their logo."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from volo.web.addresses import moved
from volo.website.identity import this_site
from volo.website.models import PageKind, PageVersion, SiteSettings
from volo.website.models.standing_page import WITH_OWN_ROUTE


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    """Until About itself is published, this lists the other pages."""
    if not this_site().pages:
        raise Http404
    page = PageVersion.objects.live().filter(kind=PageKind.ABOUT).first()
    return render(request, "pages/standing.html", {"page": page})


@require_safe
def standing_page(request: HttpRequest, slug: str) -> HttpResponse:
    ever_here = PageVersion.objects.filter(slug=slug).values("page")
    page = get_object_or_404(PageVersion.objects.live(), page__in=ever_here)
    if page.slug != slug or page.kind in WITH_OWN_ROUTE:
        return moved(request, page.path)
    return render(request, "pages/standing.html", {"page": page})


@require_safe
def logo(request: HttpRequest, digest: str) -> HttpResponse:
    png = get_object_or_404(SiteSettings, logo_digest=digest).logo
    return HttpResponse(bytes(png), "image/png", headers={"Cache-Control": "public, max-age=31536000, immutable"})
