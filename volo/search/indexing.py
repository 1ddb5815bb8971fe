"""What full-text search reads, and keeping its tables in step with the register."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from django.db import connection

from evidence.models import PROSE_SECTIONS, Edition
from occupations.locking import register_lock
from occupations.models import Occupation, Task
from volo.search.engines import engine
from volo.search.models import EditionText, OccupationText, TaskText
from volo.search.words import stems

Searchable = Edition | Occupation | Task
TABLES = {
    Edition: EditionText._meta.db_table,
    Occupation: OccupationText._meta.db_table,
    Task: TaskText._meta.db_table,
}
BATCH = 500


def passages(item: Searchable) -> list[str]:
    """The searchable text below the item's title."""
    if isinstance(item, Task):
        return [item.description]
    if isinstance(item, Occupation):
        return [item.summary]
    sources = [f"{each.details['title']} {each.details['publisher']}" for each in item.citations.all()]
    return [*(getattr(item, name) for name in PROSE_SECTIONS), item.region, item.interested_party, *sources]


@register_lock()
def rebuild() -> None:
    """Index everything afresh. Call it after writing rows without `save()`, as a restore does."""
    for table in TABLES.values():
        engine().drop(table)
        engine().create(table)
    _write(Edition, Edition.objects.published().prefetch_related("citations").iterator(BATCH))
    _write(Occupation, Occupation.objects.iterator(BATCH))
    _write(Task, Task.objects.iterator(BATCH))


def install(**kwargs: Any) -> None:
    tables = set(connection.introspection.table_names(include_views=True))
    if Edition._meta.db_table in tables and not tables.issuperset(TABLES.values()):
        rebuild()


def index_saved(instance: Searchable, raw: bool, **kwargs: Any) -> None:
    # A superseded or retracted edition stays in the index, for searches as of an earlier day.
    if not raw and (not isinstance(instance, Edition) or instance.published_at):
        _write(type(instance), [instance])


def _write(model: type[Searchable], items: Iterable[Searchable]) -> None:
    rows = (
        (item.pk, stems(item.headline if isinstance(item, Edition) else item.title), stems(" ".join(passages(item))))
        for item in items
    )
    while batch := list(islice(rows, BATCH)):
        engine().write(TABLES[model], batch)
