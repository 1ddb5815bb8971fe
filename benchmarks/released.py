"""Today's code beside the released commit, in one run and on the same data."""

import csv
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import data, sites, workloads
from benchmarks.editor import session_cookies
from benchmarks.load import Load, Pace, medians
from benchmarks.processes import MANAGE, ROOT, WORK, Command, Server, Table, environment
from benchmarks.verdicts import at_least, rate

NO_SLOWER = 0.9
COLUMNS = ["Today", f"`{data.RELEASE}`", "× released"]


def pages(small: int, large: int, pace: Pace, only: str = "") -> Table:
    yield ["Answers a second", *COLUMNS]
    staff, occupation = workloads.staff_list(small), workloads.occupation_page()
    targets = {staff.name: 3, occupation.name: 2}
    for records, works in ((small, workloads.every_kind(small)), (large, [workloads.staff_list(large)])):
        if not (works := [work for work in works if only.lower() in work.name.lower()]):
            continue
        with _both(records) as sides:
            for work in works:
                ours, theirs = pace.one_by_one(
                    *(Load(server, work.volo, work.sent(cookie)) for server, cookie in sides)
                )
                name = work.name if records == small else f"{work.name}, {records:,} records"
                yield [name, rate(ours), rate(theirs), at_least(ours / theirs, targets.get(work.name, NO_SLOWER))]
    if only.lower() in (name := "`/records.csv`, in records a second"):
        with _both(small) as sides:
            downloads = [[_download(server) for server, _ in sides] for _ in range(pace.runs)]
        ours, theirs = medians(downloads)
        yield [name, rate(ours), rate(theirs), at_least(ours / theirs, NO_SLOWER)]


@contextmanager
def _both(records: int) -> Iterator[list[tuple[Server, str]]]:
    """Today's server and the released one, each with an editor's cookie."""
    new, old = {"VOLO_HOME": data.register(records)}, {"VOLO_HOME": data.released_register(records)}
    cookies = session_cookies(1, new) + session_cookies(1, old, data.released_manage())
    with (
        sites.volo(new, cache=False, workers=1) as today,
        sites.volo(old, cache=False, workers=1, manage=data.released_manage()) as released,
    ):
        yield list(zip((today, released), cookies, strict=True))


def _download(server: Server) -> float:
    started = time.perf_counter()
    text = server.get("/records.csv").decode()
    seconds = time.perf_counter() - started
    return sum(1 for _ in csv.DictReader(text.splitlines(keepends=True))) / seconds


def first_start(pace: Pace) -> Table:
    yield ["Seconds", *COLUMNS]
    starts = [[_start(manage) for manage in (MANAGE, data.released_manage())] for _ in range(pace.runs)]
    ours, theirs = medians(starts)
    yield ["From `volo serve` to the first page", f"{ours:.1f}", f"{theirs:.1f}", at_least(theirs / ours, 3)]


def _start(manage: Command) -> float:
    with TemporaryDirectory(dir=WORK) as home:
        started = time.perf_counter()
        with sites.volo({"VOLO_HOME": home}, manage=manage, starter=True) as server:
            server.get("/")
            seconds = time.perf_counter() - started
            if not server.json("/api/v1/records/")["results"]:
                raise SystemExit(f"The starter was not loaded. See {server.log}.")
    return seconds


def tests() -> Table:
    yield ["`make test`", "Seconds", "Outcome", "× released"]
    # Both suites look beside their checkout for the real input files, and skip tests without them.
    if not (link := WORK / "shared").is_symlink():
        link.symlink_to(ROOT.parent / "shared")
    theirs, outcome = _test(data.released_code())
    yield [f"`{data.RELEASE}`", f"{theirs:.0f}", outcome, ""]
    ours, outcome = _test(ROOT)
    yield ["Today", f"{ours:.0f}", outcome, at_least(theirs / ours, 2)]


def _test(code: Path) -> tuple[float, str]:
    """With the tools that are installed here, so that no installing is timed."""
    command = ["make", "--silent", "--old-file=.venv/has-tools", "test", f"BIN={Path(sys.executable).parent}"]
    # An outer `make bench ARGS=…` would pass its ARGS on.
    settings = environment({"PYTHONPATH": code, "MAKEFLAGS": "", "ARGS": ""})
    started = time.perf_counter()
    done = subprocess.run(command, cwd=code, env=settings, stdout=subprocess.PIPE, text=True, check=False)
    seconds = time.perf_counter() - started
    (WORK / f"tests-{code.name}.log").write_text(done.stdout)
    outcome = done.stdout.strip("= \n").rpartition("= ")[2].partition(" in ")[0]
    return seconds, f"**{outcome}**" if done.returncode else outcome
