"""Asking politely: who is asking, redirects and their cookies, robots.txt, Retry-After, and bounds on the answer."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from http import HTTPStatus
from threading import Lock

import httpcore2
import httpx2
from django.conf import settings
from django.utils.encoding import iri_to_uri
from protego import Protego

from common.http.errors import KeptOutError, NoAnswerError, OutOfBoundsError, SilenceError, SlowError, TooLongError
from common.http.pace import Pace, wait_asked_for
from common.http.transport import Transport

AGENT = "VOLO"
SIZE_LIMIT = 5_000_000
REDIRECT_LIMIT = 10
ROBOTS_LIMIT = 512_000
# A gateway's words for a whole site that it cannot reach.
SITE_DOWN = (521, 523, 525, 526, 530)
# Not 503, with which sites turn programs away, nor the gateways' words for a slow site: 504, 522 and 524.
FAULTS = (500, 502, 520, *SITE_DOWN)


@dataclass(frozen=True)
class Answer:
    status: int
    headers: Mapping[str, str]
    body: bytes
    # Every address that was asked for, from the first to the one that answered.
    trail: tuple[str, ...]

    @property
    def ok(self) -> bool:
        return HTTPStatus.OK <= self.status < HTTPStatus.MULTIPLE_CHOICES

    @property
    def is_fault(self) -> bool:
        return self.status in FAULTS

    @property
    def retry_after(self) -> float:
        """The seconds for which it asks to be left alone."""
        return wait_asked_for(self.status, self.headers) or 0


@dataclass(frozen=True)
class _Intake:
    limit: int
    cut: bool
    progress: Callable[[int, int], object]
    follow: bool = True


@dataclass
class Client:
    """Make one for a run and share it between threads: it remembers each host's pace and robots.txt.

    `service` is an address that the operator chose. Its host may be private, though no other that it redirects to may.
    With none, the links are somebody else's, and robots.txt is obeyed.
    """

    service: str = ""
    # Seconds: between two requests to a host; for a request with its redirects; and the longest wait for a turn.
    pause: float = 0.5
    time_limit: float = 30
    patience: float = 60
    was_answered: bool = field(default=False, init=False)
    # Asked once, and not in the threads, since it may take a query.
    _agent: str = field(default_factory=lambda: _user_agent(), init=False)
    _paces: dict[bytes, Pace] = field(default_factory=dict, init=False)
    _robots: dict[httpx2.URL, Protego | NoAnswerError] = field(default_factory=dict, init=False)
    _robots_locks: dict[httpx2.URL, Lock] = field(default_factory=dict, init=False)

    def get(
        self,
        url: str,
        headers: Mapping[str, str] | None = None,
        *,
        limit: int = SIZE_LIMIT,
        cut: bool = False,
        follow: bool = True,
        progress: Callable[[int, int], object] = lambda done, total: None,
    ) -> Answer:
        """A body of over `limit` bytes is an error, or with `cut` is given up to there. No status is an error.

        Without `follow`, a redirect is itself the answer.
        """
        return self._follow(url, headers or {}, _Intake(limit, cut, progress, follow), ask_leave=not self.service)

    def _follow(self, url: str, headers: Mapping[str, str], intake: _Intake, *, ask_leave: bool) -> Answer:
        with self._plain_errors(), self._session() as session:
            request = session.build_request("GET", url, headers=headers)
            trail: list[str] = []
            left, may_retry = self.time_limit, True
            while len(trail) <= REDIRECT_LIMIT:
                if request.url.scheme not in ("http", "https") or not request.url.host:
                    raise OutOfBoundsError("it leads to something other than an http or https address")
                if ask_leave:
                    self._ask_leave(request.url)
                pace = self._pace(request.url)
                with pace.turn(self.patience):
                    request.extensions["deadline"] = deadline = time.monotonic() + left
                    with closing(session.send(request, stream=True)) as response:
                        self.was_answered = True
                        wait = pace.heed(response.status_code, response.headers)
                        body = _read(response, intake) if response.is_success else b""
                left = deadline - time.monotonic()
                if may_retry and wait is not None and wait <= self.patience:
                    may_retry = False
                    continue
                trail.append(str(request.url))
                if not (response.has_redirect_location and intake.follow):
                    return Answer(response.status_code, response.headers, body, tuple(trail))
                if response.next_request is None:
                    raise NoAnswerError("its redirect makes no sense")
                request = response.next_request
        raise NoAnswerError("it redirects without end")

    def _session(self) -> httpx2.Client:
        """A new one for each link, so that cookies last only through its redirects."""
        transport = Transport(trusted=httpx2.URL(self.service).netloc)
        return httpx2.Client(transport=transport, headers={"User-Agent": self._agent}, trust_env=False)

    def _pace(self, url: httpx2.URL) -> Pace:
        return self._paces.setdefault(url.netloc, Pace(self.pause))

    def _ask_leave(self, url: httpx2.URL) -> None:
        address = url.copy_with(raw_path=b"/robots.txt", fragment=None)
        with self._robots_locks.setdefault(address, Lock()):
            if address not in self._robots:
                try:
                    self._robots[address] = self._read_robots(address)
                except NoAnswerError as error:
                    self._robots[address] = error
        if isinstance(rules := self._robots[address], NoAnswerError):
            raise rules
        if not rules.can_fetch(str(url), AGENT):
            raise KeptOutError("its site’s robots.txt asks programs to keep out")

    def _read_robots(self, address: httpx2.URL) -> Protego:
        """By RFC 9309, a 4xx allows everything, and a 5xx or no answer allows nothing."""
        answer = self._follow(str(address), {}, _Intake(ROBOTS_LIMIT, True, lambda *sizes: None), ask_leave=False)
        if answer.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            # A fault in this one file says nothing of the page, which is never asked for.
            error = SilenceError if answer.status in SITE_DOWN else NoAnswerError
            raise error(f"its site answered with the status {answer.status} when asked for robots.txt")
        rules, pace = Protego.parse(answer.body.decode("utf-8-sig", "replace")), self._pace(address)
        pace.pause = max(pace.pause, rules.crawl_delay(AGENT) or 0)
        return rules

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except httpcore2.TimeoutException:
            raise SlowError(f"it did not answer within {self.time_limit:g} seconds") from None
        except httpcore2.ProxyError as error:
            raise NoAnswerError(f"the proxy would not connect to it ({str(error)[:3]})") from None
        except (httpcore2.NetworkError, OSError):
            raise SilenceError("the connection was refused or broken") from None
        except (httpcore2.ProtocolError, httpx2.HTTPError, httpx2.InvalidURL, ValueError):
            raise NoAnswerError("its address or its answer makes no sense") from None


def _read(response: httpx2.Response, intake: _Intake) -> bytes:
    total, body = int(response.headers.get("content-length", 0)), bytearray()
    if total > intake.limit and not intake.cut:
        raise TooLongError("its answer is too long")
    try:
        for chunk in response.iter_bytes():
            body += chunk
            intake.progress(response.num_bytes_downloaded, total)
            if len(body) > intake.limit:
                if intake.cut:
                    return bytes(body[: intake.limit])
                raise TooLongError("its answer is too long")
    except (httpcore2.RemoteProtocolError, httpcore2.NetworkError):
        raise NoAnswerError("the connection closed before the end of its answer") from None
    return bytes(body)


def _user_agent() -> str:
    ways = [
        settings.SITE_URL and f"+{settings.SITE_URL}",
        settings.CONTACT_EMAIL and f"mailto:{settings.CONTACT_EMAIL}",
    ]
    return f"{AGENT} ({'; '.join(iri_to_uri(way) for way in ways if way)})" if any(ways) else AGENT
