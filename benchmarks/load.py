"""Measuring a server: under load from wrk, or one request at a time."""

import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection
from itertools import cycle
from math import ceil
from pathlib import Path
from statistics import median
from tempfile import NamedTemporaryFile
from urllib.parse import urlsplit

from benchmarks.processes import PATIENCE_SECONDS, Server, run

CONNECTIONS = 16
# Requests still open when wrk stops are not counted, so a run with few answers would understate a slow server.
FEWEST_ANSWERS = 10 * CONNECTIONS
FEWEST_TURNS = 20
LONGEST_SECONDS = 30
LONGEST_FILLING_SECONDS = 120


@dataclass(frozen=True)
class Load:
    server: Server
    paths: list[str]
    cookie: str = ""

    def rate(self, seconds: int) -> float:
        """Answers a second. One failed request fails the benchmark."""
        with NamedTemporaryFile("w") as paths:
            paths.write("\n".join(self.paths))
            paths.flush()
            options = ["--threads=1", f"--connections={CONNECTIONS}", f"--duration={seconds}", "--timeout=120"]
            options += [f"--header=Cookie: {self.cookie}"] if self.cookie else []
            report = run(["wrk", *options, "--script", Path(__file__).with_suffix(".lua"), self.server.url, paths.name])
        answers, microseconds, failures = map(int, report.splitlines()[-1].split())
        if failures:
            raise SystemExit(f"{failures} requests such as {self.paths[0]} failed. See {self.server.log}.")
        _wait_until_idle(self.server)
        return answers / microseconds * 1e6

    def waits(self) -> Iterator[float]:
        """The seconds that each answer takes, for as long as more are wanted."""
        with closing(HTTPConnection(urlsplit(self.server.url).netloc, timeout=PATIENCE_SECONDS)) as connection:
            for path in cycle(self.paths):
                started = time.perf_counter()
                connection.request("GET", path, headers={"Cookie": self.cookie} if self.cookie else {})
                response = connection.getresponse()
                response.read()
                if response.status != 200:
                    raise SystemExit(f"{path} answered {response.status}. See {self.server.log}.")
                yield time.perf_counter() - started

    def fill_caches(self) -> None:
        """Each worker has a cache of its own. A thousand answers a second show that few pages are still being made."""
        for _ in range(LONGEST_FILLING_SECONDS // 4):
            if self.rate(4) > 1000:
                return


@dataclass(frozen=True)
class Pace:
    seconds: int
    runs: int

    def rounds(self, *loads: Load) -> list[list[float]]:
        """The rate of each in each run, after a warm-up. They take turns, so that a slow spell falls on all alike."""
        lengths = [self._length(load.rate(1)) for load in loads]
        return [[load.rate(length) for load, length in zip(loads, lengths, strict=True)] for _ in range(self.runs)]

    def side_by_side(self, *loads: Load) -> list[float]:
        return medians(self.rounds(*loads))

    def one_by_one(self, *loads: Load) -> list[float]:
        """The rate of each for one reader. They take turns at every address, so a short run gives a steady ratio."""
        turns = zip(*(load.waits() for load in loads), strict=True)
        _take(turns, seconds=1, fewest=2)  # To warm up.
        taken = _take(turns, seconds=self.seconds * len(loads), fewest=FEWEST_TURNS)
        return [len(waits) / sum(waits) for waits in zip(*taken, strict=True)]

    def _length(self, rate: float) -> int:
        return max(self.seconds, min(ceil(FEWEST_ANSWERS / max(rate, 1)), LONGEST_SECONDS))


def medians(rounds: list[list[float]]) -> list[float]:
    return [median(figures) for figures in zip(*rounds, strict=True)]


def _take(turns: Iterator[tuple[float, ...]], *, seconds: int, fewest: int) -> list[tuple[float, ...]]:
    taken: list[tuple[float, ...]] = []
    deadline = time.monotonic() + seconds
    while len(taken) < fewest or time.monotonic() < deadline:
        taken.append(next(turns))
    return taken


def _wait_until_idle(server: Server) -> None:
    """Work that wrk abandoned must not run on into the next server's turn."""
    before = -2
    while (used := sum(map(_processor_ticks, server.workers))) > before + 1:
        before = used
        time.sleep(0.1)


def _processor_ticks(pid: int) -> int:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return int(user) + int(system)
