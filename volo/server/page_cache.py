"""Public pages are kept whole in each worker's memory, and are reused only while the register is unchanged."""

import time
from collections.abc import Callable, Iterable
from threading import Lock
from typing import NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from cachetools import LRUCache
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import has_vary_header

from common.db.freshness import current_token
from volo.server import Handler

# Anyone may keep the page, but must ask whether it has changed before each use.
PUBLIC = "public, no-cache"
PRIVATE = "private, no-cache"

# All that a public answer may depend on. With If-None-Match here, a 304 is kept like any other answer.
KEY_PARTS = (
    *("wsgi.url_scheme", "HTTP_HOST", "PATH_INFO", "QUERY_STRING"),
    *("HTTP_ACCEPT", "HTTP_ACCEPT_ENCODING", "HTTP_ORIGIN", "HTTP_IF_NONE_MATCH"),
)
KEYED_HEADERS = {"", "accept", "accept-encoding", "origin"}
# What Python spends on a page's headers and its place in the cache.
OVERHEAD_BYTES = 3000


def say_who_may_cache(get_response: Handler) -> Handler:
    """A page is public unless it used a cookie, the session or a password, or its view says otherwise."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        # Only an ETag proves a copy current: a retraction can move a feed's Last-Modified backwards.
        request.META.pop("HTTP_IF_MODIFIED_SINCE", None)
        response = get_response(request)
        personal = response.cookies or has_vary_header(response, "Cookie") or "HTTP_AUTHORIZATION" in request.META
        response.setdefault("Cache-Control", PRIVATE if personal else PUBLIC)
        return response

    return middleware


class Page(NamedTuple):
    status: str
    headers: list[tuple[str, str]]
    body: bytes
    size: int


def _own_token() -> str:
    try:
        return current_token()
    except Error:
        connection.close()
        return ""


class PageCache:
    """Wraps Django rather than sitting in its middleware, so that a cached page needs no request or response built."""

    def __init__(self, site: WSGIApplication, *, max_bytes: int, token: Callable[[], str] = _own_token) -> None:
        self.site, self.token = site, token
        self.pages: LRUCache[tuple[str, ...], Page] = LRUCache(max_bytes, getsizeof=lambda page: page.size)
        self.lock = Lock()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        key = self._key(environ)
        with self.lock:
            page = self.pages.get(key)
        if page:
            start_response(page.status, page.headers)
            return [page.body]

        response = self.site(environ, start_response)
        if not isinstance(response, HttpResponse):
            return response
        # A page rendered while a write was committing may be half old and half new.
        if key and _is_public(response) and self._key(environ) == key:
            self._keep(key, response)
        response.close()
        return [response.content]

    def _key(self, environ: WSGIEnvironment) -> tuple[str, ...]:
        """Empty where the cache has no part to play."""
        if environ["REQUEST_METHOD"] != "GET" or "HTTP_AUTHORIZATION" in environ or not self.pages.maxsize:
            return ()
        if not (token := self.token()):
            # Django will connect afresh, or answer 503. Nothing is served that cannot be shown to be current.
            return ()
        # Some pages depend on today's date, and the date changes on the hour.
        hour = str(time.time() // 3600)
        return (token, hour, *[environ.get(part, "") for part in KEY_PARTS])

    def _keep(self, key: tuple[str, ...], response: HttpResponse) -> None:
        size = len(response.content) + sum(map(len, key)) + OVERHEAD_BYTES
        # One huge answer should not push out all the others.
        if size <= self.pages.maxsize / 10:
            status = f"{response.status_code} {response.reason_phrase}"
            with self.lock:
                self.pages[key] = Page(status, list(response.items()), response.content, size)


def _is_public(response: HttpResponse) -> bool:
    varies_by = {header.strip().lower() for header in response.get("Vary", "").split(",")}
    return response.status_code in (200, 304) and response.get("Cache-Control") == PUBLIC and varies_by <= KEYED_HEADERS
