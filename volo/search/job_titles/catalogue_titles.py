"""Filing the catalogue's job titles for Find my job. It takes seconds, so importers do it and readers never."""

from collections.abc import Iterator
from itertools import chain
from typing import Any
from zlib import crc32

from django.db import connection

from common.db.locking import register_lock
from occupations.models import ConceptLabel, Entry, EntryTitle, Statement
from volo.search.fixtures import read_fixture
from volo.search.job_titles import index_table
from volo.search.job_titles.esco_titles import esco_titles, places_of_concepts
from volo.search.job_titles.index import fragments
from volo.search.job_titles.index_building import shelve_passages, shelve_titles
from volo.search.job_titles.names import Standing, Title, forms_of, genders_of, parts_of

ONET, ESCO, FOREIGN = "onet", "esco", "foreign"
# Goes up when words or titles come to be filed differently, so that the next migration indexes everything again.
FORMAT = 4


def everyday_titles() -> dict[str, list[str]]:
    """Titles that the catalogue lacks, most of them British, by O*NET code."""
    return read_fixture("everyday_titles.toml")


def everyday_titles_abroad() -> dict[str, dict[str, list[str]]]:
    """The same for each other language."""
    return read_fixture("everyday_titles_abroad.toml")


@register_lock()
def index_titles(**signal: Any) -> None:
    index_table.store(_recipe(), _layers())


def titles_are_indexed() -> bool:
    has_table = index_table.TABLE in connection.introspection.table_names()
    return has_table and index_table.stored_version().startswith(f"{_recipe()}-")


def _recipe() -> str:
    return f"{FORMAT}.{crc32(repr([everyday_titles(), everyday_titles_abroad()]).encode()):x}"


def _layers() -> Iterator[tuple[str, index_table.Filed]]:
    if not (entries := Entry.objects.filter(retired=False).in_bulk()):
        return
    shelf, columns = shelve_titles(_onet_titles(entries))
    spread = shelf["spread"]
    yield ONET, (shelf | shelve_passages(_passages(entries)), columns)
    del shelf
    ids = {entry.code: pk for pk, entry in entries.items()}
    labels, places = ConceptLabel.objects, places_of_concepts(ids)
    yield ESCO, shelve_titles(esco_titles(labels.filter(language="en"), places), spread=spread)
    foreign = chain(esco_titles(labels.exclude(language="en"), places), _titles_abroad(ids))
    yield FOREIGN, shelve_titles(foreign, terms=fragments)


def _titles_abroad(ids: dict[str, int]) -> Iterator[Title]:
    for language, by_code in everyday_titles_abroad().items():
        if ConceptLabel.objects.filter(language=language).exists():
            for code in sorted(by_code.keys() & ids.keys()):
                for text in chain(*map(genders_of, by_code[code])):
                    yield Title(text, ids[code], Standing.OWN, language=language)


def _passages(entries: dict[int, Entry]) -> Iterator[tuple[int, str]]:
    statements = Statement.objects.current().filter(entry__retired=False).order_by().values_list("entry", "text")
    return chain(((pk, entry.description) for pk, entry in entries.items()), statements.iterator())


def _onet_titles(entries: dict[int, Entry]) -> Iterator[Title]:
    everyday = everyday_titles()
    for pk, entry in entries.items():
        for text in (entry.title, *everyday.get(entry.code, ())):
            yield Title(text, pk, Standing.OWN)
        yield from (Title(part, pk, Standing.REPORTED) for part in parts_of(entry.title))
    rows = EntryTitle.objects.order_by("pk").values_list("entry", "title", "short_title", "reported")
    for pk, title, short_title, reported in rows.iterator():
        if pk in entries:
            for text in forms_of(title, short_title):
                yield Title(text, pk, Standing.REPORTED if reported else Standing.LISTED)
