"""Each node keeps one built bundle, named for the state of the register that it shows."""

import hashlib
import shutil
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.files import locks

from common.db.freshness import current_token
from volo.exports.bundle.package import readme, save_bundle


def fingerprint() -> str:
    # The README stands for all that is not in the database: the licence, the site's address and the columns.
    return hashlib.sha256(f"{current_token()}{readme()}".encode()).hexdigest()


def open_current() -> IO[bytes]:
    folder = Path(settings.VOLO_HOME) / "bundle"
    # Workers take turns, so that a crowd of requests after a change causes one build.
    with folder.with_suffix(".lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        # Named before it is built: a change in between makes it newer than its name, never older.
        path = folder / f"{fingerprint()}.zip"
        if not path.exists():
            # A download under way keeps its open file.
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            save_bundle(folder / "unfinished")
            (folder / "unfinished").replace(path)
        return path.open("rb")
