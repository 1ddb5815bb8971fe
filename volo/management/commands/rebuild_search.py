from typing import Any

from django.core.management import BaseCommand

from volo.search.indexing import rebuild


class Command(BaseCommand):
    help = "Index the register afresh for full-text search. Needed only after rows were written behind VOLO's back."

    def handle(self, **options: Any) -> None:
        rebuild()
        self.stdout.write("Rebuilt the search index.")
