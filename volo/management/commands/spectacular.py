from typing import Any

from drf_spectacular.management.commands import spectacular

from volo.management.guarded import SCHEMA, WritesFile
from volo.website.identity import site_if_possible


class Command(WritesFile, spectacular.Command):
    file_kind = SCHEMA

    def handle(self, *args: Any, **options: Any) -> None:
        site_if_possible()  # The schema takes its title from the last that was known.
        super().handle(*args, **options)
