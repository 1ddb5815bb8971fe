"""Taking a backup, while readers read and editors write."""

from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management import CommandError
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from common.db.locking import read_only_snapshot
from volo.backup import archive
from volo.backup.tables import applied_migrations, copy_tables, stored_models


def take_backup(file: Path) -> int:
    """Returns the number of rows. An earlier file of that name is replaced only by a finished backup."""
    file, live = file.resolve(), connections["default"]
    if file.exists() and (not file.is_file() or file == Path(live.settings_dict["NAME"]).resolve()):
        raise CommandError(f"A backup cannot take the place of {file}. Name a new file, such as volo-backup.zip.")
    if not file.parent.is_dir():
        raise CommandError(f"There is no folder {file.parent}. Create it first.")

    with TemporaryDirectory(prefix=".volo-backup-", dir=file.parent) as folder:
        database, taken_at = Path(folder) / archive.DATABASE, timezone.now()
        with read_only_snapshot(), archive.connected(database) as copy:
            rows = _copy_database(live, copy)
        archive.pack(database, file, taken_at=taken_at)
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
        return copy_tables(models, live, copy)
