"""What the benchmarks run on. Each piece is made once and kept in .bench/; delete that folder to start afresh."""

import shutil
import sqlite3
import sys
from collections.abc import Callable
from contextlib import closing
from functools import cache
from pathlib import Path

from benchmarks.multiplying import multiply
from benchmarks.processes import MANAGE, ROOT, WORK, Command, Settings, run

RELEASE = "8b9d690"
PEERS = ROOT / "benchmarks" / "peers"
PAGE_SIZE = 20  # As in VOLO's lists.
SMALLEST = 1000
COPIED = 10_000  # A multiple of this many records is made by copying them.


def _kept(name: str, make: Callable[[Path], object]) -> Path:
    folder = WORK / name
    if not (folder / "finished").exists():
        print(f"Making {folder}, once.", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        make(folder)
        (folder / "finished").touch()
    return folder


def in_volo(code: str, settings: Settings, manage: Command = MANAGE) -> str:
    return run([*manage, "shell", "--no-imports", "--command", code], settings)


def _migrated(home: Path) -> Path:
    in_volo("from volo.server.setup import migrate; migrate()", {"VOLO_HOME": home})
    return home


def released_code() -> Path:
    def make(folder: Path) -> None:
        run(["git", "archive", "--output", folder / "code.tar", RELEASE])
        run(["tar", "-xf", folder / "code.tar", "-C", folder])

    return _kept(f"released-{RELEASE}", make)


def released_manage() -> Command:
    return [sys.executable, released_code() / "manage.py"]


def released_register(records: int) -> Path:
    """A VOLO_HOME that holds the synthetic register, as the released code makes it."""

    def write(home: Path) -> None:
        settings, manage = {"VOLO_HOME": home}, released_manage()
        run([*manage, "migrate", "--verbosity=0"], settings)
        # This imports the released commit's own `benchmarks`, which knows its models.
        in_volo(f"from benchmarks.register import fill; fill(records={records})", settings, manage)

    def copy(home: Path) -> None:
        with closing(sqlite3.connect(copy_database(released_register(COPIED), home))) as database:
            database.executescript("PRAGMA journal_mode = OFF; PRAGMA cache_size = -500000")
            multiply(database, records // COPIED)
            database.commit()

    return _kept(f"released-{RELEASE}-{records}", copy if records > COPIED and not records % COPIED else write)


@cache
def register(records: int) -> Path:
    """The same register, migrated to today's code. So it outlasts changes to the code, and both sides share it."""
    home = _kept(f"volo-{records}", lambda home: copy_database(released_register(records), home))
    return _migrated(home)


def catalogue(folder: Path) -> Path:
    """A VOLO_HOME that holds the publishers' files in that folder."""
    home = _kept("catalogue", lambda home: run([*MANAGE, "import_catalogue", folder], {"VOLO_HOME": home}))
    return _migrated(home)


def copy_database(home: Path, to: Path) -> Path:
    """With its log, which may hold the last writes of a server that was killed."""
    for file in (home / "volo.sqlite3", *home.glob("volo.sqlite3-wal")):
        shutil.copy(file, to)
    return to / "volo.sqlite3"


def count_sources(database: str | Path) -> int:
    with closing(sqlite3.connect(database)) as connection:
        return int(connection.execute("SELECT count(*) FROM evidence_source").fetchone()[0])


def content(records: int) -> Path:
    """The same live records, as a SQLite file for the peers."""

    def make(folder: Path) -> None:
        with closing(sqlite3.connect(folder / "content.db")) as database:
            database.execute("ATTACH ? AS volo", [str(released_register(records) / "volo.sqlite3")])
            database.executescript((PEERS / "content.sql").read_text())

    return _kept(f"content-{records}", make) / "content.db"


def peer_programs() -> Path:
    def make(folder: Path) -> None:
        run([sys.executable, "-m", "venv", folder])
        run([folder / "bin" / "pip", "install", "--quiet", "--requirement", PEERS.parent / "requirements.txt"])

    return _kept("peers", make) / "bin"


def asreview_python() -> Path:
    def make(folder: Path) -> None:
        run([sys.executable, "-m", "venv", folder])
        run([folder / "bin" / "pip", "install", "--quiet", "asreview==3.0.8"])

    return _kept("asreview", make) / "bin" / "python"


def peer_settings(records: int) -> Settings:
    return {"PYTHONPATH": PEERS, "CONTENT": content(records), "PAGE_SIZE": PAGE_SIZE}


def wagtail_settings(records: int) -> Settings:
    def settings(folder: Path) -> Settings:
        site = {"DJANGO_SETTINGS_MODULE": "wagtail_site.settings", "WAGTAIL_DATABASE": folder / "wagtail.sqlite3"}
        return {**peer_settings(records), **site}

    def make(folder: Path) -> None:
        run([peer_programs() / "python", "-m", "wagtail_site.fill"], settings(folder))

    return settings(_kept(f"wagtail-{records}", make))


def make_everything(small: int, *others: int, catalogue_files: Path | None) -> None:
    """Ahead of time, so that a quiet machine can be spent on measuring."""
    for records in (small, *others):
        register(records)
    wagtail_settings(small)
    if catalogue_files:
        catalogue(catalogue_files)
