from typing import Any

from common.imports.runs import ImportCommand, ImportReport
from occupations.catalogue.loading import load_release
from occupations.catalogue.parsing import Release, read_release
from occupations.catalogue.release_files import files_at


class Command(ImportCommand):
    help = "Loads an O*NET release as downloaded: a zip, a folder or an http(s) address; text, Excel or CSV."
    file_metavar = "PATH_OR_URL"
    # The checks import every page and the whole API, which would add a fifth to the time.
    requires_system_checks = []

    def read(self, file: str) -> Release:
        return read_release(files_at(file), file)

    def load(self, content: Release, /, **options: Any) -> ImportReport:
        return load_release(content)
