"""Database triggers that refuse to rewrite an edition, a judgement or a log, whatever program tries.

They are taken off for the length of a migration and put back after it: SQLite loses a table's triggers when it
alters the table, and a data migration may have good reason to rewrite rows.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database

# The columns that the acts still change once a row exists. Every other column of these tables is frozen.
UNFROZEN: dict[str, set[str]] = {
    "Edition": {"state", "number", "cosigned_by", "cosigned_at", "published_by", "published_at", "ended_at"},
    "Edition_occupations": set(),
    "Edition_writers": set(),
    "EditionCitation": {"source"},  # Merging two sources; the edition keeps its own copy of the details.
    "EditionBearing": set(),
    "EditionFinding": set(),
    "EditionMeasure": set(),
    "RecordSlug": set(),
    "Judgement": {"replaced_at"},
    "Judgement_writers": set(),
    "Judgement_draws_on": set(),
    "Answer": {"replaced_at"},
    "Answer_writers": set(),
    "Answer_draws_on": set(),
    "AnswerFlag": set(),
    "Ground": set(),
    "ReviewFlag": set(),
    "NoteVersion": {"state", "ended_at"},
    "NoteVersion_writers": set(),
    "NoteVersionSection": set(),
    "NoteVersionSection_editions": set(),
    "NoteFlag": set(),
    "Act": set(),
    "SavedDraft": set(),
    "Change": set(),
}
# Of those, only these may change again once they have a value.
CHANGEABLE = {"state", "source"}
# Further changes that are refused.
NO_UPDATE = {
    "Edition": [
        "OLD.ended_at IS NOT NULL AND OLD.state <> NEW.state",
        "OLD.published_at IS NULL AND NEW.published_at < OLD.submitted_at",
        "OLD.published_at IS NOT NULL AND OLD.cosigned_at IS NULL AND NEW.cosigned_at IS NOT NULL",
    ],
    "NoteVersion": ["OLD.ended_at IS NOT NULL AND OLD.state <> NEW.state"],
}
_ANNOUNCED = "EXISTS (SELECT 1 FROM evidence_change WHERE {})"
_SIGNED = (
    "EXISTS (SELECT 1 FROM evidence_edition "
    "WHERE id = NEW.edition_id AND (published_at IS NOT NULL OR cosigned_at IS NOT NULL))"
)
# When a row may not be added: nothing joins an edition that is signed, or a judgement or note that is announced.
NO_INSERT = {
    **{name: _SIGNED for name in UNFROZEN if name.startswith("Edition")},
    "Edition": "NEW.published_at IS NOT NULL",
    "Ground": _ANNOUNCED.format("judgement_id = NEW.judgement_id"),
    "Judgement_draws_on": _ANNOUNCED.format("judgement_id = NEW.judgement_id"),
    "Answer_draws_on": "NOT (SELECT draws_on_stated FROM evidence_answer WHERE id = NEW.answer_id)",
    "NoteVersion_writers": _ANNOUNCED.format("note_version_id = NEW.noteversion_id"),
    "NoteVersionSection": _ANNOUNCED.format("note_version_id = NEW.version_id"),
    "NoteVersionSection_editions": _ANNOUNCED.format(
        "note_version_id = (SELECT version_id FROM evidence_noteversionsection WHERE id = NEW.noteversionsection_id)"
    ),
}
# When a row may not be deleted. A draft that was never submitted can be, with its history.
NO_DELETE = {name: "TRUE" for name in UNFROZEN if name != "SavedDraft"} | {"Act": "OLD.edition_id IS NOT NULL"}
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
    for name, unfrozen in UNFROZEN.items():
        if (table := f"evidence_{name.lower()}") not in tables:
            continue
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT * FROM {table} LIMIT 0")
            columns = [column[0] for column in cursor.description]
        changes = list(NO_UPDATE.get(name, []))
        for column in columns:
            change, field = f'OLD."{column}" {differs} NEW."{column}"', column.removesuffix("_id")
            if field not in unfrozen:
                changes.append(change)
            elif field not in CHANGEABLE:
                changes.append(f'OLD."{column}" IS NOT NULL AND {change}')
        yield table, "UPDATE", " OR ".join(changes)
        if name in NO_INSERT:
            yield table, "INSERT", NO_INSERT[name]
        if name in NO_DELETE:
            yield table, "DELETE", NO_DELETE[name]
