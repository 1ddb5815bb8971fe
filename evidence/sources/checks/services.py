"""What asking the Wayback Machine, Crossref and arXiv has in common."""

from contextlib import suppress
from datetime import date
from http import HTTPStatus
from typing import Any

from django.core.exceptions import ValidationError

from common import http
from common.imports.files import parse_json
from evidence.models import SourceAlert

FAILURE_LIMIT = 3


class NotToldError(Exception):
    """The service did not say, which is not the same as its saying no."""


class Service:
    """It is left alone for the rest of the run once it fails several times in a row."""

    def __init__(self, name: str, url: str, *, pause: float) -> None:
        self.name, self.url, self.client = name, url, http.Client(url, pause=pause)
        self.unanswered = self.failures_in_a_row = 0
        self.cause = ""

    def ask(self, path: str, *, absent: int = HTTPStatus.NOT_FOUND) -> bytes | None:
        """None if it answers with the status by which it says that it has no such thing."""
        if not self.url:
            raise self.failed("it is turned off on this site")
        if self.failures_in_a_row >= FAILURE_LIMIT:
            raise self.failed(self.cause)
        try:
            answer = self.client.get(self.url + path)
        except http.NoAnswerError as error:
            raise self.failed(str(error)) from None
        if answer.status not in (HTTPStatus.OK, absent):
            raise self.failed(f"it answered with the status {answer.status}")
        return answer.body if answer.ok else None

    def ask_json(self, path: str) -> Any:
        body = self.ask(path)
        try:
            found = None if body is None else parse_json(body.decode())
        except (ValidationError, ValueError):
            raise self.failed() from None
        if found is None and body is not None:
            raise self.failed()
        return found

    def understood(self) -> None:
        self.failures_in_a_row = 0

    def failed(self, cause: str = "its answer makes no sense") -> NotToldError:
        self.unanswered += 1
        self.failures_in_a_row += 1
        self.cause = cause
        return NotToldError(cause)


def as_day(text: str) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(text)
    return None


def is_storable_link(text: str) -> bool:
    with suppress(ValidationError):
        return bool(SourceAlert._meta.get_field("link").clean(text, None)) and text.isprintable()
    return False
