from typing import Any

from django.core.management import CommandParser

from common.imports.runs import ImportCommand, ImportReport
from evidence.importers.starter import offer_starter


class Command(ImportCommand):
    help = "Offer the starter register's new and corrected occupations and records, as private drafts on the desk."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="Say what would happen, and write nothing.")
        parser.set_defaults(file="")

    def read(self, file: str) -> None:
        """The files are VOLO's own."""

    def load(self, content: None, /, **options: Any) -> ImportReport:
        return offer_starter()
