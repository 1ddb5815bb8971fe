"""The entry point of both `volo` and `manage.py`."""

import gc
import os
import sys

import django
from django import db
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, get_commands

from volo.management.help import CommandLine
from volo.server import OBJECTS_BETWEEN_COLLECTIONS, one_line

# The apps whose commands manage the tables or need none, and our own stand-ins for such commands.
TOOLING = ("django.core", "django.contrib.staticfiles")
STAND_INS = ("dumpdata", "spectacular", "clean_duplicate_history", "clean_old_history", "populate_history")
# These migrate for themselves or, in the case of a backup, are most wanted before a migration.
SEE_TO_THE_TABLES = ("migrate", "serve", "backup", "restore")


def main() -> None:
    if os.name != "posix":
        sys.exit("VOLO runs on Linux and macOS. On Windows, run it under WSL.")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "volo.settings")
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        django.setup()
        if _needs_tables(sys.argv[1:]):
            from volo.server.setup import require_tables

            require_tables()
        CommandLine(sys.argv).execute()
    except (CommandError, ImproperlyConfigured, db.Error, OSError) as error:
        if "--traceback" in sys.argv:
            raise
        about = "Cannot use the database: " if isinstance(error, db.Error) else ""
        sys.exit(about + one_line(error))
    except KeyboardInterrupt:
        sys.exit("Stopped.")


def _needs_tables(arguments: list[str]) -> bool:
    if not arguments or arguments[0] in (*STAND_INS, *SEE_TO_THE_TABLES) or {"-h", "--help"} & set(arguments):
        return False
    return get_commands().get(arguments[0], "django.core") not in TOOLING
