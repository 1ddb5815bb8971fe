from typing import Any

from django.core.management import CommandParser

from common.imports.runs import ImportReport, TextImportCommand
from occupations.figures.loading import load_figures
from occupations.figures.parsing import FigureFile, read_figures


class Command(TextImportCommand):
    help = "Loads published figures on jobs, pay, projections or exposure. The file is recognised by its columns."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--year", type=int, help="The year of a yearly survey, if the file no longer names it.")

    def read(self, file: str) -> FigureFile:
        return read_figures(self.open(file))

    def load(self, content: FigureFile, /, **options: Any) -> ImportReport:
        return load_figures(content, year=options["year"])
