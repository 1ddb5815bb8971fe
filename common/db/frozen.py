"""Database triggers that refuse to rewrite the rows of a model that is declared frozen, whatever program tries.

They are taken off for the length of a migration and put back after it: SQLite loses a table's triggers when it
alters the table, and a data migration may have good reason to rewrite rows.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database

from common.db.declarations import Frozen, declarations

REFUSAL = "This is frozen. Add a new edition or judgement instead."


def thaw(*, using: str, **signal: Any) -> None:
    connection = connections[using]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT proname FROM pg_proc WHERE pg_function_is_visible(oid) "
                "AND (starts_with(proname, 'frozen_') OR proname = 'refuse_rewrite')"
            )
            drops = [f"DROP FUNCTION {name} CASCADE" for (name,) in cursor.fetchall()]
        else:
            cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger' AND name GLOB 'frozen_*'")
            drops = [f"DROP TRIGGER {name}" for (name,) in cursor.fetchall()]
        for drop in drops:
            cursor.execute(drop)


def freeze(*, using: str, **signal: Any) -> None:
    """Goes by the tables as they are, so it also works after a migration that failed half-way."""
    connection = connections[using]
    with transaction.atomic(using), connection.cursor() as cursor:
        thaw(using=using)
        for table, event, condition in list(_refusals(connection)):
            name = f"frozen_{table}_{event.lower()}"
            if connection.vendor == "postgresql":
                cursor.execute(
                    f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
                    f"IF ({condition}) AND current_setting('volo.thawed', true) IS DISTINCT FROM 'on' THEN "
                    f"RAISE integrity_constraint_violation USING MESSAGE = '{REFUSAL}'; END IF; "
                    "RETURN COALESCE(NEW, OLD); END $$"
                )
                action = f"EXECUTE FUNCTION {name}()"
            else:
                action = f"WHEN ({condition}) BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END"
            cursor.execute(f"CREATE TRIGGER {name} BEFORE {event} ON {table} FOR EACH ROW {action}")


@contextmanager
def thawed(using: str = DEFAULT_DB_ALIAS) -> Iterator[None]:
    """A transaction that may replace frozen rows, as restoring a backup must. No other connection may meanwhile."""
    connection = connections[using]
    with transaction.atomic(using), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # Dropping a trigger would shut readers out until the commit.
            cursor.execute("SET LOCAL volo.thawed = 'on'")
            yield
            cursor.execute("SET LOCAL volo.thawed = 'off'")
        else:
            thaw(using=using)
            yield
            freeze(using=using)


def _refusals(connection: Database) -> Iterator[tuple[str, str, str]]:
    differs = "IS DISTINCT FROM" if connection.vendor == "postgresql" else "IS NOT"
    tables = connection.introspection.table_names()
    for model, declared in declarations().items():
        if not declared.frozen or model._meta.proxy or (table := model._meta.db_table) not in tables:
            continue
        terms = declared.frozen if isinstance(declared.frozen, Frozen) else Frozen()
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT * FROM {table} LIMIT 0")
            columns = [column[0] for column in cursor.description]
        changes = list(terms.no_update)
        for column in columns:
            change, field = f'OLD."{column}" {differs} NEW."{column}"', column.removesuffix("_id")
            if field in terms.set_once:
                changes.append(f'OLD."{column}" IS NOT NULL AND {change}')
            elif field not in terms.changeable:
                changes.append(change)
        refused = {"UPDATE": " OR ".join(changes), "INSERT": terms.no_insert, "DELETE": terms.no_delete}
        yield from ((table, event, condition) for event, condition in refused.items() if condition)
