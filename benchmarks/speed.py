"""The measurements. Each yields the rows of one table, headings first."""

import os
import re
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import sites, workloads
from benchmarks.editor import session_cookies
from benchmarks.load import Load, Pace, medians
from benchmarks.processes import MANAGE, WORK, Settings, Table, environment
from benchmarks.verdicts import at_least, at_most, rate


@dataclass(frozen=True)
class Register:
    records: int
    settings: Settings


def beside_peers(register: Register, pace: Pace) -> Table:
    yield ["Answers a second", "VOLO", "Datasette", "Wagtail", "× Datasette", "× Wagtail"]
    size = register.records
    with (
        sites.volo(register.settings, cache=False) as volo,
        sites.datasette(size) as datasette,
        sites.wagtail(size) as wagtail,
    ):

        def rounds(work: workloads.Work) -> list[list[float]]:
            return pace.rounds(Load(volo, work.volo), Load(datasette, work.datasette), Load(wagtail, work.wagtail))

        # The record page is to be ahead of Datasette in every run.
        for run, rates in enumerate(rounds(work := workloads.record_page(size)), 1):
            yield _beside(f"{work.name}, run {run}", rates, targets=(1, 2))
        for work, targets in ((workloads.filtered_list(size), (2, 2)), (workloads.search(), (1, 20))):
            yield _beside(work.name, medians(rounds(work)), targets)


def _beside(name: str, rates: list[float], targets: tuple[int, int]) -> list[str]:
    ours, *theirs = rates
    ratios = [at_least(ours / peer, target) for peer, target in zip(theirs, targets, strict=True)]
    return [name, *map(rate, rates), *ratios]


def warm(register: Register, pace: Pace) -> Table:
    yield ["Answers a second", "VOLO", "nginx", "Datasette", "% of nginx", "× Datasette"]
    size = register.records
    pages = workloads.record_page(size), workloads.filtered_list(size), workloads.search(), workloads.occupation_page()
    with sites.volo(register.settings) as volo, sites.datasette(size) as datasette:
        for work in pages:
            with sites.nginx([volo.get(path) for path in work.volo]) as nginx:
                loads = [Load(volo, work.volo), Load(nginx, [f"/{number}" for number in range(len(work.volo))])]
                loads[0].fill_caches()
                loads += [Load(datasette, work.datasette)] if work.datasette else []
                ours, limit, *peer = pace.side_by_side(*loads)
            peer_rate, ratio = (rate(peer[0]), at_least(ours / peer[0], 20)) if peer else ("", "")
            yield [work.name, rate(ours), rate(limit), peer_rate, at_least(100 * ours / limit, 20), ratio]


def growth(small: Register, large: Register, pace: Pace, only: str = "") -> Table:
    yield ["Answers a second", f"{small.records:,} records", f"{large.records:,} records", "× slower"]
    with sites.volo(small.settings, cache=False) as before, sites.volo(large.settings, cache=False) as after:
        cookies = [session_cookies(1, register.settings)[0] for register in (small, large)]
        for pair in zip(workloads.growing(small.records), workloads.growing(large.records), strict=True):
            if only.lower() not in pair[0][0].name.lower():
                continue
            loads = [
                Load(server, work.volo, work.sent(cookie))
                for server, (work, _), cookie in zip((before, after), pair, cookies, strict=True)
            ]
            (work, target), (fast, slow) = pair[0], pace.side_by_side(*loads)
            yield [
                work.name,
                rate(fast),
                rate(slow),
                at_most(fast / slow, target) if target else f"{fast / slow:.2f}",
            ]


def memory(register: Register, pace: Pace) -> Table:
    yield ["Largest worker", "Peak resident MB"]
    [cookie] = session_cookies(1, register.settings)
    with sites.volo(register.settings) as volo:
        # Every kind of page, and then far more records than the cache has room for.
        for work, _ in workloads.growing(register.records):
            Load(volo, work.volo, work.sent(cookie)).rate(pace.seconds)
        records = [f"/records/{slug}/" for slug in workloads.live_slugs(register.records)]
        Load(volo, records).rate(8 * pace.seconds)
        volo.get("/records.csv")
        yield ["Under load, with the page cache on", at_most(max(map(_peak_megabytes, volo.workers)), 200)]


def backup(*registers: Register) -> Table:
    yield ["Command", "Records", "Seconds", "Peak resident MB", "File MB"]
    for register in registers:
        with TemporaryDirectory(dir=WORK) as folder:
            file = Path(folder) / "backup.zip"
            for command, settings in (("backup", register.settings), ("restore", {"VOLO_HOME": folder})):
                started = time.perf_counter()
                peak = _peak_megabytes_of([*MANAGE, command, str(file)], settings)
                figures = (register.records, time.perf_counter() - started, peak, file.stat().st_size / 1e6)
                yield [f"`{command}`", *(f"{figure:,.0f}" for figure in figures)]


def _peak_megabytes(pid: int) -> float:
    [kilobytes] = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(kilobytes) * 1024 / 1e6


def _peak_megabytes_of(command: list[str], settings: Settings) -> float:
    with subprocess.Popen(command, env=environment(settings), stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(command)} failed.")
    return usage.ru_maxrss * 1024 / 1e6
