"""What the site calls itself, and the pages in its footer. Everything that names the site asks here."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.conf import settings
from django.db import Error
from django.urls import reverse

from common.db.freshness import cached_while_fresh
from volo.website.models import PageKind, PageVersion, SiteSettings
from volo.website.models.site_settings import DEFAULT_NAME

_EMAIL = re.compile(r"(?<![^\s<:])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")


class Logo(NamedTuple):
    url: str
    width: int
    height: int

    @property
    def suits_an_icon(self) -> bool:
        return max(self.width, self.height) <= 1.25 * min(self.width, self.height)


class Link(NamedTuple):
    title: str
    path: str


@dataclass(frozen=True)
class Site:
    name: str = DEFAULT_NAME
    tagline: str = ""
    contact: str = ""
    logo: Logo | None = None
    pages: tuple[Link, ...] = ()


_last_read = Site()


def this_site() -> Site:
    return _with_variables(_saved())


def last_known_site() -> Site:
    """Without asking the database, for a page that says that it is away or busy."""
    return _with_variables(_last_read)


def site_if_possible() -> Site:
    """For what must work whether or not the database does."""
    with suppress(Error):
        return this_site()
    return last_known_site()


def contact_email() -> str:
    """The address that outside services are given."""
    found = _EMAIL.search(f"{site_if_possible().contact} {settings.MAIL_FROM_GIVEN}")
    return found[0] if found else ""


def site_name() -> str:
    return this_site().name


def logo_of(saved: SiteSettings) -> Logo | None:
    digest = saved.logo_digest
    return Logo(reverse("logo", args=[digest]), saved.logo_width, saved.logo_height) if digest else None


def _with_variables(saved: Site) -> Site:
    return replace(saved, name=settings.SITE_NAME or saved.name, contact=settings.SITE_CONTACT or saved.contact)


@cached_while_fresh(subject="website")
def _saved() -> Site:
    global _last_read
    saved = SiteSettings.objects.defer("logo").first() or SiteSettings()
    live = PageVersion.objects.live().exclude(kind=PageKind.METHOD).defer("text")
    in_order = sorted(live, key=lambda page: ([*PageKind.values, ""].index(page.kind), page.title.casefold()))
    links = tuple(Link(page.title, page.path) for page in in_order)
    _last_read = Site(saved.name, saved.tagline, saved.contact, logo_of(saved), links)
    return _last_read
