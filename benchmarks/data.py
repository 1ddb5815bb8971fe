"""What the benchmarks run on. Each piece is made once and kept in .bench/; delete that folder to start afresh."""

import shutil
import sqlite3
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from benchmarks.processes import MANAGE, ROOT, WORK, Settings, run

PEERS = ROOT / "benchmarks" / "peers"
PAGE_SIZE = 20  # As in VOLO's lists.


def _kept(name: str, make: Callable[[Path], object]) -> Path:
    folder = WORK / name
    if not (folder / "finished").exists():
        print(f"Making {folder}, once.", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        make(folder)
        (folder / "finished").touch()
    return folder


def in_volo(code: str, settings: Settings) -> str:
    return run([*MANAGE, "shell", "--no-imports", "--command", code], settings)


def register(records: int) -> Path:
    """A VOLO_HOME that holds the synthetic register."""

    def make(home: Path) -> None:
        run([*MANAGE, "migrate", "--verbosity=0"], {"VOLO_HOME": home})
        in_volo(f"from benchmarks.register import fill; fill(records={records})", {"VOLO_HOME": home})

    return _kept(f"volo-{records}", make)


def content(records: int) -> Path:
    """The same live records, as a SQLite file for the peers."""

    def make(folder: Path) -> None:
        with closing(sqlite3.connect(folder / "content.db")) as database:
            database.execute("ATTACH ? AS volo", [str(register(records) / "volo.sqlite3")])
            database.executescript((PEERS / "content.sql").read_text())

    return _kept(f"content-{records}", make) / "content.db"


def peer_programs() -> Path:
    def make(folder: Path) -> None:
        run([sys.executable, "-m", "venv", folder])
        run([folder / "bin" / "pip", "install", "--quiet", "--requirement", PEERS.parent / "requirements.txt"])

    return _kept("peers", make) / "bin"


def peer_settings(records: int) -> Settings:
    return {"PYTHONPATH": PEERS, "CONTENT": content(records), "PAGE_SIZE": PAGE_SIZE}


def wagtail_settings(records: int) -> Settings:
    def settings(folder: Path) -> Settings:
        site = {"DJANGO_SETTINGS_MODULE": "wagtail_site.settings", "WAGTAIL_DATABASE": folder / "wagtail.sqlite3"}
        return {**peer_settings(records), **site}

    def make(folder: Path) -> None:
        run([peer_programs() / "python", "-m", "wagtail_site.fill"], settings(folder))

    return settings(_kept(f"wagtail-{records}", make))
