"""Random tokens that the database replaces, in the same transaction, whenever what they stand for changes.

Triggers do the replacing, so no way of writing can forget to: not a bulk update, a restore or raw SQL.
"""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, connection, connections

from common.db.locking import REGISTER_LOCK_ID, register_lock

WATCHED_APPS = ("evidence", "occupations")
# Nothing public reads these, and a stranger who sends reports should not be able to empty the cache.
UNWATCHED_MODELS = ("evidence.Act", "evidence.Proposal", "evidence.Report", "evidence.Token")
# Parts of the register with a token of their own, because what is made from them is too dear to remake at every change.
PARTS = {
    "catalogue": ("occupations.Entry", "occupations.EntryTitle", "occupations.Statement"),
    "job_titles": ("occupations.Occupation", "occupations.JobTitle"),
}
REGISTER = "register"

# Updating one row for each statement of a large import would take quadratic time. So the row changes once per
# transaction, and a setting that lasts until the commit tells apart the states that only the writer can see.
POSTGRESQL_FUNCTION = f"""
CREATE OR REPLACE FUNCTION volo_renew_token() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF coalesce(current_setting('volo.' || TG_ARGV[0], true), '') = '' THEN
        -- Taken before any row lock, as the acts take it, so that two writers cannot deadlock.
        PERFORM pg_advisory_xact_lock({REGISTER_LOCK_ID});
        UPDATE volo_token SET token = gen_random_uuid() WHERE subject = TG_ARGV[0];
    END IF;
    PERFORM set_config('volo.' || TG_ARGV[0], gen_random_uuid()::text, true);
    RETURN NULL;
END $$
"""
READ_TOKEN = {
    "postgresql": "SELECT concat(token, current_setting('volo.' || subject, true)) FROM volo_token WHERE subject = %s",
    "sqlite": "SELECT token FROM volo_token WHERE subject = ?",
}
NEW_TOKEN = {"postgresql": "gen_random_uuid()", "sqlite": "hex(randomblob(16))"}


def current_token(subject: str = REGISTER) -> str:
    """Whatever was computed from the register, or from one of its `PARTS`, is true for as long as this is the same."""
    database = connections[DEFAULT_DB_ALIAS]
    database.ensure_connection()
    # Straight to the driver: Django's cursor would be most of the cost of a cached page.
    with database.wrap_database_errors:
        return str(database.connection.execute(READ_TOKEN[database.vendor], [subject]).fetchone()[0])


@register_lock()
def install_triggers(**signal: Any) -> None:
    """Runs after every migration, which may have added a table or, on SQLite, remade one without its triggers."""
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE IF NOT EXISTS volo_token (subject text PRIMARY KEY, token text NOT NULL)")
        for subject in (REGISTER, *PARTS):
            cursor.execute(
                f"INSERT INTO volo_token VALUES ('{subject}', {NEW_TOKEN[connection.vendor]})"
                " ON CONFLICT (subject) DO UPDATE SET token = excluded.token"
            )
            for statement in (_postgresql_triggers if connection.vendor == "postgresql" else _sqlite_triggers)(subject):
                cursor.execute(statement)


def watched_tables(subject: str = REGISTER) -> list[str]:
    tables = {
        model._meta.db_table
        for app in WATCHED_APPS
        for model in apps.get_app_config(app).get_models(include_auto_created=True)
        if model._meta.label not in UNWATCHED_MODELS and (subject == REGISTER or model._meta.label in PARTS[subject])
    }
    return sorted(tables.intersection(connection.introspection.table_names()))


def _postgresql_triggers(subject: str) -> Iterator[str]:
    yield POSTGRESQL_FUNCTION
    for table in watched_tables(subject):
        yield (
            f"CREATE OR REPLACE TRIGGER renew_{subject} BEFORE INSERT OR UPDATE OR DELETE OR TRUNCATE ON {table}"
            f" FOR EACH STATEMENT EXECUTE FUNCTION volo_renew_token('{subject}')"
        )


def _sqlite_triggers(subject: str) -> Iterator[str]:
    for table in watched_tables(subject):
        for write in ("insert", "update", "delete"):
            yield (
                f"CREATE TRIGGER IF NOT EXISTS renew_{subject}_{table}_{write} AFTER {write} ON {table}"
                f" BEGIN UPDATE volo_token SET token = {NEW_TOKEN['sqlite']} WHERE subject = '{subject}'; END"
            )
