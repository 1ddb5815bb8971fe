"""What a restore must not undo: somebody's access was taken away, their details erased, or a name or page taken off."""

import json
from collections import Counter
from typing import Any, NamedTuple

from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.models import Model, Q, QuerySet

from volo.backup.tables import last_id

Values = dict[str, Any]


class Decision(NamedTuple):
    # What such rows are called when they are counted. Those that wait are stored under it, so it must not change.
    name: str
    model: str
    # Fields that never change, and that no row of another register has. An id alone will not do.
    known_by: tuple[str, ...]
    # The fields, links or rows of its own that the restored row takes from the present one.
    keeps: tuple[str, ...]
    # The rows on which it was made. With none, it is whatever each row has now, unless the backup is the newer.
    made_when: Q | None = None

    def rows(self) -> QuerySet[Any]:
        model: type[Model] = apps.get_model(self.model)
        return model._base_manager.all()


_ACCOUNT = ("pk", "date_joined")
_SIGN_IN = ("password", "email", "is_superuser", "is_staff", "groups", "totpdevice")
# A feature that lets somebody take something back adds a line. It must mark its row: a deleted one tells us nothing.
DECISIONS = (
    Decision("revoked tokens", "evidence.Token", ("digest",), ("revoked_at",), Q(revoked_at__isnull=False)),
    Decision("deactivated accounts", "accounts.User", _ACCOUNT, ("is_active",), Q(is_active=False)),
    Decision("changed accounts", "accounts.User", _ACCOUNT, _SIGN_IN),
    Decision("erased emails of readers", "evidence.Report", ("pk", "received_at"), ("contact",), Q(contact="")),
    Decision(
        "hidden profiles",
        "evidence.Profile",
        ("pk", "created_at"),
        ("is_public", "hidden_at"),
        Q(hidden_at__isnull=False),
    ),
    # On every version of such a page, because the backup may show an earlier one than was taken down.
    Decision(
        "pages taken down",
        "website.PageVersion",
        ("pk", "published_at"),
        ("ended_at",),
        ~Q(page__versions__ended_at=None),
    ),
    Decision(
        "withdrawn sign-offs", "evidence.SignOff", ("pk", "signed_at"), ("withdrawn_at",), Q(withdrawn_at__isnull=False)
    ),
)
# Decisions on rows that a backup was too old to have wait here, where no restore reaches, for a later one that does.
WAITING = "decisions waiting"


class Made(NamedTuple):
    name: str
    row: Values
    values: Values


def made_so_far(backup: Database) -> list[Made]:
    made, backup_is_newer = _waiting(), _is_newer(backup)
    for decision in DECISIONS:
        if decision.made_when is not None or not backup_is_newer:
            for row in decision.rows().filter(decision.made_when or Q()).iterator():
                made.append(Made(decision.name, _read(row, decision.known_by), _read(row, decision.keeps)))
    return made


def carry_over(made: list[Made]) -> Counter[str]:
    """Makes them again in the restored register, and counts those that it lacked."""
    by_name, carried, waiting = {each.name: each for each in DECISIONS}, Counter[str](), []
    for each in made:
        decision = by_name[each.name]
        if not (row := decision.rows().filter(**each.row).first()):
            waiting += [each] if decision.made_when else []
        elif changed := {name: new for name, new in each.values.items() if _read(row, (name,))[name] != new}:
            _write(row, changed)
            carried[each.name] += 1
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM volo_token WHERE subject = %s", [WAITING])
        cursor.execute("INSERT INTO volo_token VALUES (%s, %s)", [WAITING, json.dumps(waiting, default=str)])
    return carried


def _waiting() -> list[Made]:
    with connection.cursor() as cursor:
        cursor.execute("SELECT max(token) FROM volo_token WHERE subject = %s", [WAITING])
        return [Made(*each) for each in json.loads(cursor.fetchone()[0] or "[]")]


def _is_newer(backup: Database) -> bool:
    """As on a standby, the backup has seen work in the admin that this database never did. No restore lowers ids."""
    return last_id(LogEntry, backup) > last_id(LogEntry, connection)


def _read(row: Model, names: tuple[str, ...]) -> Values:
    values = {}
    for name in names:
        field: Any = row._meta.pk if name == "pk" else row._meta.get_field(name)
        if field.many_to_many:
            values[name] = sorted(getattr(row, name).values_list("pk", flat=True))
        elif field.one_to_many:
            values[name] = list(getattr(row, field.accessor_name).order_by("pk").values())
        else:
            values[name] = field.value_from_object(row)
    return values


def _write(row: Model, values: Values) -> None:
    for name, value in values.items():
        field: Any = row._meta.get_field(name)
        if field.many_to_many:
            getattr(row, name).set(field.related_model._base_manager.filter(pk__in=value))
        elif field.one_to_many:
            getattr(row, field.accessor_name).all().delete()
            for each in value:
                field.related_model._base_manager.create(**each | {"id": None})
        else:
            type(row)._base_manager.filter(pk=row.pk).update(**{name: value})
