from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandParser

from common.imports.runs import ImportCommand, ImportReport
from occupations.catalogue.full_import import load_parts, read_parts
from occupations.catalogue.publishers_files import Content, Gathered, Part, gather_downloads, gather_folder

Read = tuple[list[tuple[Part, Content]], Gathered]


class Command(ImportCommand):
    help = (
        "Loads every publisher’s file that it recognises in a folder: the O*NET database, pay, projections, exposure "
        "studies, ESCO, ISCO and fields of study. With no folder, it downloads those that have a public address."
    )
    # As in import_onet: the checks would import every page for nothing.
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FOLDER", nargs="?", help="Searched at any depth, zips included.")
        parser.add_argument("--dry-run", action="store_true", help="Say what would happen, and write nothing.")

    def read(self, file: str | None) -> Read:
        gathered = gather_downloads(settings.CATALOGUE_URLS) if file is None else gather_folder(Path(file))
        return read_parts(gathered), gathered

    def load(self, content: Read, /, **options: Any) -> ImportReport:
        return load_parts(*content, in_full=options["verbosity"] > 1)
