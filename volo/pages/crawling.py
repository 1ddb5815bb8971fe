"""What search engines are told. Catalogue-only occupations, retracted records and filtered lists are left out."""

from datetime import datetime
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.sitemaps import Sitemap
from django.contrib.sitemaps.views import sitemap
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from evidence.models import Edition, NoteVersion, Profile
from occupations.models import Occupation
from volo.web.addresses import absolute
from volo.web.routes import takes
from volo.website.identity import this_site


class _Section(Sitemap[Any]):
    limit = 5_000

    def get_protocol(self, protocol: str | None = None) -> str:
        return urlsplit(settings.SITE_URL).scheme or super().get_protocol(protocol)

    def get_domain(self, site: Any = None) -> str:
        return urlsplit(settings.SITE_URL).netloc or super().get_domain(site)

    def get_latest_lastmod(self) -> None:
        """Django would load every row to find it."""


class Pages(_Section):
    def items(self) -> list[str]:
        routes = ["home", "occupations", "overview", "records", "notes", "functions", "changes", "method", "data"]
        return [*map(reverse, [*routes, "this-week"]), *(link.path for link in this_site().pages)]

    def location(self, item: str) -> str:
        return item


class Occupations(_Section):
    def items(self) -> QuerySet[Occupation]:
        return Occupation.objects.assessed().only("slug").order_by("pk")


class Records(_Section):
    def items(self) -> QuerySet[Edition]:
        return Edition.objects.live().only("slug", "published_at").order_by("published_at", "pk")

    def lastmod(self, item: Edition) -> datetime | None:
        return item.published_at


class Notes(_Section):
    def items(self) -> QuerySet[NoteVersion]:
        return NoteVersion.objects.live().only("slug")


class People(_Section):
    def items(self) -> QuerySet[Profile]:
        return Profile.objects.filter(is_public=True).only("slug")


SITEMAPS = {"pages": Pages, "occupations": Occupations, "records": Records, "notes": Notes, "people": People}


@takes("p")
def section(request: HttpRequest, **options: Any) -> HttpResponse:
    return sitemap(request, **options)


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    lines = [
        "User-agent: *",
        "Disallow: /admin/",
        # Filters combine without end. Lists with one filter stay open, so that their "noindex" can be read.
        "Disallow: /*?*&",
        f"Sitemap: {absolute(request, reverse('sitemap'))}",
    ]
    return HttpResponse("".join(f"{line}\n" for line in lines), "text/plain; charset=utf-8")
