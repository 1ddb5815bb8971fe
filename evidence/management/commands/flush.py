from typing import Any

from django.core.management.commands import flush

from common.db import frozen


class Command(flush.Command):
    """Django's own, which asks before it empties the database, and which the frozen rows would otherwise refuse."""

    def handle(self, *args: Any, **options: Any) -> None:
        with frozen.thawed(options["database"]):
            super().handle(*args, **options)
