from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from volo.backup.restoring import restore_backup


class Command(BaseCommand):
    help = "Bring a backup back whole, on SQLite or PostgreSQL. The site can keep serving."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a file that the backup command wrote")
        parser.add_argument("--replace", action="store_true", help="discard what this register holds now")

    def handle(self, *, file: Path, replace: bool, **options: Any) -> None:
        try:
            rows, taken_at, carried_over = restore_backup(file, replace=replace)
        except (OSError, DatabaseError) as error:
            raise CommandError(f"Nothing was restored, and the old data is still in place: {error}") from error
        self.stdout.write(f"Restored {rows:,} rows, as they were at {taken_at:%Y-%m-%d %H:%M:%S} UTC.")
        for name, count in carried_over.items():
            self.stdout.write(f"Kept as they were before this restore, {name}: {count:,}.")
