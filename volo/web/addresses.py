"""The site's own addresses."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect


def absolute(request: HttpRequest, path: str) -> str:
    return f"{settings.SITE_URL}{path}" if settings.SITE_URL else request.build_absolute_uri(path)


def origin_of(request: HttpRequest) -> str:
    """The site's address, to go before a path."""
    return absolute(request, "/").rstrip("/")


def with_query(path: str, parameters: Mapping[str, Any]) -> str:
    """Empty values are left out, and a list repeats its name."""
    pairs = [
        _pair(name, str(each))
        for name, value in parameters.items()
        if value
        for each in (value if isinstance(value, list | tuple) else [value])
    ]
    return f"{path}?{'&'.join(pairs)}" if pairs else path


def dated(address: str, as_of: str | None) -> str:
    """So that a link on a dated page stays on that day. Only for a route that takes `as_of`."""
    return f"{address}{'&' if '?' in address else '?'}as_of={as_of}" if as_of else address


@lru_cache(maxsize=256)
def _pair(name: str, value: str) -> str:
    """A list's links repeat the same few."""
    return urlencode({name: value}, safe="/")


def moved(request: HttpRequest, path: str) -> HttpResponse:
    """Browsers must ask again each time: a slug can come back, and a remembered redirect would then loop."""
    address = with_query(path, dict(request.GET.lists()))
    return HttpResponsePermanentRedirect(address, headers={"Cache-Control": "no-cache"})
