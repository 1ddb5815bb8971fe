from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandParser

from common.imports.runs import ImportReport, TextImportCommand
from evidence.importers.day_order import add_day_order_options
from evidence.importers.references import import_references, read_references
from evidence.importers.references.reference import Reference
from evidence.management.accounts import writer_for
from evidence.models import Contributor


class Command(TextImportCommand):
    help = "Add sources from a reference manager’s export: RIS, BibTeX, BibLaTeX, CSL-JSON, PubMed or a table."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--as",
            dest="username",
            help="Who adds authors to sources that records cite. Needed for that if there are several accounts.",
        )
        add_day_order_options(parser)

    def read(self, file: str) -> list[Reference]:
        return read_references(self.open(file))

    def load(self, references: list[Reference], /, **options: Any) -> ImportReport:
        return import_references(references, by=_writer(options["username"]), day_first=options["day_first"])


def _writer(username: str | None) -> Contributor | None:
    """Most imports change no record, and so need nobody's name."""
    try:
        return writer_for(username, "evidence.change_source", "sources")
    except ValidationError:
        if username is None:
            return None
        raise
