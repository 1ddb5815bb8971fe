"""A random token that the database replaces, in the same transaction, whenever the register changes.

Triggers do the replacing, so no way of writing can forget to: not a bulk update, a restore or raw SQL.
"""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, connection, connections

from occupations.locking import REGISTER_LOCK_ID, register_lock

WATCHED_APPS = ("evidence", "occupations")
# Nothing public reads these, and a stranger who sends reports should not be able to empty the cache.
UNWATCHED_MODELS = ("evidence.Act", "evidence.Proposal", "evidence.Report", "evidence.Token")

# Updating one row for each statement of a large import would take quadratic time. So the row changes once per
# transaction, and a setting that lasts until the commit tells apart the states that only the writer can see.
POSTGRESQL_FUNCTION = f"""
CREATE OR REPLACE FUNCTION volo_replace_token() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF coalesce(current_setting('volo.uncommitted', true), '') = '' THEN
        -- Taken before any row lock, as the acts take it, so that two writers cannot deadlock.
        PERFORM pg_advisory_xact_lock({REGISTER_LOCK_ID});
        UPDATE volo_freshness SET token = gen_random_uuid();
    END IF;
    PERFORM set_config('volo.uncommitted', gen_random_uuid()::text, true);
    RETURN NULL;
END $$
"""
READ_TOKEN = {
    "postgresql": "SELECT concat(token, current_setting('volo.uncommitted', true)) FROM volo_freshness",
    "sqlite": "SELECT token FROM volo_freshness",
}
NEW_TOKEN = {"postgresql": "gen_random_uuid()", "sqlite": "hex(randomblob(16))"}


def current_token() -> str:
    """Whatever was computed from the register is still true for as long as this stays the same."""
    database = connections[DEFAULT_DB_ALIAS]
    database.ensure_connection()
    # Straight to the driver: Django's cursor would be most of the cost of a cached page.
    with database.wrap_database_errors:
        return str(database.connection.execute(READ_TOKEN[database.vendor]).fetchone()[0])


@register_lock()
def install_triggers(**signal: Any) -> None:
    """Runs after every migration, which may have added a table or, on SQLite, remade one without its triggers."""
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE IF NOT EXISTS volo_freshness (id integer PRIMARY KEY, token text NOT NULL)")
        cursor.execute(
            f"INSERT INTO volo_freshness VALUES (1, {NEW_TOKEN[connection.vendor]})"
            " ON CONFLICT (id) DO UPDATE SET token = excluded.token"
        )
        for statement in _postgresql_triggers() if connection.vendor == "postgresql" else _sqlite_triggers():
            cursor.execute(statement)


def watched_tables() -> list[str]:
    tables = {
        model._meta.db_table
        for app in WATCHED_APPS
        for model in apps.get_app_config(app).get_models(include_auto_created=True)
        if model._meta.label not in UNWATCHED_MODELS
    }
    return sorted(tables.intersection(connection.introspection.table_names()))


def _postgresql_triggers() -> Iterator[str]:
    yield POSTGRESQL_FUNCTION
    for table in watched_tables():
        yield (
            f"CREATE OR REPLACE TRIGGER freshness BEFORE INSERT OR UPDATE OR DELETE OR TRUNCATE ON {table}"
            " FOR EACH STATEMENT EXECUTE FUNCTION volo_replace_token()"
        )


def _sqlite_triggers() -> Iterator[str]:
    for table in watched_tables():
        for write in ("insert", "update", "delete"):
            yield (
                f"CREATE TRIGGER IF NOT EXISTS freshness_{table}_{write} AFTER {write} ON {table}"
                f" BEGIN UPDATE volo_freshness SET token = {NEW_TOKEN['sqlite']}; END"
            )
