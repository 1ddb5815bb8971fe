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
from benchmarks.load import Load, Pace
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
        for work, targets in (
            (workloads.record_page(size), (2, 2)),
            (workloads.filtered_list(size), (2, 2)),
            (workloads.search(), (1, 20)),
        ):
            loads = Load(volo, work.volo), Load(datasette, work.datasette), Load(wagtail, work.wagtail)
            ours, *theirs = pace.side_by_side(*loads)
            ratios = [at_least(ours / peer, target) for peer, target in zip(theirs, targets, strict=True)]
            yield [work.name, *map(rate, (ours, *theirs)), *ratios]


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
        for pair in zip(_every_kind(small), _every_kind(large), strict=True):
            if only.lower() not in pair[0][0].name.lower():
                continue
            loads = [
                Load(server, work.volo, cookie if work.in_admin else "")
                for server, (work, _), cookie in zip((before, after), pair, cookies, strict=True)
            ]
            (work, target), (fast, slow) = pair[0], pace.side_by_side(*loads)
            yield [
                work.name,
                rate(fast),
                rate(slow),
                at_most(fast / slow, target) if target else f"{fast / slow:.2f}",
            ]


def _every_kind(register: Register) -> list[tuple[workloads.Work, float | None]]:
    """With the most that ten times the records may slow it."""
    filtered = workloads.filtered_list(register.records)
    in_admin = [path.replace("/records/", "/admin/evidence/record/") for path in filtered.volo]
    return [
        (workloads.record_page(register.records), 1.3),
        (workloads.occupation_page(), 1.3),
        (workloads.busiest_occupation(), 1.5),
        (filtered, 3),
        (workloads.paged("Unfiltered list, with counts", "/records/"), 3),
        (workloads.Work("Overview", ["/overview/"]), 3),
        (workloads.Work("Overview, filtered", ["/overview/?group=43&quarter=2024-Q3"]), 3),
        (workloads.paged("API list", "/api/v1/records/"), 3),
        (workloads.paged("Admin list", "/admin/evidence/record/", "p"), 3),
        (workloads.Work("Admin list by stage and date", in_admin), 3),
        (workloads.search(), None),
    ]


def memory(register: Register, pace: Pace) -> Table:
    yield ["Largest worker", "Peak resident MB"]
    [cookie] = session_cookies(1, register.settings)
    with sites.volo(register.settings) as volo:
        # Every kind of page, and then far more records than the cache has room for.
        for work, _ in _every_kind(register):
            Load(volo, work.volo, cookie if work.in_admin else "").rate(pace.seconds)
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
