"""Asking the Wayback Machine for a copy of a page."""

import re
from datetime import date
from typing import NamedTuple
from urllib.parse import urlencode

from django.conf import settings

from evidence.sources.checks.services import Service, as_day, is_storable_link

_COPY = re.compile(r"https?://web\.archive\.org/web/([0-9]{8})[0-9]{6}/\S+")


class Capture(NamedTuple):
    link: str
    taken_on: date


class Wayback:
    def __init__(self) -> None:
        self.quick = Service("The Wayback Machine", settings.WAYBACK_URL, pause=1)
        self.index = Service("The Wayback Machine’s index", settings.WAYBACK_INDEX_URL, pause=2.5)

    def capture(self, url: str, near: date) -> Capture | None:
        """The one that was taken closest to the day on which the page was read."""
        match self.quick.ask_json("/wayback/available?" + urlencode({"url": url, "timestamp": f"{near:%Y%m%d}"})):
            case {"archived_snapshots": {"closest": {"available": True, "status": "200", "url": str(link)}}}:
                return _checked(self.quick, link)
            # The quick answer may be empty for a page that is archived, or name a copy of an error page.
            case {"archived_snapshots": dict()}:
                self.quick.understood()
                return self._from_index(url, near)
        raise self.quick.failed()

    def _from_index(self, url: str, near: date) -> Capture | None:
        shape = {"output": "json", "fl": "timestamp,original", "gzip": "false"}
        choice = {"filter": "statuscode:200", "closest": f"{near:%Y%m%d}", "sort": "closest", "limit": 1}
        match self.index.ask_json("/cdx/search/cdx?" + urlencode({"url": url, **shape, **choice})):
            case [["timestamp", "original"], [str(stamp), str(original)], *_]:
                return _checked(self.index, f"https://web.archive.org/web/{stamp}/{original}")
            case [] | [["timestamp", "original"]]:
                self.index.understood()
                return None
        raise self.index.failed()


def _checked(service: Service, link: str) -> Capture:
    copy = _COPY.fullmatch(link)
    if not (copy and is_storable_link(link) and (day := as_day(copy[1]))):
        raise service.failed()
    service.understood()
    return Capture(re.sub("^http:", "https:", link), day)
