from typing import Any

from django.core.management import CommandParser

from common.imports.runs import ImportReport, TextImportCommand
from common.imports.tables import Table
from evidence.importers.day_order import add_day_order_options
from evidence.importers.spreadsheets import import_records, read_records
from evidence.management.accounts import writer_for


class Command(TextImportCommand):
    help = "Add records from a CSV, TSV or XLSX file, as drafts. Records already on file are left as they are."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--as",
            dest="username",
            help="The drafts’ writer, who then cannot co-sign them. Needed if there are several accounts.",
        )
        add_day_order_options(parser)

    def read(self, file: str) -> Table:
        return read_records(self.open(file))

    def load(self, table: Table, /, **options: Any) -> ImportReport:
        writer = writer_for(options["username"], "evidence.add_record", "records")
        return import_records(table, by=writer, day_first=options["day_first"])
