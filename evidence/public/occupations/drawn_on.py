"""The records that an answer or a judgement says it draws on (rule 15)."""

from collections.abc import Collection
from datetime import datetime

from common.db.rows import Row, grouped, rows
from evidence.public.records.headings import Family, Heading, family_rows
from evidence.public.vocabulary import vocabulary

# None where it is not stated, and the rule's default holds.
DrawnOn = tuple[Heading, ...] | None

_LINKS = "SELECT {0}_id AS id, record_id FROM evidence_{0}_draws_on WHERE {0}_id IN (%s)"


def drawn_on(kind: str, found: Collection[Row], moment: datetime | None) -> dict[int, DrawnOn]:
    """For rows of the `kind` "answer" or "judgement", each record's latest edition by then."""
    stated = [row["id"] for row in found if row["draws_on_stated"]]
    links = grouped(rows(_LINKS.format(kind), stated), "id")
    editions = family_rows({row["record_id"] for each in links.values() for row in each}, ())
    family = Family(editions, vocabulary(moment)) if editions else None

    def latest(record: int) -> Heading:
        assert family
        history = family.history(record)
        known = (each for each in reversed(history) if not moment or (each.published_at or moment) <= moment)
        return next(known, history[0])

    unstated: dict[int, DrawnOn] = {row["id"]: None for row in found}
    named = {pk: [latest(row["record_id"]) for row in links[pk]] for pk in stated}
    return unstated | {pk: tuple(sorted(each, key=lambda edition: edition.slug)) for pk, each in named.items()}
