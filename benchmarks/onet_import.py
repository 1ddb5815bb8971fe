"""Times `import_onet` against loading the same files into plain SQLite tables.

    python benchmarks/onet_import.py FOLDER_OF_A_TEXT_RELEASE [--rounds N]

The two take turns, each into a new database. The import is timed as the whole command, Python and Django's start-up
included; the plain load is timed inside this process, without any. Exits with 1 if a target is missed.
"""

import argparse
import csv
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from typing import NamedTuple

MANAGE = [sys.executable, str(Path(__file__).resolve().parent.parent / "manage.py")]
TABLES = (
    "Occupation Data",
    "Task Statements",
    "Job Titles",
    "Alternate Titles",
    "Sample of Reported Titles",
    "Related Occupations",
    "Tasks to DWAs",
    "GWAs to IWAs to DWAs",
    "Job Zones",
    "Job Zone Reference",
)
TARGET_RATIO = 20
TARGET_MEGABYTES = 300


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float = 0


def load_plainly(files: list[Path], database: Path) -> Cost:
    wall, cpu = time.perf_counter(), time.process_time()
    with closing(sqlite3.connect(database)) as connection, connection:
        for file in files:
            with file.open(encoding="utf-8", newline="") as stream:
                rows = csv.reader(stream, delimiter="\t", quoting=csv.QUOTE_NONE)
                header = next(rows)
                columns = ", ".join(f'"{name}"' for name in header)
                connection.execute(f'CREATE TABLE "{file.stem}" ({columns})')
                connection.executemany(f'INSERT INTO "{file.stem}" VALUES ({", ".join("?" * len(header))})', rows)
    return Cost(time.perf_counter() - wall, time.process_time() - cpu)


def manage(home: Path, *arguments: str) -> Cost:
    environment = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    start = time.perf_counter()
    process = subprocess.Popen(
        [*MANAGE, *arguments], env={**environment, "VOLO_HOME": str(home)}, stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments[0]} failed.")
    # macOS counts bytes, and Linux kilobytes.
    megabytes = usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    files = [file for table in TABLES if (file := options.folder / f"{table}.txt").exists()]
    if not files:
        parser.error(f"{options.folder} holds no O*NET text files")

    plain, imported = [], []
    with tempfile.TemporaryDirectory() as scratch:
        empty = Path(scratch, "empty")
        manage(empty, "migrate")
        for number in range(options.rounds):
            home = shutil.copytree(empty, Path(scratch, str(number)))
            plain.append(load_plainly(files, home / "plain.sqlite3"))
            imported.append(manage(home, "import_onet", str(options.folder)))

    ratios = []
    print(f"Medians of {options.rounds} rounds, {len(files)} files")
    for clock in ("wall", "cpu"):
        base, ours = (median(getattr(cost, clock) for cost in costs) for costs in (plain, imported))
        ratios.append(ours / base)
        print(f"{clock:>4}: plain {base:.2f} s, import {ours:.2f} s, {ours / base:.1f} times (target {TARGET_RATIO})")
    peak = max(cost.megabytes for cost in imported)
    print(f"peak memory: {peak:.0f} MB (target {TARGET_MEGABYTES})")
    return int(max(ratios) > TARGET_RATIO or peak >= TARGET_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
