"""The backup file: a zip that only its owner can read."""

import json
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.core.management import CommandError
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.utils import ConnectionHandler

from common.output_files import Kind

# Goes up when the layout of the file changes. A change of schema needs only its migration.
FORMAT = 1
MANIFEST = "manifest.json"
DATABASE = "register.sqlite3"
BACKUP = Kind("backup", rb'\{"format": \d+, "taken_at":', MANIFEST)

# Damage surfaces as any of these, according to whether it hit the zip's directory, its flags or the data.
_DAMAGE = (BadZipFile, zlib.error, EOFError, LookupError, RuntimeError, TypeError, ValueError)


def pack(database: Path, file: Path, *, taken_at: datetime) -> None:
    file.touch(mode=0o600)
    with file.open("wb") as stream:
        with ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(MANIFEST, json.dumps({"format": FORMAT, "taken_at": taken_at.isoformat()}))
            archive.write(database, DATABASE)
        stream.flush()
        os.fsync(stream)


def unpack(file: Path, database: Path) -> datetime:
    """Writes out the backup's database, checked against its checksum, and returns when it was taken."""
    try:
        with ZipFile(file) as archive:
            manifest = json.loads(archive.read(MANIFEST))
            if manifest["format"] > FORMAT:
                raise CommandError(
                    f"{file} is in a newer backup format ({manifest['format']}) than this release reads ({FORMAT}). "
                    "Upgrade VOLO, then restore it."
                )
            with archive.open(DATABASE) as packed, database.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
            return datetime.fromisoformat(manifest["taken_at"])
    except _DAMAGE as error:
        raise CommandError(f"{file} is damaged, or is not a VOLO backup ({error}). Nothing was changed.") from error


@contextmanager
def connected(database: Path) -> Iterator[BaseDatabaseWrapper]:
    """A connection to a backup's database, which the ORM can use until the block ends."""
    # A scratch file needs no journal: if anything fails, it is thrown away.
    options = {"init_command": "PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF"}
    settings = {"ENGINE": "django.db.backends.sqlite3", "NAME": database, "OPTIONS": options}
    scratch = connections["backup"] = ConnectionHandler({"default": {}, "backup": settings})["backup"]
    try:
        yield scratch
    finally:
        scratch.close()
        del connections["backup"]
