from typing import Any

from common.imports.files import InputFile
from common.imports.running import ImportCommand, Outcome
from evidence.references import import_references, read_references
from evidence.references.reference import Reference


class Command(ImportCommand):
    help = "Add sources from a reference manager’s export: RIS, BibTeX, BibLaTeX, CSL-JSON or CSV."

    def read(self, file: str) -> list[Reference]:
        return read_references(InputFile.from_path(file))

    def load(self, references: list[Reference], /, **options: Any) -> Outcome:
        return import_references(references)
