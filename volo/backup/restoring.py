"""Restoring a backup, in one transaction: readers see the old register until the new one is whole."""

import os
import subprocess
import sys
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.migrations.loader import MigrationLoader

from common.db.locking import register_lock
from evidence import frozen
from evidence.models import Record
from occupations.models import Occupation
from volo.backup import archive
from volo.backup.tables import applied_migrations, copy_tables, stored_models
from volo.running import setup
from volo.search import indexing


def restore_backup(file: Path, *, replace: bool) -> tuple[int, datetime]:
    """Returns the number of rows, and when the backup was taken."""
    live = connections["default"]
    with TemporaryDirectory(prefix="restore-", dir=settings.VOLO_HOME) as folder:
        database = Path(folder) / archive.DATABASE
        taken_at = archive.unpack(file, database)
        _bring_up_to_date(database, str(file))
        if _is_behind(live, "The database"):
            setup.migrate()
        with archive.connected(database) as backup, register_lock(), frozen.thawed():
            if not replace and (Record.objects.exists() or Occupation.objects.exists()):
                raise CommandError(
                    "This register already has records or occupations. To discard them, and its accounts, "
                    "for those in the backup, add --replace."
                )
            rows = _replace_everything(backup, live)
            indexing.rebuild()
    return rows, taken_at


def _is_behind(database: Database, name: str) -> bool:
    loader = MigrationLoader(database)
    return bool(set(loader.graph.nodes) - set(applied_migrations(loader, name)))


def _bring_up_to_date(database: Path, name: str) -> None:
    with archive.connected(database) as backup:
        if not _is_behind(backup, name):
            return
    # In a process whose only database is the unpacked copy, so that no data migration can reach the live one.
    migration = subprocess.run(
        [sys.executable, "-m", "django", "migrate"],
        env={
            **os.environ,
            "DATABASE_URL": f"sqlite:///{quote(str(database))}",
            "PYTHONPATH": os.pathsep.join(sys.path),
        },
        capture_output=True,
        text=True,
    )
    if migration.returncode:
        raise CommandError(f"{name} could not be migrated to this release. Nothing was changed.\n{migration.stderr}")


def _replace_everything(backup: Database, live: Database) -> int:
    models = stored_models(apps)
    tables = [live.ops.quote_name(model._meta.db_table) for model in models]
    with live.cursor() as cursor:
        if live.vendor == "postgresql":
            # Signing in writes without the register's lock. This makes it wait, and still lets readers read.
            cursor.execute(f"LOCK TABLE {', '.join(tables)} IN EXCLUSIVE MODE")
        # Not TRUNCATE, which would shut readers out. Foreign keys are checked at the end, so any order will do.
        for table in tables:
            cursor.execute(f"DELETE FROM {table}")
    return copy_tables(models, backup, live)
