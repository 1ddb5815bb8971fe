"""How fast files are imported, today and at the released commit."""

import csv
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks import data
from benchmarks.processes import MANAGE, WORK, Command, Table, run
from benchmarks.wording import Writer

Row = dict[str, str]


def imports(rows: int) -> Table:
    """A command's start-up, which is what it takes to import one row, is left out on both sides."""
    yield ["Milliseconds a row", "Today", f"`{data.RELEASE}`", "× released"]
    for command, make in (("import_records", _record), ("import_sources", _source)):
        today = partial(_import, MANAGE, data.register(data.SMALLEST), command, make)
        released = partial(_import, data.released_manage(), data.released_register(data.SMALLEST), command, make)
        ours, theirs = (1000 * (side(rows + 1) - side(1)) / rows for side in (today, released))
        yield [f"`{command}`", f"{ours:.2f}", f"{theirs:.2f}", f"{theirs / ours:.2f}"]


def _import(manage: Command, home: Path, command: str, make: Callable[[Writer, int], Row], rows: int) -> float:
    with TemporaryDirectory(dir=WORK) as folder:
        database, file = data.copy_database(home, Path(folder)), write_rows(Path(folder), rows, make)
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
