from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandParser

from accounts.models import User
from common.imports.running import Outcome, Problems, TextImportCommand
from evidence.assessment_drafts.files import Found, import_assessments, paths_in, read_drafts
from evidence.management.commands.import_records import UNNAMED
from evidence.models import Contributor, ContributorKind


class Command(TextImportCommand):
    help = "Put assessment drafts on the desk, from a JSON or TOML file or a folder of them. Nothing is published."
    file_metavar = "PATH"

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        writer = parser.add_mutually_exclusive_group()
        writer.add_argument("--as", dest="username", help="The account of the person who wrote the drafts.")
        writer.add_argument("--model", help="The name of the model that wrote them, as readers should see it.")

    def read(self, file: str) -> list[Found]:
        found: list[Found] = []
        notes: list[str] = []
        with Problems() as problems:
            for path in paths_in(Path(file)):
                with problems.at(path.name):
                    found += read_drafts(self.open(str(path)))
                    notes += self.reading_notes
        self.reading_notes = notes
        return found

    def load(self, found: list[Found], /, **options: Any) -> Outcome:
        outcome = import_assessments(found, by=_writer(options["username"], options["model"]))
        if not options["username"] and not options["model"]:
            outcome.notes.append(f"Readers will see “{UNNAMED}” as the writer. To name one, use --as or --model.")
        return outcome


def _writer(username: str | None, model: str | None) -> Contributor:
    if username:
        user = User.objects.filter(username=username).first()
        if user is None or not user.has_perm("evidence.add_assessmentdraft"):
            raise ValidationError(f"No active account named “{username}” may add assessment drafts.")
        return Contributor.for_user(user)
    writer = Contributor(name=model or UNNAMED, kind=ContributorKind.MODEL if model else ContributorKind.PERSON)
    if known := Contributor.objects.filter(name=writer.name, kind=writer.kind, user=None).first():
        return known
    writer.full_clean()
    writer.save()
    return writer
