"""Runs the benchmarks and prints their tables in Markdown. It needs Linux, wrk and nginx."""

import platform
import shutil
import signal
import sqlite3
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from os import cpu_count
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import data, faults, speed
from benchmarks.load import Pace
from benchmarks.postgres import postgres
from benchmarks.processes import MANAGE, WORK, Table, run

PARTS = ("peers", "warm", "growth", "memory", "backup", "faults")
USUAL_PARTS = PARTS[:4]


def main() -> None:
    options = _options()
    # So that the servers are stopped on the way out.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    WORK.mkdir(exist_ok=True)
    pace, parts = Pace(options.seconds, options.runs), options.parts or USUAL_PARTS
    print(f"{cpu_count()} cores, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}.")
    print(f"VOLO on {'PostgreSQL' if options.postgres else 'SQLite'}; medians of {pace.runs} runs of {pace.seconds} s.")

    if "faults" in parts:
        _show("Faults", faults.all_faults(kills=options.kills))
    if set(parts) == {"faults"}:
        return
    with ExitStack() as stack:
        small, large = (stack.enter_context(_register(size, options.postgres)) for size in options.records)
        tables = {
            "peers": (f"Cache off, {small.records:,} records", speed.beside_peers(small, pace)),
            "warm": (f"Warm, {small.records:,} records", speed.warm(small, pace)),
            "growth": ("As the register grows, cache off", speed.growth(small, large, pace)),
            "memory": (f"Memory, {large.records:,} records", speed.memory(large, pace)),
            "backup": ("Backup, and restore to SQLite", speed.backup(small, large)),
        }
        for part, (title, table) in tables.items():
            if part in parts:
                _show(title, table)


def _options() -> Namespace:
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)} (default: {' '.join(USUAL_PARTS)})")
    parser.add_argument("--records", type=int, nargs=2, default=[10_000, 100_000], metavar=("SMALL", "LARGE"))
    parser.add_argument("--seconds", type=int, default=4, help="length of a run (default: %(default)s)")
    parser.add_argument("--runs", type=int, default=3, help="runs behind each median (default: %(default)s)")
    parser.add_argument("--kills", type=int, default=50, help="of the server, in faults (default: %(default)s)")
    parser.add_argument("--postgres", action="store_true", help="serve VOLO from PostgreSQL")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part “{unknown.pop()}”: choose from {', '.join(PARTS)}")
    if min(options.seconds, options.runs, options.kills) < 1 or min(options.records) < 1000:
        parser.error("--records must be at least 1000, and the other numbers at least 1")
    if not shutil.which("wrk"):
        parser.error("wrk is not installed. On Debian: apt install wrk nginx-light postgresql")
    return options


@contextmanager
def _register(records: int, on_postgres: bool) -> Iterator[speed.Register]:
    settings = {"VOLO_HOME": data.register(records)}
    if not on_postgres:
        yield speed.Register(records, settings)
        return
    with postgres() as server, TemporaryDirectory(dir=WORK) as folder:
        file, moved = Path(folder) / "backup.zip", {**settings, "DATABASE_URL": server.url}
        run([*MANAGE, "backup", file], settings)
        run([*MANAGE, "restore", file], moved)
        # What autovacuum would do within minutes, and otherwise in the middle of a run.
        server.execute("VACUUM ANALYZE")
        yield speed.Register(records, moved)


def _show(title: str, table: Table) -> None:
    headings = next(table)
    print(f"\n### {title}\n\n| {' | '.join(headings)} |\n| --- |{' --: |' * (len(headings) - 1)}")
    for row in table:
        print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
