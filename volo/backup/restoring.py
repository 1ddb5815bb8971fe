"""Restoring a backup, in one transaction: readers see the old register until the new one is whole."""

import os
import subprocess
import sys
from collections import Counter
from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.migrations.loader import MigrationLoader
from django.db.models import Q

from common.db import frozen
from common.db.locking import register_lock
from common.output_files import scratch_folder
from evidence.importers.starter.files import read_vocabulary
from volo.backup import archive, carrying_over
from volo.backup.followers import Followers, FromBackup
from volo.backup.tables import applied_migrations, copy_tables, stored_models
from volo.search import indexing
from volo.server import setup

# Their rows come of setting up and serving, and are nobody's work.
HOUSEKEEPING_APPS = ("auth", "axes", "contenttypes", "sessions")
HOUSEKEEPING_MODELS = ("common.SentForm", "volo.FirstRun")


class Restored(NamedTuple):
    rows: int
    taken_at: datetime
    carried_over: Counter[str]
    # What became of them, in a sentence.
    followers: str


def restore_backup(file: Path, *, replace: bool, followers: FromBackup | None = None) -> Restored:
    live = connections["default"]
    with scratch_folder(settings.VOLO_HOME) as folder:
        database = folder / archive.DATABASE
        taken_at = archive.unpack(file, database)
        _bring_up_to_date(database, str(file))
        if _is_behind(live, "The database"):
            setup.migrate()
        with archive.connected(database) as backup, register_lock(), frozen.thawed():
            _keep_writers_out(live)
            if not replace and (held := _data_held()):
                raise CommandError(
                    f"This register is not empty: it has {', '.join(held)}. "
                    "To discard all that it holds for what is in the backup, add --replace."
                )
            made, following = carrying_over.made_so_far(backup), Followers(followers)
            rows = _replace_everything(backup, live)
            carried_over = carrying_over.carry_over(made)
            of_followers = following.settle(taken_at)
            indexing.restore(backup)
    return Restored(rows, taken_at, carried_over, of_followers)


def _data_held() -> list[str]:
    """Names what there is beyond a new installation's rows. A model added later counts without being named here."""
    vocabulary = read_vocabulary()
    as_installed = {
        "evidence.Stage": Q(slug__in=[each["slug"] for each in vocabulary["stages"]]),
        "evidence.Technology": Q(slug__in=[each["slug"] for each in vocabulary["technologies"]]),
        "evidence.HistoricalStage": Q(history_type="+"),
        "evidence.HistoricalTechnology": Q(history_type="+"),
    }
    held = [
        getattr(model, "instance_type", model)._meta
        for model in stored_models(apps)
        if model._meta.app_label not in HOUSEKEEPING_APPS
        and model._meta.label not in HOUSEKEEPING_MODELS
        and model._base_manager.exclude(as_installed.get(model._meta.label, Q())).exists()
    ]
    names = sorted({str(each.verbose_name_plural) for each in held if not each.auto_created})
    return [*names[:5], "and more"] if len(names) > 6 else names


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


def _keep_writers_out(live: Database) -> None:
    """Signing in and changing a password write without the register's lock. This makes them wait, but no reader."""
    if live.vendor == "postgresql":
        with live.cursor() as cursor:
            cursor.execute(f"LOCK TABLE {', '.join(_tables(live))} IN EXCLUSIVE MODE")


def _replace_everything(backup: Database, live: Database) -> int:
    with live.cursor() as cursor:
        # Not TRUNCATE, which would shut readers out. Foreign keys are checked at the end, so any order will do.
        for table in _tables(live):
            cursor.execute(f"DELETE FROM {table}")
    return copy_tables(stored_models(apps), backup, live)


def _tables(live: Database) -> list[str]:
    return [live.ops.quote_name(model._meta.db_table) for model in stored_models(apps)]
