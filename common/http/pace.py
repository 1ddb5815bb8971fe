"""Taking turns at a host, no faster than it allows."""

import re
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from http import HTTPStatus
from threading import Lock
from time import sleep

from django.utils.http import parse_http_date_safe

from common.http.errors import NoAnswerError

# For a host that says “too many” and names no time. The Wayback Machine blocks those who go on for as long.
COOL_OFF = 3600.0


@dataclass
class Pace:
    pause: float
    next_at: float = 0.0
    cause: str = "it asks for long pauses between requests"
    lock: Lock = field(default_factory=Lock)

    @contextmanager
    def turn(self, patience: float) -> Iterator[None]:
        """One request at a time, and a pause after each."""
        with self.lock:
            if (wait := self.next_at - time.monotonic()) > patience:
                raise NoAnswerError(self.cause)
            if wait > 0:
                sleep(wait)
            self.next_at = 0
            try:
                yield
            finally:
                self.next_at = max(self.next_at, time.monotonic() + self.pause)

    def heed(self, status: int, headers: Mapping[str, str]) -> float | None:
        """Takes in what an answer says of the pace. Gives the seconds after which it may be asked for again."""
        allowance = f"{headers.get('x-rate-limit-limit')}/{headers.get('x-rate-limit-interval')}"
        if rate := re.fullmatch(r"([1-9][0-9]{0,8})/([0-9]{1,9})s", allowance):
            self.pause = max(self.pause, int(rate[2]) / int(rate[1]))
        if (wait := wait_asked_for(status, headers)) is not None:
            self.next_at, self.cause = time.monotonic() + wait, f"it answered with the status {status}"
        return wait


def wait_asked_for(status: int, headers: Mapping[str, str]) -> float | None:
    if status not in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        return None
    wait = _seconds(headers.get("retry-after", ""))
    return COOL_OFF if wait is None and status == HTTPStatus.TOO_MANY_REQUESTS else wait


def _seconds(retry_after: str) -> float | None:
    if retry_after.isdecimal():
        return float(retry_after)
    moment = parse_http_date_safe(retry_after)
    return None if moment is None else max(moment - time.time(), 0)
