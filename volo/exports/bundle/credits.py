"""Who wrote each row of a table and who approved it, as its page says."""

from collections.abc import Callable, Iterator
from datetime import datetime
from functools import lru_cache
from typing import Any

from django.db.models import QuerySet

from evidence.models import SignOff
from evidence.public.credits import Credit, Versions
from evidence.public.sign_offs import Review
from evidence.public.vocabulary import vocabulary
from volo.exports.bundle.columns import Column, ComputedTable, Table, link, unless_later

BLOCK = 500


def review_columns(kind: Versions, moment: datetime) -> tuple[Column, Column]:
    credit = _by_id(kind, moment)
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
            "A model drafted it, and no person has approved it whole or signed it off.",
            "pk",
            convert=lambda pk: credit(pk).is_unreviewed,
        ),
    )


def reviewed_columns(review: Callable[[int], Review | None], key: str = "pk") -> tuple[Column, Column]:
    return (
        Column(
            "reviewed",
            "date",
            "The day on which a person approved or signed off this version. Empty where none has.",
            key,
            convert=lambda pk: (found := review(pk)) and found.on,
        ),
        Column(
            "reviewed_by",
            "integer",
            "That person.",
            key,
            refers_to="contributors",
            convert=lambda pk: (found := review(pk)) and found.by.id,
        ),
    )


def reviews_of(kind: Versions, moment: datetime) -> Callable[[int], Review | None]:
    credit = _by_id(kind, moment)
    return lambda pk: credit(pk).reviewed


def sign_offs_table(moment: datetime) -> Table:
    return Table(
        "sign_offs",
        "Every sign-off ever made, withdrawn and lapsed ones too. Each names one of three things.",
        SignOff.objects.filter(signed_at__lte=moment),
        [
            Column("sign_off_id", "integer", "The sign-off.", "pk"),
            link("edition_id", "editions"),
            link("note_version_id", "notes", "The note’s version."),
            link("occupation_id", "occupations", "The occupation, as it was then worded."),
            link("by", "contributors", "Who read it, and stood behind it."),
            Column("signed_at", "datetime", "When they did."),
            Column("read_sources", "boolean", "Whether they said that they had also read the record’s sources."),
            Column("withdrawn_at", "datetime", "When it was withdrawn.", unless_later("withdrawn_at", moment)),
        ],
    )


def writers_table(name: str, key: Column, versions: QuerySet[Any], kind: Versions) -> Table:
    credit = _by_id(kind, None)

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


def _by_id(kind: Versions, moment: datetime | None) -> Callable[[int], Credit]:
    """Rows are written in the order of their ids, so one block of them is held at a time."""

    @lru_cache(maxsize=1)
    def block(number: int) -> dict[int, Credit]:
        return kind.credits(range(number * BLOCK, (number + 1) * BLOCK), vocabulary(), moment)

    return lambda pk: block(pk // BLOCK)[pk]
