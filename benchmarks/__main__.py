"""Runs the benchmarks and prints their tables in Markdown. It needs Linux, wrk and nginx."""

import platform
import shutil
import signal
import sqlite3
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from os import cpu_count
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import copies, data, downloads, faults, released, speed
from benchmarks.faults.waiting import readers_never_wait
from benchmarks.first_search import first_search
from benchmarks.imports import imports
from benchmarks.inbox import inbox
from benchmarks.load import Pace
from benchmarks.postgres import postgres
from benchmarks.processes import MANAGE, WORK, Table, run

USUAL_PARTS = ("pages", "peers", "first-start", "first-byte")
PARTS = (
    *USUAL_PARTS,
    "tests",
    "warm",
    "growth",
    "memory",
    "imports",
    "first-search",
    "backup",
    "waiting",
    "faults",
    "copies",
    "inbox",
    "data",
)


def main() -> None:
    options = _options()
    # So that the servers are stopped on the way out.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    WORK.mkdir(exist_ok=True)
    pace, parts = Pace(options.seconds, options.runs), options.parts or USUAL_PARTS
    print(f"{cpu_count()} cores, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}.")
    print(f"VOLO on {'PostgreSQL' if options.postgres else 'SQLite'}; {pace.runs} runs of {pace.seconds} s.")

    for part in parts:
        started = time.monotonic()
        with ExitStack() as stack:
            for title, table in _tables(part, options, pace, stack):
                _show(title, table)
        print(f"\n{part} took {time.monotonic() - started:.0f} s.", file=sys.stderr)


def _tables(part: str, options: Namespace, pace: Pace, stack: ExitStack) -> Iterator[tuple[str, Table]]:
    """Each part makes only the data that it needs."""
    small, large = options.records

    def register(records: int) -> speed.Register:
        return stack.enter_context(_register(records, options.postgres))

    match part:
        case "data":
            others = large, options.crowded, data.SMALLEST
            data.make_everything(small, *others, catalogue_files=options.catalogue)
        case "peers":
            yield f"Cache off, {small:,} records", speed.beside_peers(register(small), pace)
        case "warm":
            yield f"Warm, {small:,} records", speed.warm(register(small), pace)
        case "growth":
            yield "As the register grows, cache off", speed.growth(register(small), register(large), pace, options.only)
        case "memory":
            yield f"Memory, {large:,} records", speed.memory(register(large), pace)
        case "pages":
            title = f"Beside the released commit, {small:,} records, on SQLite"
            yield title, released.pages(small, large, pace, options.only)
        case "first-start":
            yield "First start, on SQLite", released.first_start(pace)
        case "first-byte":
            yield "The start of a download, on SQLite", downloads.first_byte(large, pace)
        case "tests":
            yield "The test suite", released.tests()
        case "imports":
            yield "Importing, on SQLite", imports(options.rows)
        case "first-search":
            yield "A worker’s first job search, on SQLite", first_search(options.catalogue, pace)
        case "backup":
            yield "Backup, and restore to SQLite", speed.backup(register(small), register(large))
        case "waiting":
            yield f"Readers never wait, {options.crowded:,} records, on SQLite", readers_never_wait(options.crowded)
        case "faults":
            yield "Faults", faults.all_faults(kills=options.kills)
        case "inbox":
            yield "The inbox as it fills, on SQLite", inbox()
        case "copies":
            yield from copies.tables(options.documents)


def _options() -> Namespace:
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)} (default: {' '.join(USUAL_PARTS)})")
    parser.add_argument("--records", type=int, nargs=2, default=[10_000, 100_000], metavar=("SMALL", "LARGE"))
    parser.add_argument("--crowded", type=int, default=5000, metavar="N", help="records, in waiting (default: 5000)")
    parser.add_argument("--rows", type=int, default=10_000, help="of a file, in imports (default: %(default)s)")
    parser.add_argument("--catalogue", type=Path, metavar="FOLDER", help="for import_catalogue, in first-search")
    parser.add_argument("--documents", type=Path, metavar="FOLDER", help="with articles/ and pdfs/, in copies")
    parser.add_argument("--only", default="", metavar="WORD", help="in pages and growth, the rows named with it")
    parser.add_argument("--seconds", type=int, default=4, help="length of a run (default: %(default)s)")
    parser.add_argument("--runs", type=int, default=3, help="runs behind each median (default: %(default)s)")
    parser.add_argument("--kills", type=int, default=50, help="of the server, in faults (default: %(default)s)")
    parser.add_argument("--postgres", action="store_true", help="serve VOLO from PostgreSQL")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part “{unknown.pop()}”: choose from {', '.join(PARTS)}")
    if (
        min(options.seconds, options.runs, options.kills, options.rows) < 1
        or min(*options.records, options.crowded) < 1000
    ):
        parser.error("--records and --crowded must be at least 1000, and the other numbers at least 1")
    if "first-search" in options.parts and not options.catalogue:
        parser.error("first-search needs --catalogue")
    if "copies" in options.parts and not options.documents:
        parser.error("copies needs --documents")
    if set(options.parts or USUAL_PARTS) - {"copies", "inbox"} and not shutil.which("wrk"):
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
