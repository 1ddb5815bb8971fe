"""Slow work of each kind, and how long cached pages and the health check take meanwhile."""

import socket
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from threading import Event
from urllib.error import HTTPError
from urllib.parse import urlsplit

from benchmarks import data, imports, sites, workloads
from benchmarks.editor import CSRF_SECRET
from benchmarks.processes import MANAGE, WORK, Server, Settings, Table, environment
from benchmarks.verdicts import at_most

CLIENTS, IMPORT_ROWS, TARGET = 12, 3000, 100
# Imports, and keeps the lock until it is told to go on, so that the case does not depend on the importer's speed.
IMPORT = """
import sys
from django.core.management import call_command
from common.db.locking import register_lock
with register_lock():
    print("locked", flush=True)
    call_command("import_records", {file!r})
    sys.stdin.read()
"""


class Case:
    def __init__(self, server: Server, slug: str) -> None:
        self.server, self.slug = server, slug
        self.paths = [f"/records/{slug}/", "/healthz"]

    def warm(self) -> float:
        """Fills every worker's cache, and gives the idle latency."""
        return median([self.server.seconds(path) for path in self.paths * 100][100:])

    @contextmanager
    def watching(self) -> Iterator[list[float]]:
        seconds: list[float] = []
        stop = Event()

        def watch() -> None:
            while not stop.wait(0.01):
                seconds.extend(map(self.server.seconds, self.paths))

        with ThreadPoolExecutor(1) as pool:
            watcher = pool.submit(watch)
            try:
                yield seconds
                time.sleep(0.2)
            finally:
                stop.set()
        watcher.result()

    def crowd(self, path: str, form: dict[str, str] | None = None) -> str:
        def ask(_: int) -> int:
            try:
                self.server.get(path, f"csrftoken={CSRF_SECRET}", form)
            except HTTPError as error:
                if error.code not in (429, 503) or not error.headers["Retry-After"]:
                    raise
                return error.code
            return 200

        with ThreadPoolExecutor(CLIENTS) as pool:
            statuses = Counter(pool.map(ask, range(CLIENTS)))
        return ", ".join(f"{count} × {status}" for status, count in sorted(statuses.items()))

    def never_read(self, path: str) -> str:
        with ExitStack() as clients:
            for _ in range(CLIENTS):
                client = clients.enter_context(socket.socket())
                client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
                client.connect(("127.0.0.1", urlsplit(self.server.url).port))
                client.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            time.sleep(3)
        return "held for 3 s"

    def reports(self) -> str:
        return self.crowd(f"/records/{self.slug}/report/", {"text": "Wrong.", "csrfmiddlewaretoken": CSRF_SECRET})


def readers_never_wait(records: int) -> Table:
    yield ["Meanwhile", "It got", "Idle ms", "99th percentile ms", "Slowest ms", "Slowest ÷ idle"]
    with TemporaryDirectory(dir=WORK) as home:
        settings, slug = {"VOLO_HOME": home}, workloads.live_slugs(records)[0]
        data.copy_database(data.register(records), Path(home))
        with sites.volo(settings) as server:
            case = Case(server, slug)
            yield _row(case, f"{CLIENTS} ask for `/records.csv`", lambda: case.crowd("/records.csv"))
            yield _row(case, f"{CLIENTS} ask for a bundle not yet built", lambda: case.crowd("/data/register.zip"))
            yield _row(case, f"{CLIENTS} never read the bundle", lambda: case.never_read("/data/register.zip"))
        with _importing(settings), sites.volo(settings) as server:
            case = Case(server, slug)
            yield _row(case, f"The server starts, and {CLIENTS} report, during an import", case.reports)


def _row(case: Case, name: str, disturb: Callable[[], str]) -> list[str]:
    idle = case.warm()
    with case.watching() as seconds:
        outcome = disturb()
    figures = (idle, quantiles(seconds, n=100, method="inclusive")[-1], max(seconds))
    return [name, outcome, *(f"{1000 * figure:.1f}" for figure in figures), at_most(max(seconds) / idle, TARGET)]


@contextmanager
def _importing(settings: Settings) -> Iterator[None]:
    file = imports.write_rows(Path(str(settings["VOLO_HOME"])), IMPORT_ROWS)
    command = [*MANAGE, "shell", "--no-imports", "--command", IMPORT.format(file=str(file))]
    with subprocess.Popen(command, env=environment(settings), stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        if process.stdout:
            process.stdout.readline()
        yield
        process.communicate()
    if process.returncode:
        raise SystemExit("The import failed.")
