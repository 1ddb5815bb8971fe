from typing import Any

from django.core.management import BaseCommand, CommandParser

from evidence.importers.source_copies import copy_sources


class Command(BaseCommand):
    help = "Keep a private copy of each cited source that has none, and put sources that have changed on the desk."

    def add_arguments(self, parser: CommandParser) -> None:
        which = parser.add_mutually_exclusive_group()
        which.add_argument("--refresh", action="store_true", help="Fetch the others again too.")
        which.add_argument("--due", action="store_true", help="Fetch those never tried, or not tried for a month.")
        parser.add_argument("--dry-run", action="store_true", help="Say what would be kept, and write nothing.")

    def handle(self, *, refresh: bool, due: bool, dry_run: bool, **options: Any) -> None:
        report = copy_sources(refresh=refresh, due=due, dry_run=dry_run)
        for outcome, title, detail in report.items:
            self.stdout.write(f"{outcome}: {title} ({detail})")
        for note in report.notes:
            self.stdout.write(note)
        self.stdout.write(f"Dry run, nothing written. {report}" if dry_run else str(report))
