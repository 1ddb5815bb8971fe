"""Random tokens that the database replaces, in the same transaction, whenever what they stand for changes.

Triggers do the replacing, so no way of writing can forget to: not a bulk update, a restore or raw SQL.
They watch the rows that models declare to be public, and no others.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from django.db import connection

from common.db.declarations import declarations
from common.db.freshness import REGISTER
from common.db.locking import REGISTER_LOCK_ID, register_lock

# Parts of the register with a token of their own, so that what is made from them is not remade at every change.
PARTS = {
    "catalogue": ("occupations.Entry", "occupations.EntryTitle", "occupations.Statement"),
    "job_titles": ("occupations.Occupation", "occupations.JobTitle"),
    "website": ("website.SiteSettings", "website.PageVersion"),
}

# Updating one row for each statement of a large import would take quadratic time. So the row changes once per
# transaction, and a setting that lasts until the commit tells apart the states that only the writer can see.
_RENEW = f"""
    IF coalesce(current_setting('volo.' || TG_ARGV[0], true), '') = '' THEN
        -- Taken before any row lock, as the acts take it, so that two writers cannot deadlock.
        PERFORM pg_advisory_xact_lock({REGISTER_LOCK_ID});
        UPDATE volo_token SET token = gen_random_uuid() WHERE subject = TG_ARGV[0];
    END IF;
    PERFORM set_config('volo.' || TG_ARGV[0], gen_random_uuid()::text, true);
"""
_FUNCTION = "CREATE OR REPLACE FUNCTION {}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN {} RETURN NULL; END $$"
POSTGRESQL_FUNCTION = _FUNCTION.format("volo_renew_token", _RENEW)
NEW_TOKEN = {"postgresql": "gen_random_uuid()", "sqlite": "hex(randomblob(16))"}


def install_triggers(**signal: Any) -> None:
    """Runs after every migration, which may have added a table or, on SQLite, remade one without its triggers."""
    _install(mixed_tables())


def simplify_triggers(**signal: Any) -> None:
    """While migrating, every row counts as public: SQLite cannot remake a table that another's trigger reads."""
    _install({})


def watched_tables(subject: str = REGISTER) -> list[str]:
    tables = {
        model._meta.db_table
        for model, declared in declarations().items()
        if declared.public and (subject == REGISTER or model._meta.label in PARTS[subject])
    }
    return sorted(tables.intersection(connection.introspection.table_names()))


def mixed_tables() -> dict[str, str]:
    """Those that hold private rows too, each with the SQL that is true of a public one."""
    return {model._meta.db_table: each.public for model, each in declarations().items() if isinstance(each.public, str)}


@register_lock()
def _install(seen_when: Mapping[str, str]) -> None:
    triggers = _postgresql_triggers if connection.vendor == "postgresql" else _sqlite_triggers
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE IF NOT EXISTS volo_token (subject text PRIMARY KEY, token text NOT NULL)")
        for statement in _removals():
            cursor.execute(statement)
        for subject in (REGISTER, *PARTS):
            cursor.execute(
                f"INSERT INTO volo_token VALUES ('{subject}', {NEW_TOKEN[connection.vendor]})"
                " ON CONFLICT (subject) DO UPDATE SET token = excluded.token"
            )
            for statement in triggers(subject, seen_when):
                cursor.execute(statement)


def _removals() -> list[str]:
    """An earlier release may have watched a table that is private now."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger' AND name GLOB 'renew_*'")
            return [f"DROP TRIGGER {name}" for (name,) in cursor.fetchall()]
        # The rest are replaced in place, since PostgreSQL shuts readers out of a table to drop its trigger.
        cursor.execute(
            "SELECT tgname, relname FROM pg_trigger JOIN pg_class ON pg_class.oid = tgrelid"
            " WHERE starts_with(tgname, 'renew_') AND pg_table_is_visible(tgrelid) AND relname <> ALL(%s)",
            [watched_tables()],
        )
        return [f"DROP TRIGGER {name} ON {table}" for name, table in cursor.fetchall()]


def _seen(condition: str, *rows: str) -> str:
    return " OR ".join(condition.format(row=row) for row in rows)


def _postgresql_triggers(subject: str, seen_when: Mapping[str, str]) -> Iterator[str]:
    writes = "INSERT OR UPDATE OR DELETE"
    yield POSTGRESQL_FUNCTION
    yield _FUNCTION.format("volo_take_lock", f"PERFORM pg_advisory_xact_lock({REGISTER_LOCK_ID});")
    for table in watched_tables(subject):
        if table in seen_when:
            renew = f"IF {_seen(seen_when[table], 'OLD', 'NEW')} THEN {_RENEW} END IF;"
            yield _FUNCTION.format(f"volo_renew_{table}", renew)
            # With the lock, nobody can publish a row between its being found private and the commit.
            yield _trigger("renew_in_turn", f"BEFORE {writes}", table, "STATEMENT", "volo_take_lock()")
            yield _trigger("renew_if_seen", f"AFTER {writes}", table, "ROW", f"volo_renew_{table}('{subject}')")
        events = "TRUNCATE" if table in seen_when else f"{writes} OR TRUNCATE"
        yield _trigger(f"renew_{subject}", f"BEFORE {events}", table, "STATEMENT", f"volo_renew_token('{subject}')")


def _trigger(name: str, events: str, table: str, each: str, call: str) -> str:
    return f"CREATE OR REPLACE TRIGGER {name} {events} ON {table} FOR EACH {each} EXECUTE FUNCTION {call}"


def _sqlite_triggers(subject: str, seen_when: Mapping[str, str]) -> Iterator[str]:
    for table in watched_tables(subject):
        for write, rows in (("insert", ["NEW"]), ("update", ["OLD", "NEW"]), ("delete", ["OLD"])):
            yield (
                f"CREATE TRIGGER renew_{subject}_{table}_{write} AFTER {write} ON {table}"
                f" WHEN {_seen(seen_when.get(table, 'TRUE'), *rows)}"
                f" BEGIN UPDATE volo_token SET token = {NEW_TOKEN['sqlite']} WHERE subject = '{subject}'; END"
            )
