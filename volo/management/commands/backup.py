from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError

from volo.backup.saving import take_backup


class Command(BaseCommand):
    help = "Copy everything in the database, drafts and accounts included, to one file. The site can stay in use."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="where to write it, such as volo-backup.zip")

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            rows = take_backup(file)
        except (OSError, DatabaseError) as error:
            raise CommandError(f"No backup was written: {error}") from error
        self.stdout.write(f"Backed up {rows:,} rows to {file}.")
