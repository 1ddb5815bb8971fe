"""Database triggers that refuse to rewrite an edition, a judgement or a log, whatever program tries.

They are taken off for the length of a migration and put back after it: SQLite loses a table's triggers when it
alters the table, and a data migration may have good reason to rewrite rows.
"""

from typing import Any

from django.apps import apps as installed_apps
from django.db import connections

# The columns that the acts still change once a row exists. Every other column of these models is frozen.
UNFROZEN = {
    "Edition": {"state", "number", "cosigned_by", "cosigned_at", "published_by", "published_at", "ended_at"},
    "EditionCitation": {"source"},  # Merging two sources; the edition keeps its own copy of the details.
    "EditionBearing": set(),
    "Judgement": {"replaced_at"},
    "Ground": set(),
    "ReviewFlag": set(),
    "Act": set(),
    "Change": set(),
}
REFUSAL = "This is frozen. Add a new edition or judgement instead."


def thaw(*, using: str, **signal: Any) -> None:
    connection = connections[using]
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("DROP FUNCTION IF EXISTS refuse_rewrite CASCADE")
        else:
            for name in UNFROZEN:
                cursor.execute(f"DROP TRIGGER IF EXISTS frozen_{name}")


def freeze(*, using: str, apps: Any = installed_apps, **signal: Any) -> None:
    thaw(using=using)
    connection = connections[using]
    postgres = connection.vendor == "postgresql"
    with connection.cursor() as cursor:
        if postgres:
            cursor.execute(
                "CREATE FUNCTION refuse_rewrite() RETURNS trigger LANGUAGE plpgsql AS "
                f"$$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = '{REFUSAL}'; END $$"
            )
        differs = "IS DISTINCT FROM" if postgres else "IS NOT"
        refuse = "EXECUTE FUNCTION refuse_rewrite()" if postgres else f"BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END"
        for model in apps.get_models():
            if model._meta.app_label != "evidence" or (name := model.__name__) not in UNFROZEN:
                continue
            columns = [field.column for field in model._meta.fields if field.name not in UNFROZEN[name]]
            changed = " OR ".join(f'OLD."{column}" {differs} NEW."{column}"' for column in columns)
            cursor.execute(
                f"CREATE TRIGGER frozen_{name} BEFORE UPDATE ON {model._meta.db_table} "
                f"FOR EACH ROW WHEN ({changed}) {refuse}"
            )
