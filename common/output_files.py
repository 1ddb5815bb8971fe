"""How every command writes a file: whole or not at all, over nothing but its own kind, and leaving nothing behind."""

import bz2
import gzip
import lzma
import re
import shutil
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from os.path import realpath
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError
from django.db import connection

SCRATCH_PREFIX = ".volo-scratch-"
# What VOLO keeps in its data folder. These names are taken even while there is no such file, or it is empty.
KEPT_IN_HOME = ("secret-key", "volo.sqlite3", "bundle", "bundle.lock")
BESIDE_A_DATABASE = ("-wal", "-shm", "-journal", ".lock")

_OPENERS: dict[str, Callable[[Path], gzip.GzipFile | bz2.BZ2File | lzma.LZMAFile]] = {
    ".gz": gzip.GzipFile,
    ".bz2": bz2.BZ2File,
    ".xz": lzma.LZMAFile,
    ".lzma": lzma.LZMAFile,
}
_UNREADABLE = (OSError, EOFError, LookupError, RuntimeError, BadZipFile, lzma.LZMAError, zlib.error)
_HEAD_BYTES = 4096
# Its input ends when ours does, however we die.
_REMOVE_AFTER_US = 'trap "" HUP INT TERM; read -r line; rm -rf -- "$0"'


class Kind(NamedTuple):
    """A kind of file, known by how it begins or, for a zip, by how its `member` does."""

    name: str
    begins: bytes
    member: str = ""

    def fits(self, file: Path) -> bool:
        with suppress(*_UNREADABLE):
            return bool(re.match(self.begins, self._head(file)))
        return False

    def _head(self, file: Path) -> bytes:
        if self.member:
            with ZipFile(file) as archive, archive.open(self.member) as member:
                return member.read(_HEAD_BYTES)
        with _OPENERS[file.suffix](file) if file.suffix in _OPENERS else file.open("rb") as stream:
            return stream.read(_HEAD_BYTES)


@contextmanager
def writing(file: Path, kind: Kind) -> Iterator[Path]:
    """Gives a path to write to, in a scratch folder. If the block succeeds, that takes the place of `file`."""
    target = Path(realpath(file))
    _check(file, target, kind)
    with scratch_folder(target.parent) as folder:
        unfinished = folder / f"unfinished{file.suffix}"
        yield unfinished
        # Again, because the writing may have taken minutes.
        _check(file, target, kind)
        unfinished.replace(target)


def _check(file: Path, target: Path, kind: Kind) -> None:
    if not target.parent.is_dir():
        raise CommandError(f"Cannot write {file}: there is no folder {target.parent}. Create it first.")
    # First, because closing a database that we had opened to look at would drop SQLite's locks on it.
    if any(_is_same(place, kept) for place in (target, target.parent) for kept in _kept_paths()):
        reason = "VOLO keeps its own data there"
    elif target.name.endswith(BESIDE_A_DATABASE):
        reason = "that is the name of a database’s working file"
    elif target.exists() and not target.is_file():
        reason = "it is not an ordinary file"
    elif target.exists() and target.stat().st_size and not kind.fits(target):
        reason = f"it is not an earlier {kind.name}"
    else:
        return
    raise CommandError(f"The {kind.name} cannot take the place of {file}: {reason}. Name a new file.")


def _kept_paths() -> list[Path]:
    kept = [settings.VOLO_HOME / name for name in KEPT_IN_HOME]
    if connection.vendor == "sqlite":
        kept.append(connection.settings_dict["NAME"])
    return [Path(realpath(path) + ending) for path in kept for ending in ("", *BESIDE_A_DATABASE)]


def _is_same(one: Path, other: Path) -> bool:
    if one.exists() and other.exists():
        return one.samefile(other)
    # A Mac's disk ignores case.
    return str(one).casefold() == str(other).casefold()


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """A private folder that goes when the block ends, even if this process is killed outright."""
    sweep(parent)
    with TemporaryDirectory(prefix=SCRATCH_PREFIX, dir=parent) as folder:
        remover = ["/bin/sh", "-c", _REMOVE_AFTER_US, folder]
        with (
            Popen(remover, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True),
            Path(folder, "lock").open("w") as lock,
        ):
            locks.lock(lock, locks.LOCK_EX)
            # Until this is written, a sweep takes the folder for one that is still being made.
            print("taken", file=lock, flush=True)
            yield Path(folder)


def sweep(parent: Path) -> None:
    """Removes the scratch folders that nobody is using, which a power cut or a stopped container leaves."""
    for folder in parent.glob(f"{SCRATCH_PREFIX}*"):
        with suppress(OSError):
            with (folder / "lock").open("r+") as lock:
                is_left = lock.read() and locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB)
            if is_left:
                shutil.rmtree(folder)
