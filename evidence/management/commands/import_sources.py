from typing import Any

from common.imports.running import Outcome, TextImportCommand
from evidence.references import import_references, read_references
from evidence.references.reference import Reference


class Command(TextImportCommand):
    help = "Add sources from a reference manager’s export: RIS, BibTeX, BibLaTeX, CSL-JSON, PubMed or a table."

    def read(self, file: str) -> list[Reference]:
        return read_references(self.open(file))

    def load(self, references: list[Reference], /, **options: Any) -> Outcome:
        return import_references(references)
