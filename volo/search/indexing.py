"""What full-text search reads, and keeping its tables in step with the register."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.models import QuerySet

from common.db.locking import register_lock
from evidence.models import PROSE_SECTIONS, Edition
from occupations.models import Entry, Occupation, Task
from volo.search.engines import engine
from volo.search.job_titles import index_table
from volo.search.job_titles.catalogue_titles import index_titles, titles_are_indexed
from volo.search.models import TEXTS
from volo.search.words import stems

Searchable = Edition | Occupation | Task
TABLES = {model: text._meta.db_table for model, text in TEXTS.items()}
BATCH = 500


def title_of(item: Searchable) -> str:
    return item.headline if isinstance(item, Edition) else item.title


def with_passages(rows: QuerySet[Any]) -> QuerySet[Any]:
    """Loads ahead what `passages` reads."""
    return rows.prefetch_related(*{Edition: ["citations"], Occupation: ["entries__statements"], Task: []}[rows.model])


def passages(item: Searchable) -> list[str]:
    """The searchable text below the item's title."""
    if isinstance(item, Task):
        return [item.description]
    if isinstance(item, Occupation):
        # The page of an occupation from the catalogue shows its O*NET statements.
        entries = item.entries.all() if item.from_catalogue else ()
        return [item.summary, *(each.text for entry in entries for each in entry.statements.all() if not each.retired)]
    sources = [source_passage(each.details) for each in item.citations.all()]
    return [*(getattr(item, name) for name in PROSE_SECTIONS), item.region, item.interested_party, *sources]


def source_passage(details: Mapping[str, Any]) -> str:
    return " ".join([details["title"], details["publisher"], *details.get("authors", [])])


@register_lock()
def rebuild() -> None:
    """Index everything afresh. Call it after writing rows without `save()`."""
    _index_text()
    index_titles()


@register_lock()
def restore(backup: Database) -> None:
    """The same for a restored register. Its job titles come ready filed, unless an older release filed them."""
    _index_text()
    index_table.copy(backup, connection)
    if not titles_are_indexed():
        index_titles()


def _index_text() -> None:
    for table in TABLES.values():
        engine().start_afresh(table)
    _write(Edition, with_passages(Edition.objects.published()).iterator(BATCH))
    index_tasks(Task.objects.iterator(BATCH))
    index_occupations()


def install(**kwargs: Any) -> None:
    """Runs after every migration, and after every flush, which empties only the tables that Django manages."""
    tables = set(connection.introspection.table_names(include_views=True))
    if not tables.issuperset([Edition._meta.db_table, Entry._meta.db_table]):
        return
    with register_lock():
        is_stale = not Occupation.objects.exists() or not titles_are_indexed()
        if is_stale or not tables.issuperset(TABLES.values()):
            _index_text()
        if is_stale:
            index_titles()


def index_occupations(**kwargs: Any) -> None:
    _write(Occupation, with_passages(Occupation.objects.all()).iterator(BATCH))


def index_tasks(tasks: Iterable[Task], **kwargs: Any) -> None:
    _write(Task, tasks)


def index_saved(instance: Searchable, raw: bool, **kwargs: Any) -> None:
    # A superseded or retracted edition stays in the index, for searches as of an earlier day.
    if not raw and (not isinstance(instance, Edition) or instance.published_at):
        _write(type(instance), [instance])


def _write(model: type[Searchable], items: Iterable[Searchable]) -> None:
    rows = ((item.pk, stems(title_of(item)), stems(" ".join(passages(item)))) for item in items)
    while batch := list(islice(rows, BATCH)):
        engine().write(TABLES[model], batch)
