"""How many of some working copies each choice of a filter would find. Readers' counts are in `public.counts`."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from django.db.models import Count, Q, QuerySet

from evidence.models import Record, Scope


def by_column(name: str, records: QuerySet[Record]) -> dict[Any, int]:
    return dict(records.values_list(name).annotate(Count("pk")))


def by_condition(conditions: Mapping[str, Q], rows: QuerySet[Any]) -> dict[str, int]:
    """In one pass over a narrowed list. Over a whole table, each is quicker alone, starting from its own index."""
    if rows.query.where:
        return rows.aggregate(**{name: Count("pk", filter=each) for name, each in conditions.items()})
    return {name: rows.filter(each).count() for name, each in conditions.items()}


def by_country(records: QuerySet[Record]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for codes, count in by_column("countries", records.exclude(countries="")).items():
        counts.update(dict.fromkeys(codes, count))
    return counts


def by_occupation(records: QuerySet[Record], path: str = "occupation") -> dict[Any, int]:
    """Or by something of an occupation's, which a record may reach through several."""
    return dict(_links(records).values_list(path).annotate(Count("record", distinct=path != "occupation")))


def by_group(records: QuerySet[Record]) -> Counter[str]:
    counts = Counter(by_occupation(records, "occupation__group"))
    # A record that names both a group and one of its occupations counts once.
    broad = records.filter(scope=Scope.GROUPS)
    counted = set(_links(broad).values_list("record", "occupation__group"))
    counts.update(
        code for pk, codes in broad.values_list("pk", "groups") for code in codes if (pk, code) not in counted
    )
    return counts


def _links(records: QuerySet[Record]) -> QuerySet[Any]:
    links = Record.occupations.through.objects.all()
    return links.filter(record__in=records.values("pk")) if records.query.where else links
