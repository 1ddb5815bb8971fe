import re

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from volo.backup import archive
from volo.server.new_database import create_tables


def layout(database):
    """Each table's columns, named constraints and indexes, in no order."""
    # The search tables and the tokens' are made after migrating.
    made = "sqlite_master AS made"
    by_migrations = "tbl_name NOT GLOB 'search_*' AND tbl_name NOT IN ('volo_token', 'sqlite_sequence')"
    with database.cursor() as cursor:
        cursor.execute(
            f'SELECT tbl_name, part.name, part.type, "notnull" FROM {made}, pragma_table_info(made.name) AS part'
            f" WHERE made.type = 'table' AND {by_migrations}"
        )
        columns = set(cursor.fetchall())
        cursor.execute(f"SELECT sql FROM {made} WHERE type IN ('table', 'index') AND sql NOTNULL AND {by_migrations}")
        return columns, {
            name for (sql,) in cursor.fetchall() for name in re.findall(r'(?:CONSTRAINT|INDEX) "(\w+)"', sql)
        }


@pytest.mark.django_db
@pytest.mark.skipif(connection.vendor != "sqlite", reason="the new database here is a SQLite file")
def test_a_new_database_is_as_if_it_had_taken_every_migration(tmp_path):
    with archive.connected(tmp_path / "new.sqlite3") as new:
        create_tables(new)
        create_tables(new)
        executor = MigrationExecutor(new)
        assert executor.migration_plan(executor.loader.graph.leaf_nodes()) == []
        assert layout(new) == layout(connection)
