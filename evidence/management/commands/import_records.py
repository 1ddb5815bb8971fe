from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandParser

from accounts.models import User
from common.imports.running import Outcome, TextImportCommand
from common.imports.tables import Table
from evidence.models import Contributor, ContributorKind
from evidence.spreadsheets import import_records, read_records

UNNAMED = "Unnamed user of the import command"


class Command(TextImportCommand):
    help = "Add records from a CSV, TSV or XLSX file, as drafts. Records already on file are left as they are."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--as",
            dest="username",
            help="The account that signs the drafts as their writer, and so cannot co-sign them.",
        )
        order = parser.add_mutually_exclusive_group()
        for name, day_first, reading in ("--day-first", True, "3 April"), ("--month-first", False, "4 March"):
            order.add_argument(
                name, dest="day_first", action="store_const", const=day_first, help=f"Read 03/04/2025 as {reading}."
            )

    def read(self, file: str) -> Table:
        return read_records(self.open(file))

    def load(self, table: Table, /, **options: Any) -> Outcome:
        return import_records(table, by=_signer(options["username"]), day_first=options["day_first"])


def _signer(username: str | None) -> Contributor:
    if username is None:
        # The command cannot know who ran it, and says so rather than borrow somebody's name.
        unnamed = {"name": UNNAMED, "kind": ContributorKind.PERSON, "user": None}
        return Contributor.objects.filter(**unnamed).first() or Contributor.objects.create(**unnamed)
    user = User.objects.filter(username=username).first()
    if user is None or not user.has_perm("evidence.add_record"):
        raise ValidationError(f"No active account named “{username}” may add records.")
    return Contributor.for_user(user)
