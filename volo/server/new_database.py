from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.migrations.executor import MigrationExecutor


def create_tables(database: Database) -> None:
    """Gives a database that has had no migration the tables that they all lead to, and records them as applied.

    Taken one by one they are ten times as slow, because Django rebuilds every related model after each operation.
    Data migrations are passed over, so they may mend old rows but must not add what a new database needs.
    """
    executor = MigrationExecutor(database)
    if executor.loader.applied_migrations:
        return
    executor.recorder.ensure_schema()
    with database.schema_editor() as schema:
        for model in executor.loader.project_state().apps.get_models():
            if model._meta.can_migrate(database):
                schema.create_model(model)
        for migration, _backwards in executor.migration_plan(executor.loader.graph.leaf_nodes()):
            executor.record_migration(migration)  # type: ignore[call-arg,arg-type]  # The stub is wrong.
