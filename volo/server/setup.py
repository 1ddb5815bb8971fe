"""Takes a database from nothing to ready, once, however many processes start together."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.crypto import get_random_string

from accounts.models import User
from common.db.locking import REGISTER_LOCK_ID, register_lock, wait_for_locks
from evidence.importers.starter import load_starter, load_vocabulary
from evidence.models import Record, Stage
from occupations.models import Occupation
from volo.models import FirstRun
from volo.server import release
from volo.server.new_database import create_tables

FIRST_USERNAME = "admin"
SETUP_LOCK_ID = REGISTER_LOCK_ID + 1
# An import that is under way is waited for, however large.
PATIENCE_SECONDS = 3600


def migrate() -> None:
    """Writes nothing if this very code has already done it, so a restart never waits for an import."""
    with _setup_lock():
        if release.migrated_by() != release.this_code() or _is_behind(MigrationExecutor(connection)):
            _migrate()
        _ensure_vocabulary()


def require_tables() -> None:
    """Sets up a new database. One that is in use is upgraded only by `serve` or `migrate`, never in passing."""
    with _setup_lock():
        executor = MigrationExecutor(connection)
        if executor.loader.applied_migrations and _is_behind(executor):
            raise CommandError("The database is older than this version of VOLO. Run `volo migrate` first.")
        if not executor.loader.applied_migrations or not release.migrated_by():
            _migrate()
        _ensure_vocabulary()


def first_run(*, starter: bool) -> str | None:
    """Adds only what earlier commands have not. Returns the password of the account, if it made one."""
    if FirstRun.objects.exists():
        return None
    wait_for_locks(PATIENCE_SECONDS)
    return _first_run(starter=starter)


@register_lock()
def _first_run(*, starter: bool) -> str | None:
    if FirstRun.objects.exists():
        return None
    FirstRun.objects.create()
    if starter and not Record.objects.exists() and not Occupation.objects.filter(from_catalogue=False).exists():
        load_vocabulary()
        load_starter()
    if User.objects.filter(is_superuser=True).exists() or User.objects.filter(username=FIRST_USERNAME).exists():
        return None
    password = get_random_string(20)
    User.objects.create_superuser(FIRST_USERNAME, password=password)
    return password


def _is_behind(executor: MigrationExecutor) -> bool:
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def _migrate() -> None:
    wait_for_locks(PATIENCE_SECONDS)
    create_tables(connection)
    call_command("migrate", interactive=False, verbosity=0)


def _ensure_vocabulary() -> None:
    if not FirstRun.objects.exists() and not Stage.objects.exists():
        load_vocabulary()


@contextmanager
def _setup_lock() -> Iterator[None]:
    """Migrations commit as they go, so the register's lock, which ends with its transaction, cannot cover them."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [SETUP_LOCK_ID])
        try:
            yield
        finally:
            connection.close()  # Releases the lock.
    else:
        with Path(f"{connection.settings_dict['NAME']}.lock").open("w") as file:
            locks.lock(file, locks.LOCK_EX)
            yield
