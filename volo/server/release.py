"""The database remembers which code last finished migrating it, so that a plain restart need write nothing."""

from hashlib import sha256
from pathlib import Path

from django.db import connection

PACKAGES = ("volo", "evidence", "occupations", "accounts", "common")
SUBJECT = "migrated by"


def this_code() -> str:
    """Not the migrations alone: a release may change only its triggers or roles, which `migrate` also installs."""
    top = Path(__file__).resolve().parents[2]
    files = sorted(file for package in PACKAGES for file in (top / package).rglob("*.py"))
    return sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def migrated_by() -> str:
    """Empty if the last migration was cut short."""
    if "volo_token" not in connection.introspection.table_names():
        return ""
    with connection.cursor() as cursor:
        cursor.execute("SELECT max(token) FROM volo_token WHERE subject = %s", [SUBJECT])
        return cursor.fetchone()[0] or ""


def note_migrated_by(code: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO volo_token VALUES (%s, %s) ON CONFLICT (subject) DO UPDATE SET token = excluded.token",
            [SUBJECT, code],
        )
