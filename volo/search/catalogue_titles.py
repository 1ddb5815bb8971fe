"""Filing the catalogue's job titles for Find my job. It takes seconds, so importers do it and readers never."""

import tomllib
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any
from zlib import crc32

from django.conf import settings
from django.db import connection

from common.db.locking import register_lock
from occupations.models import Entry, EntryTitle, Statement
from volo.search import shelves
from volo.search.layers import shelve_passages, shelve_titles
from volo.search.names import Standing, Title, forms_of

ENGLISH, FOREIGN = "english", "foreign"
# Goes up when titles come to be filed differently, so that the next migration files them again.
FORMAT = 1


def everyday_titles() -> dict[str, list[str]]:
    """Titles that the catalogue lacks, most of them British, by O*NET code."""
    return tomllib.loads((Path(settings.CONTENT_DIR) / "fixtures" / "everyday_titles.toml").read_text("utf-8"))


@register_lock()
def index_titles(**signal: Any) -> None:
    shelves.store(_recipe(), _layers())


def titles_are_indexed() -> bool:
    has_table = shelves.TABLE in connection.introspection.table_names()
    return has_table and shelves.stored_version().startswith(f"{_recipe()}-")


def _recipe() -> str:
    return f"{FORMAT}.{crc32(repr(everyday_titles()).encode()):x}"


def _layers() -> Iterator[tuple[str, shelves.Filed]]:
    if entries := Entry.objects.filter(retired=False).in_bulk():
        shelf, columns = shelve_titles(_onet_titles(entries))
        yield ENGLISH, (shelf | shelve_passages(_passages(entries)), columns)


def _passages(entries: dict[int, Entry]) -> Iterator[tuple[int, str]]:
    statements = Statement.objects.current().filter(entry__retired=False).order_by().values_list("entry", "text")
    return chain(((pk, entry.description) for pk, entry in entries.items()), statements.iterator())


def _onet_titles(entries: dict[int, Entry]) -> Iterator[Title]:
    everyday = everyday_titles()
    for pk, entry in entries.items():
        for text in (entry.title, *everyday.get(entry.code, ())):
            yield Title(text, pk, Standing.OWN)
    rows = EntryTitle.objects.order_by("pk").values_list("entry", "title", "short_title", "reported")
    for pk, title, short_title, reported in rows.iterator():
        if pk in entries:
            for text in forms_of(title, short_title):
                yield Title(text, pk, Standing.REPORTED if reported else Standing.LISTED)
