from typing import Any

from django.core.management import CommandParser

from common.imports.runs import ImportReport, TextImportCommand
from evidence.importers.day_order import add_day_order_options
from evidence.importers.references import import_references, read_references
from evidence.importers.references.reference import Reference


class Command(TextImportCommand):
    help = "Add sources from a reference manager’s export: RIS, BibTeX, BibLaTeX, CSL-JSON, PubMed or a table."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        add_day_order_options(parser)

    def read(self, file: str) -> list[Reference]:
        return read_references(self.open(file))

    def load(self, references: list[Reference], /, **options: Any) -> ImportReport:
        return import_references(references, day_first=options["day_first"])
