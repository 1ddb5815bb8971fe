import os

from evidence.management.commands import flush
from tests.contents import Contents, as_migrated, triggers


class Command(flush.Command):
    """Django flushes after each test that commits, and makes every permission and trigger anew. This puts rows back."""

    def handle(self, *args, **options):
        is_after_a_test = os.environ.get("PYTEST_CURRENT_TEST", "").endswith("(teardown)")
        if not is_after_a_test or triggers() != as_migrated().triggers:
            super().handle(*args, **options)
        if is_after_a_test:
            as_migrated().replace(Contents())
