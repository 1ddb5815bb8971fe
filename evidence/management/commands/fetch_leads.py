from typing import Any

from django.core.management import BaseCommand, CommandParser

from evidence.inbox.ranking import sort_inbox
from evidence.inbox.watches import read_watches
from evidence.models import Watch


class Command(BaseCommand):
    help = "Read every watch that is on, and rank the inbox."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--due", action="store_true", help="Read a feed at most hourly, and a search daily.")
        parser.add_argument("--dry-run", action="store_true", help="Say what is found, and write nothing.")

    def handle(self, *, due: bool, dry_run: bool, **options: Any) -> None:
        report = read_watches(list(Watch.objects.due() if due else Watch.objects.on()), dry_run=dry_run)
        if not dry_run:
            sort_inbox()
        for watch, title, _ in report.items if dry_run or options["verbosity"] > 1 else ():
            self.stdout.write(f"{watch}: {title}")
        for note in report.notes:
            self.stdout.write(note)
        self.stdout.write(f"Dry run, nothing written. {report}" if dry_run else str(report))
