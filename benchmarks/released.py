"""Today's code beside the released commit, on the same data."""

import csv
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from shutil import copy
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import data, sites, workloads
from benchmarks.load import Load, Pace
from benchmarks.processes import MANAGE, WORK, Command, Server, Table, run
from benchmarks.verdicts import at_least, rate
from benchmarks.wording import Writer

Row = dict[str, str]
# The register that is imported into, and the most rows that the released side is given, since it is slow.
IMPORTED_INTO = RELEASED_ROWS = 1000


def outlets(records: int, pace: Pace) -> Table:
    yield ["Records a second", "Today", "Released", "× released"]
    with (
        sites.volo({"VOLO_HOME": data.register(records)}, cache=False) as today,
        sites.volo({"VOLO_HOME": data.released_register(records)}, cache=False, manage=data.released_manage()) as old,
    ):
        paths = workloads.paged("API list", "/api/v1/records/", pages=min(50, records // 100)).volo
        pages = pace.side_by_side(Load(today, paths), Load(old, paths))
        sizes = [len(server.json(paths[0])["results"]) for server in (today, old)]
        downloads = [[_download(server) for server in (today, old)] for _ in range(pace.runs)]
    for name, (ours, theirs) in {
        "API list": [each * size for each, size in zip(pages, sizes, strict=True)],
        "`/records.csv`": [median(rates) for rates in zip(*downloads, strict=True)],
    }.items():
        yield [name, rate(ours), rate(theirs), at_least(ours / theirs, 4)]


def _download(server: Server) -> float:
    started = time.perf_counter()
    text = server.get("/records.csv").decode()
    seconds = time.perf_counter() - started
    return sum(1 for _ in csv.DictReader(text.splitlines(keepends=True))) / seconds


def imports(rows: int) -> Table:
    """A command's start-up, which is what it takes to import one row, is left out on both sides."""
    fewer = min(rows, RELEASED_ROWS)
    yield ["Milliseconds a row", f"Today, {rows:,} rows", f"Released, {fewer:,} rows", "× released"]
    for command, make in (("import_records", _record), ("import_sources", _source)):
        today = partial(_import, MANAGE, data.register(IMPORTED_INTO), command, make)
        released = partial(_import, data.released_manage(), data.released_register(IMPORTED_INTO), command, make)
        ours, theirs = (1000 * (side(size + 1) - side(1)) / size for side, size in ((today, rows), (released, fewer)))
        yield [f"`{command}`", f"{ours:.2f}", f"{theirs:.1f}", at_least(theirs / ours, 10)]


def _import(manage: Command, home: Path, command: str, make: Callable[[Writer, int], Row], rows: int) -> float:
    with TemporaryDirectory(dir=WORK) as folder:
        database, file = copy(home / "volo.sqlite3", folder), write_rows(Path(folder), rows, make)
        before, started = data.count_sources(database), time.perf_counter()
        run([*manage, command, file], {"VOLO_HOME": folder})
        seconds = time.perf_counter() - started
        if (added := data.count_sources(database) - before) != rows:
            raise SystemExit(f"{command} added {added} sources from {rows} rows.")
        return seconds


def _record(write: Writer, number: int) -> Row:
    occupation = f"occupation-{number % 1000 + 1}"
    return {
        "headline": write.line(14),
        "stage": "deployment",
        "technology": "cognitive-automation",
        "event_date": f"2024-{number % 12 + 1:02}",
        "occupations": occupation,
        "tasks": f"{occupation}/task-{number % 19}",
        "bearings": "automation",
        **{section: write.prose(5) for section in ("applies", "means", "not_shown", "check")},
        "source_title": write.line(9),
        "source_publisher": write.name(),
        "source_url": f"https://example.org/imported/{number}",
        "source_tier": "primary",
    }


def _source(write: Writer, number: int) -> Row:
    address = {"URL": f"https://example.org/imported/{number}", "DOI": f"10.5555/imported.{number}"}
    return {"Title": write.line(9), "Publisher": write.name(), "Date": "2024-03", **address}


def write_rows(folder: Path, rows: int, make: Callable[[Writer, int], Row] = _record) -> Path:
    write = Writer(Random(5))
    made = [make(write, number) for number in range(rows)]
    with (folder / "rows.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(made[0]))
        writer.writeheader()
        writer.writerows(made)
    return folder / "rows.csv"
