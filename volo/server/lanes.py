"""Each kind of slow request has a lane of its own, so that none can take the threads that cached pages need.

A lane also owns its database connections, and lends one to each request. The server's threads come and go, so they
must own none.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from queue import LifoQueue
from threading import Condition, Semaphore, Thread
from time import monotonic
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.handlers.wsgi import WSGIHandler
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse

from common.db.locking import wait_for_locks
from volo.server import Handler
from volo.server.health import HEALTH_PATHS
from volo.server.refusals import busy

THREADS_PER_WORKER = 32
DOWNLOAD_ENDINGS = (".csv", ".zip", "/export/")
# Nearly every page is made in less.
HEAD_START_SECONDS = 0.05
ADMIN_PAGES_FOR_ANYONE = ("/admin/login/", "/admin/password-reset/")


def spare_connection() -> Database:
    """One that belongs to no thread. It connects when first used."""
    database = connections.create_connection(DEFAULT_DB_ALIAS)
    database.inc_thread_sharing()
    return database


class Lane:
    def __init__(self, *, at_once: int, places: int = THREADS_PER_WORKER, lock_seconds: int = 0) -> None:
        """`places` counts those at work, those waiting their turn and those still being sent their answer."""
        self.places = Semaphore(places)
        self.lock_seconds = lock_seconds
        # The last one used goes out first, so that a quiet site opens few.
        self.spare: LifoQueue[Database] = LifoQueue()
        for _ in range(at_once):
            self.spare.put(spare_connection())

    @contextmanager
    def turn(self, environ: WSGIEnvironment) -> Iterator[None]:
        """If a request leaves work in `volo.afterwards`, its turn goes on in another thread while it is answered."""
        database = connections[DEFAULT_DB_ALIAS] = self.spare.get()
        environ["volo.afterwards"] = None
        try:
            yield
        finally:
            del connections[DEFAULT_DB_ALIAS]
            if work := environ.pop("volo.afterwards"):
                Thread(target=self._go_on, args=[work, database], daemon=True).start()
            else:
                self.spare.put(database)

    @contextmanager
    def step_aside(self) -> Iterator[None]:
        """One more may be at work while a request waits for another server or process."""
        self.spare.put(spare_connection())
        try:
            yield
        finally:
            self.spare.get().close()

    def _go_on(self, work: Callable[[], None], database: Database) -> None:
        connections[DEFAULT_DB_ALIAS] = database
        try:
            work()
        finally:
            self.spare.put(database)


class SingleFile:
    """Threads that swap at every row from SQLite only slow each other. So each has a head start on the next."""

    def __init__(self) -> None:
        self.changed = Condition()
        self.clear_at = 0.0

    @contextmanager
    def head_start(self) -> Iterator[None]:
        with self.changed:
            while (seconds := self.clear_at - monotonic()) > 0:
                self.changed.wait(seconds)
            until = self.clear_at = monotonic() + HEAD_START_SECONDS
        try:
            yield
        finally:
            with self.changed:
                if self.clear_at == until:
                    self.clear_at = 0
                    self.changed.notify()


class Lanes:
    def __init__(self, site: WSGIHandler) -> None:
        self.site = site
        self.pages = Lane(at_once=4)
        self.single_file = SingleFile()
        self.health = Lane(at_once=1)
        self.cards = Lane(at_once=1, places=4)
        # These three can be held up for minutes. With the cards, they leave 10 threads free.
        self.downloads = Lane(at_once=1, places=4)
        self.editors = Lane(at_once=2, places=8, lock_seconds=30)
        self.visitors = Lane(at_once=2, places=6, lock_seconds=2)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        lane = self._lane(environ["REQUEST_METHOD"], environ["PATH_INFO"])
        if not lane.places.acquire(blocking=False):
            return self.site({**environ, "volo.turned_away": True}, start_response)
        with ExitStack() as place:
            place.callback(lane.places.release)
            environ["volo.lock_seconds"] = lane.lock_seconds
            environ["volo.step_aside"] = lane.step_aside
            with lane.turn(environ), self._head_start(lane):
                response = self.site(environ, start_response)
            if isinstance(response, StreamingHttpResponse):
                return Sending(response, place.pop_all())
            return response

    def _head_start(self, lane: Lane) -> AbstractContextManager[None]:
        """Not on PostgreSQL, where one page can work while another waits for its rows."""
        return self.single_file.head_start() if lane is self.pages and connection.vendor == "sqlite" else nullcontext()

    def _lane(self, method: str, path: str) -> Lane:
        if method not in ("GET", "HEAD", "OPTIONS"):
            by_editor = path.startswith("/admin/") and not path.startswith(ADMIN_PAGES_FOR_ANYONE)
            return self.editors if by_editor else self.visitors
        if path.endswith(DOWNLOAD_ENDINGS):
            return self.downloads
        if path.startswith("/cards/"):
            return self.cards
        return self.health if path in HEALTH_PATHS else self.pages


class Sending:
    """A file on its way holds a thread for as long as its reader takes, so it keeps its place until it is closed."""

    def __init__(self, response: StreamingHttpResponse, place: ExitStack) -> None:
        self.response, self.place = response, place

    def __iter__(self) -> Iterator[bytes]:
        return iter(self.response)

    def close(self) -> None:
        with self.place:
            self.response.close()


def keep_to_lane(get_response: Handler) -> Handler:
    """Django's side of `Lanes`, so that a refusal has the site's look and headers."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.META.get("volo.turned_away"):
            return busy(request)
        if seconds := request.META.get("volo.lock_seconds"):
            wait_for_locks(seconds)
        return get_response(request)

    return middleware
