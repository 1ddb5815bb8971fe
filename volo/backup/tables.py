"""Copying tables between two databases, of the same kind or not."""

from collections.abc import Iterable
from itertools import islice

from django.apps.registry import Apps
from django.core.management import CommandError
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.migrations.loader import MigrationLoader
from django.db.models import AutoField, BinaryField, Model

BATCH = 1000
# For rows that hold pieces of files.
SMALL_BATCH = 20
# A restore must not revive a session that has since been signed out.
LEFT_EMPTY = {"sessions.Session"}


def stored_models(apps: Apps) -> list[type[Model]]:
    """Every model with a table, link tables included. A model added later is backed up without being named here."""
    return [
        model for model in apps.get_models(include_auto_created=True) if model._meta.managed and not model._meta.proxy
    ]


def applied_migrations(loader: MigrationLoader, holder: str) -> list[tuple[str, str]]:
    """The migrations that the database has had. An unknown one may have made tables that we would leave behind."""
    applied = set(loader.applied_migrations)
    squashed = {key for migration in loader.disk_migrations.values() for key in migration.replaces}
    if unknown := applied - set(loader.disk_migrations) - squashed:
        raise CommandError(
            f"{holder} is from a newer release: this one lacks the migration {'.'.join(min(unknown))}. Upgrade VOLO."
        )
    return sorted(applied)


def copy_tables(models: Iterable[type[Model]], source: Database, target: Database) -> int:
    """Copies every row, a batch at a time, and returns how many there were."""
    rows = 0
    for model in models:
        if model._meta.label not in LEFT_EMPTY:
            rows += _copy_rows(model, source, target)
        if isinstance(model._meta.pk, AutoField):
            _reserve_ids(model, target, last_id(model, source))
    return rows


def _copy_rows(model: type[Model], source: Database, target: Database) -> int:
    # Plain INSERTs, because save() and bulk_create() would stamp auto_now fields with today.
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    quote = target.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    table = model._base_manager.using(source.alias).order_by("pk")
    size = SMALL_BATCH if any(isinstance(field, BinaryField) for field in fields) else BATCH
    rows, count = table.values_list(*(field.attname for field in fields)).iterator(size), 0
    with target.cursor() as cursor:
        while batch := list(islice(rows, size)):
            prepared = [
                [f.get_db_prep_save(value, target) for f, value in zip(fields, row, strict=True)] for row in batch
            ]
            cursor.executemany(insert, prepared)
            count += len(batch)
    return count


def last_id(model: type[Model], database: Database) -> int:
    """The highest id ever given out. Its row may be gone, while history and logs still name it."""
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", _id_column(model))
        else:
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
        return cursor.fetchone()[0] or 0


def _reserve_ids(model: type[Model], database: Database, highest: int) -> None:
    # Only ever upwards: PostgreSQL does not roll a sequence back, and a failed restore must leave the old one usable.
    if highest <= last_id(model, database):
        return
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [*_id_column(model), highest])
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [model._meta.db_table, highest])


def _id_column(model: type[Model]) -> list[str]:
    return [f'"{model._meta.db_table}"', str(model._meta.pk.column)]
