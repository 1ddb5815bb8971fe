from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from common.imports.runs import ImportReport, TextImportCommand
from evidence.importers.day_order import add_day_order_options
from evidence.importers.references import read_references
from evidence.importers.references.reference import Reference
from evidence.inbox.files import import_leads
from evidence.inbox.ranking import sort_inbox


class Command(TextImportCommand):
    help = (
        "Add leads from a reference manager’s export, or from a table with title and any of abstract, url, doi, date "
        "and decision. Then rank the inbox."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        add_day_order_options(parser)

    def read(self, file: str) -> tuple[str, list[Reference]]:
        return Path(file).name, read_references(self.open(file))

    def load(self, content: tuple[str, list[Reference]], /, **options: Any) -> ImportReport:
        name, references = content
        return import_leads(references, name=name, day_first=options["day_first"])

    def handle(self, **options: Any) -> None:
        super().handle(**options)
        if not options["dry_run"]:
            sort_inbox()
