"""The two slow steps of setting up, migrating and loading the starter, are done once and then copied."""

import hashlib
import shutil
from pathlib import Path

from django.apps import apps
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from common.db import frozen
from evidence.importers.starter import load_starter, load_vocabulary
from evidence.models import Stage, Technology
from volo.backup import archive
from volo.backup.tables import copy_tables, stored_models
from volo.search import indexing


def copy_migrated_sqlite(target, *, kept_in):
    """A file that has had every migration and no `post_migrate`. It is kept between runs, until a migration changes."""
    kept = kept_in / f"{_hash_of_migrations()}.sqlite3"
    if kept.exists():
        shutil.copy(kept, target)
        return
    usual, connection.settings_dict["NAME"] = connection.settings_dict["NAME"], target
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
    connection.close()
    connection.settings_dict["NAME"] = usual
    # Moved into place whole, because another test process may be looking for it.
    Path(shutil.copy(target, kept_in / Path(target).name)).replace(kept)


def _hash_of_migrations():
    digest = hashlib.sha256()
    for app, name in sorted(MigrationLoader(None).disk_migrations):
        digest.update(Path(apps.get_app_config(app).path, "migrations", f"{name}.py").read_bytes())
    return digest.hexdigest()


@transaction.atomic
def fill_with_starter(kept):
    """The first call loads the starter through the acts. Later ones copy the rows that it wrote."""
    models = [model for model in stored_models(apps) if model._meta.app_label in ("evidence", "occupations")]
    if kept.exists():
        for model in (Stage, Technology):
            model.objects.all().delete()
            model.history.all().delete()
        with frozen.thawed(), archive.connected(kept) as copy:
            copy_tables(models, copy, connection)
        indexing.rebuild()
        return
    load_vocabulary()
    load_starter()
    with archive.connected(kept) as copy, copy.schema_editor() as schema:
        for model in stored_models(apps):
            if not model._meta.auto_created:
                schema.create_model(model)
        copy_tables(models, connection, copy)
