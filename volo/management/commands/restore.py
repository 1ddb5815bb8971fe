from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from volo.backup.followers import FromBackup
from volo.backup.restoring import restore_backup


class Command(BaseCommand):
    help = "Bring a backup back whole, on SQLite or PostgreSQL. The site can keep serving."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a file that the backup command wrote")
        parser.add_argument("--replace", action="store_true", help="discard what this register holds now")
        parser.add_argument(
            "--followers",
            type=FromBackup,
            choices=list(FromBackup),
            help="in a new database: keep the backup's followers, if none can have left since, or ask each again",
        )

    def handle(self, *, file: Path, replace: bool, followers: FromBackup | None, **options: Any) -> None:
        try:
            rows, taken_at, carried_over, of_followers = restore_backup(file, replace=replace, followers=followers)
        except (OSError, DatabaseError) as error:
            raise CommandError(f"Nothing was restored, and the old data is still in place: {error}") from error
        self.stdout.write(f"Restored {rows:,} rows, as they were at {taken_at:%Y-%m-%d %H:%M:%S} UTC.")
        for name, count in carried_over.items():
            self.stdout.write(f"Kept as they were before this restore, {name}: {count:,}.")
        if of_followers:
            self.stdout.write(of_followers)
