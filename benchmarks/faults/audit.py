"""Looks through the database after a fault. Runs inside VOLO."""

import json
from collections import Counter
from pathlib import Path

from django.db import connection

from benchmarks.editor import IMPORT_ROWS
from evidence.models import Act, Change, Edition, EditionState, Record, Source
from volo.search.models import EditionText


def audit(ledger: str) -> None:
    """Prints how many of the ledger's acknowledged acts are lost, and how many acts of any kind are half-done."""
    print(lost(json.loads(Path(ledger).read_text())), half_done())


def lost(acknowledged: list[list[str]]) -> int:
    found = {
        "submitted": set(Edition.objects.values_list("slug", flat=True)),
        "published": set(Edition.objects.published().values_list("slug", flat=True)),
        "retracted": set(Edition.objects.filter(state=EditionState.RETRACTED).values_list("slug", flat=True)),
        "imported": set(_imported_rows()),
    }
    return sum(name not in found[act] for act, name in acknowledged)


def half_done() -> int:
    connection.check_constraints()
    records, editions, retracted = Record.objects, Edition.objects, Edition.objects.filter(state=EditionState.RETRACTED)
    incomplete = [
        records.filter(citations=None),
        records.filter(occupations=None),
        records.exclude(acts__kind=Act.Kind.DRAFTED),
        # These were saved and submitted by one press of a button.
        records.filter(slug__startswith="fault-", editions=None),
        editions.filter(citations=None),
        editions.filter(occupations=None),
        editions.exclude(acts__kind=Act.Kind.SUBMITTED),
        editions.published().exclude(acts__kind=Act.Kind.PUBLISHED),
        editions.published().filter(record__slugs=None),
        editions.published().exclude(pk__in=EditionText.objects.values("of")),
        editions.filter(published_at=None, acts__kind=Act.Kind.PUBLISHED),
        retracted.exclude(changes__kind=Change.Kind.RETRACTION),
        Source.objects.filter(citation=None),
    ]
    return sum(rows.count() for rows in incomplete) + sum(rows != IMPORT_ROWS for rows in _imported_rows().values())


def _imported_rows() -> Counter[str]:
    headlines = Record.objects.filter(headline__startswith="batch-").values_list("headline", flat=True)
    return Counter(headline.partition(" ")[0] for headline in headlines)
