"""Asking the Wayback Machine for a copy of a page, and Crossref whether a work is retracted."""

import re
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from http import HTTPStatus
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

from django.core.exceptions import ValidationError

from common import outside
from common.imports.files import parse_json
from evidence.models import SourceAlert

# Seconds between requests, which go one at a time. Both services turn away those who hurry.
PAUSE = 1.0
FAILURE_LIMIT = 3
_RETRACTIONS = ("retraction", "partial_retraction", "withdrawal", "removal")
_COPY = re.compile(r"https?://web\.archive\.org/web/([0-9]{8})[0-9]{6}/\S+")


class NotToldError(Exception):
    """The service did not say, which is not the same as its saying no."""


class Found(NamedTuple):
    detail: str
    link: str
    dated: date | None


@dataclass
class Service:
    """It is left alone for the rest of the run once it asks for that, or fails several times running."""

    name: str
    url: str
    answered: int = 0
    unanswered: int = 0
    failures_running: int = 0
    cause: str = ""

    def ask(self, path: str) -> Any:
        """What it answers in JSON, or None for “not found”."""
        if not self.url:
            raise self.failed("it is turned off on this site")
        if self.failures_running >= FAILURE_LIMIT:
            raise self.failed(self.cause)
        time.sleep(PAUSE if self.answered or self.unanswered else 0)
        try:
            answer = outside.ask_service(self.url + path)
            if answer.status == HTTPStatus.TOO_MANY_REQUESTS:
                self.failures_running = FAILURE_LIMIT
            if answer.status not in (HTTPStatus.OK, HTTPStatus.NOT_FOUND):
                raise self.failed(f"it answered with the status {answer.status}")
            return parse_json(answer.body.decode()) or {} if answer.status == HTTPStatus.OK else None
        except outside.NoAnswerError as error:
            raise self.failed(str(error)) from None
        except (ValidationError, ValueError):
            raise self.failed() from None

    def understood(self) -> None:
        self.answered, self.failures_running = self.answered + 1, 0

    def failed(self, cause: str = "its answer makes no sense") -> NotToldError:
        self.unanswered, self.failures_running, self.cause = self.unanswered + 1, self.failures_running + 1, cause
        return NotToldError(cause)


def archive_copy(wayback: Service, url: str, near: date) -> Found | None:
    """The copy that was taken closest to the day on which the page was read."""
    match wayback.ask("/wayback/available?" + urlencode({"url": url, "timestamp": f"{near:%Y%m%d}"})):
        case {"archived_snapshots": {"closest": {"available": True, "status": "200", "url": str(link)}}}:
            copy = _COPY.fullmatch(link)
            if not (copy and _is_link(link) and (captured := _day(copy[1]))):
                raise wayback.failed()
            wayback.understood()
            return Found("The Wayback Machine has a copy.", re.sub("^http:", "https:", link), captured)
        # It has none, or only a copy of an error page.
        case {"archived_snapshots": dict()}:
            wayback.understood()
            return None
    raise wayback.failed()


def retraction(crossref: Service, doi: str) -> Found | None:
    match crossref.ask(f"/works/{quote(doi)}"):
        # Another agency registered the DOI.
        case None:
            updates = []
        case {"message": {"DOI": str()} as work} if isinstance(work.get("updated-by", []), list):
            updates = [each for each in work.get("updated-by", []) if isinstance(each, dict)]
        case _:
            raise crossref.failed()
    crossref.understood()
    return next((_reported(each) for each in updates if each.get("type") in _RETRACTIONS), None)


def _reported(update: dict[str, Any]) -> Found:
    who = "Retraction Watch" if update.get("source") == "retraction-watch" else "the publisher"
    notice = f"https://doi.org/{quote(update['DOI'])}" if isinstance(update.get("DOI"), str) else ""
    match update:
        case {"updated": {"date-parts": [[int(year), int(month), int(day)]]}}:
            dated = _day(f"{year:04}{month:02}{day:02}")
        case _:
            dated = None
    detail = f"Crossref reports a {update['type'].replace('_', ' ')}, on the word of {who}."
    return Found(detail, notice if _is_link(notice) else "", dated)


def _day(digits: str) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(digits)
    return None


def _is_link(text: str) -> bool:
    with suppress(ValidationError):
        return bool(SourceAlert._meta.get_field("link").clean(text, None)) and text.isprintable()
    return False
