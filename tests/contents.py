"""Putting rows back is much quicker than making them, so what many tests start from is made once and remembered."""

from copy import deepcopy
from functools import cache, wraps

from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.core.management.color import no_style
from django.db import connection

from common.db import frozen
from evidence.models import Stage, Technology
from volo.backup.tables import stored_models
from volo.search import indexing

VOCABULARY = {Stage, Stage.history.model, Technology, Technology.history.model}


class Contents:
    """Every row of every model, as the database holds them now."""

    def __init__(self):
        self.rows = {model: _read(model) for model in stored_models(apps)}
        self.triggers = triggers()

    def differing_from(self, other):
        return [model for model, rows in self.rows.items() if rows != other.rows[model]]

    def replace(self, present):
        if not (models := self.differing_from(present)):
            return
        with frozen.thawed(), connection.cursor() as cursor:
            for model in models:
                table, columns = model._meta.db_table, _columns(model)
                cursor.execute(f"DELETE FROM {table}")
                if rows := self.rows[model]:
                    values = ", ".join(["%s"] * len(columns))
                    cursor.executemany(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({values})", rows)
            for statement in connection.ops.sequence_reset_sql(no_style(), filter(self.rows.get, models)):
                cursor.execute(statement)
            indexing.rebuild()
        if ContentType in models:
            ContentType.objects.clear_cache()


@cache
def as_migrated():
    """First called before any test has run."""
    return Contents()


def built_once(build):
    """For a fixture that only writes rows. Each test gets its own copy of them, and of what the fixture returns.

    Name it before any other fixture that writes: beside their rows it has to be built again.
    """
    remembered = {}

    @wraps(build)
    def fixture(**fixtures):
        present = Contents()
        written = present.differing_from(as_migrated())
        if not VOCABULARY.issuperset(written):
            return build(**fixtures)
        start = tuple(len(present.rows[model]) for model in written)
        if start in remembered:
            contents, result = remembered[start]
            contents.replace(present)
            return deepcopy(result)
        result = build(**fixtures)
        remembered[start] = Contents(), deepcopy(result)
        return result

    return fixture


def _columns(model):
    return [f'"{field.column}"' for field in model._meta.local_concrete_fields if not field.generated]


def _read(model):
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(_columns(model))} FROM {model._meta.db_table} ORDER BY 1")
        return cursor.fetchall()


def triggers():
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT sql FROM sqlite_master WHERE type = 'trigger'")
        else:
            cursor.execute("SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal")
        return set(cursor.fetchall())
