from contextlib import suppress
from typing import Any

from django.core.management.commands import migrate
from django.db import Error

from common.db import frozen
from volo.server import freshness_triggers, release


class Command(migrate.Command):
    """Django's own, which sends no signal when it fails. The triggers that it took off must go back even then."""

    def handle(self, *args: Any, **options: Any) -> None:
        if options["plan"] or options["check_unapplied"] or options["prune"]:
            super().handle(*args, **options)
            return
        freshness_triggers.simplify_triggers()
        release.note_migrated_by("")
        try:
            super().handle(*args, **options)
        except BaseException:
            # If the database itself has gone, the first error is the one to tell. The next command starts again.
            with suppress(Error):
                frozen.freeze(using=options["database"])
                freshness_triggers.install_triggers()
            raise
        release.note_migrated_by(release.this_code())
