from typing import Any

from django.core.management import BaseCommand, CommandParser

from evidence.importers.source_checks import check_sources


class Command(BaseCommand):
    help = "Check cited sources for dead links, archive copies and retractions, and put what is found on the desk."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="Say what is found, and write nothing.")

    def handle(self, *, dry_run: bool, **options: Any) -> None:
        report = check_sources(dry_run=dry_run)
        for kind, title, subject in report.items:
            self.stdout.write(f"{kind}: {title} ({subject})")
        for note in report.notes:
            self.stdout.write(note)
        self.stdout.write(f"Dry run, nothing written. {report}" if dry_run else str(report))
