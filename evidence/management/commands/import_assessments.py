from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from common.imports.runs import ImportReport, Problems, TextImportCommand
from evidence.importers.assessment_files import Found, import_assessments, paths_in, read_drafts
from evidence.management.accounts import writer_for
from evidence.models import Contributor, ContributorKind


class Command(TextImportCommand):
    help = "Put assessment drafts on the desk, from a JSON or TOML file or a folder of them. Nothing is published."
    file_metavar = "PATH"

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--as", dest="username", help="Who brings them in. Needed if there are several accounts.")
        parser.add_argument("--model", help="The name of the model that wrote them, as readers should see it.")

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

    def load(self, found: list[Found], /, **options: Any) -> ImportReport:
        person = writer_for(options["username"], "evidence.add_assessmentdraft", "assessment drafts")
        return import_assessments(found, by=_model(options["model"]) if options["model"] else person, entered_by=person)


def _model(name: str) -> Contributor:
    writer = Contributor(name=name, kind=ContributorKind.MODEL)
    if known := Contributor.objects.filter(name=writer.name, kind=writer.kind, user=None).first():
        return known
    writer.full_clean()
    writer.save()
    return writer
