"""Taking a backup, while readers read and editors write."""

from pathlib import Path

from django.core.management import CommandError
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from common.db.locking import read_only_snapshot
from common.output_files import writing
from volo.backup import archive
from volo.backup.tables import applied_migrations, copy_tables, stored_models
from volo.search.job_titles import index_table


def take_backup(file: Path) -> int:
    """Returns the number of rows. An earlier file of that name is replaced only by a finished backup."""
    with writing(file, archive.BACKUP) as unfinished:
        database, taken_at = unfinished.with_name(archive.DATABASE), timezone.now()
        with read_only_snapshot(), archive.connected(database) as copy:
            rows = _copy_database(connections["default"], copy)
        archive.pack(database, unfinished, taken_at=taken_at)
    return rows


def _copy_database(live: Database, copy: Database) -> int:
    # The models as the database has them, which just before an upgrade's migration is not as the code has them.
    loader = MigrationLoader(live)
    applied = applied_migrations(loader, "The database")
    if not applied:
        raise CommandError("This database holds no register. Check VOLO_HOME and DATABASE_URL.")
    models = stored_models(loader.project_state([key for key in applied if key in loader.graph.nodes]).apps)

    recorder = MigrationRecorder(copy)
    for app, name in applied:
        recorder.record_applied(app, name)
    # The schema editor adds indexes and checks foreign keys as it closes, once all the rows are in.
    with copy.schema_editor() as schema:
        for model in models:
            if not model._meta.auto_created:
                schema.create_model(model)
        index_table.copy(live, copy)
        return copy_tables(models, live, copy)
