"""Where things are kept: the data folder, the secret key and the database."""

import sqlite3
from pathlib import Path
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from django.core.management.utils import get_random_secret_key
from environ import Env
from platformdirs import user_data_path

from volo.settings.environment import text

_package = Path(__file__).resolve().parent.parent
_installed = (_package / "bundled").is_dir()

# A wheel carries templates and fixtures inside the package; a checkout keeps them at its top, with its data.
CONTENT_DIR = _package / "bundled" if _installed else _package.parent
_default_home = user_data_path("volo") if _installed else CONTENT_DIR / ".volo"
VOLO_HOME = Path(text("VOLO_HOME") or _default_home).expanduser().absolute()
try:
    VOLO_HOME.mkdir(mode=0o700, parents=True, exist_ok=True)
except OSError as _problem:
    raise ImproperlyConfigured(f"VOLO_HOME must be a folder that you can write to: {_problem}.") from None


def _in_home(name: str) -> Path:
    """A file in the data folder. If it is new, only its owner can read it."""
    if not (path := VOLO_HOME / name).exists():
        path.touch(mode=0o600)
    return path


def _generated_key() -> str:
    with _in_home("secret-key").open("r+") as file:
        # Of two processes that start together, the second waits here and then reads the first one's key.
        locks.lock(file, locks.LOCK_EX)
        if not (key := file.read().strip()):
            file.write(key := get_random_secret_key())
        return key


def _database(url: str) -> dict[str, Any]:
    # The message leaves the URL out, because it may hold a password.
    refusal = ImproperlyConfigured("DATABASE_URL must look like postgres://USER:PASSWORD@HOST:PORT/NAME.")
    if not url.startswith(("postgres://", "postgresql://", "sqlite:///")):
        raise refusal
    try:
        database: dict[str, Any] = Env.db_url_config(url)
    except ValueError:
        raise refusal from None
    if not database.get("NAME"):
        raise refusal
    return database


SECRET_KEY = text("VOLO_SECRET_KEY") or _generated_key()

if _url := text("DATABASE_URL"):
    _default = _database(_url)
else:
    _default = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(_in_home("volo.sqlite3"))}

_options: dict[str, Any]
if _default["ENGINE"].endswith("sqlite3"):
    # Django admits 3.31, but publishing needs the ids that only RETURNING gives back from a bulk insert.
    if sqlite3.sqlite_version_info < (3, 35):
        raise ImproperlyConfigured(
            f"VOLO needs SQLite 3.35 or later, and this Python has {sqlite3.sqlite_version}. "
            "Use a Python with a newer one, or name a PostgreSQL database in DATABASE_URL."
        )
    # IMMEDIATE makes a second writer wait its turn instead of failing halfway through.
    _options = {"transaction_mode": "IMMEDIATE", "timeout": 30, "init_command": "PRAGMA journal_mode=WAL"}
else:
    # A server that has gone silent must not hold a request for minutes.
    _options = {"connect_timeout": 5, "tcp_user_timeout": 10_000}

DATABASES = {
    "default": {
        **_default,
        "OPTIONS": _options | _default.get("OPTIONS", {}),
        "CONN_MAX_AGE": None,
        "CONN_HEALTH_CHECKS": True,
    }
}
