"""Who wrote each row of a table and who approved it, as its page says."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from django.db.models import QuerySet

from evidence.public.credits import Credit, Versions
from evidence.public.vocabulary import vocabulary
from volo.exports.bundle.columns import Column, ComputedTable, Table, link

BLOCK = 500


def review_columns(kind: Versions) -> tuple[Column, Column]:
    credit = _by_id(kind)
    return (
        Column(
            "approved_by",
            "integer",
            "The person who approved it. Empty where nobody else did.",
            "pk",
            refers_to="contributors",
            convert=lambda pk: (approver := credit(pk).approved_by) and approver.id,
        ),
        Column(
            "unreviewed",
            "boolean",
            "A model drafted it, and no person has approved it whole.",
            "pk",
            convert=lambda pk: credit(pk).is_unreviewed,
        ),
    )


def writers_table(name: str, key: Column, versions: QuerySet[Any], kind: Versions) -> Table:
    credit = _by_id(kind)

    def rows() -> Iterator[dict[str, int]]:
        for pk in versions.order_by("pk").values_list("pk", flat=True).iterator(BLOCK):
            if not kind.wording or credit(pk).drafters != (credit(pk).author,):
                for writer in sorted(each.id for each in credit(pk).drafters):
                    yield {key.name: pk, "contributor_id": writer}

    alone = " One with no row here was written by its author alone." if kind.wording else ""
    return ComputedTable(
        name,
        f"Everybody whose words are in each row of {key.refers_to}.csv.{alone}",
        versions.model.writers.through.objects.filter(**{f"{kind.model}__in": versions}),
        [key, link("contributor_id", "contributors")],
        key_length=2,
        compute=rows,
    )


def _by_id(kind: Versions) -> Callable[[int], Credit]:
    """Rows are written in the order of their ids, so one block of them is held at a time."""

    @lru_cache(maxsize=1)
    def block(number: int) -> dict[int, Credit]:
        return kind.credits(range(number * BLOCK, (number + 1) * BLOCK), vocabulary())

    return lambda pk: block(pk // BLOCK)[pk]
