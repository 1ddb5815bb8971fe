from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.core.management.commands import dumpdata

from common.output_files import Kind
from volo.management.guarded import WritesFile


class Command(WritesFile, dumpdata.Command):
    file_option = "output"
    # JSON or JSON Lines, no rows at all, YAML, XML.
    file_kind = Kind("dump", rb'\[?\s*\{\s*"model":|\[\s*\]\s*$|- model:|<\?xml[^>]*>\s*<django-objects')

    def handle(self, *args: Any, **options: Any) -> None:
        # Django would drop the ending, and write to another file than the one named.
        if Path(options["output"] or "").suffix == ".zip":
            raise CommandError("A dump cannot take the place of a zip, nor be one. Name a file such as dump.json.gz.")
        super().handle(*args, **options)
