"""Bases for the commands that stand in for those of Django and its apps, which would do harm here as they are."""

from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from common.output_files import Kind, writing

SCHEMA = Kind("API schema", rb'\{?\s*"?openapi"?:')


class WritesFile(BaseCommand):
    """Goes before a command that would write over whatever its option names."""

    file_option = "file"
    file_kind: Kind

    def handle(self, *args: Any, **options: Any) -> None:
        if not options[self.file_option]:
            super().handle(*args, **options)
            return
        with writing(Path(options[self.file_option]), self.file_kind) as unfinished:
            super().handle(*args, **options | {self.file_option: str(unfinished)})


class RewritesHistory(BaseCommand):
    """Goes before one of simple-history's commands, which keeps its options so that any use of it gets this answer."""

    help = "Not available: VOLO needs its history as it is."

    def handle(self, *args: Any, **options: Any) -> None:
        raise CommandError(
            "VOLO does not run this command. Its history holds the wording that readers saw, "
            "which ?as_of= shows, so none of it may be removed or made up. Nothing was changed."
        )
