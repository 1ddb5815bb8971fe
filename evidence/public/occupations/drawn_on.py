"""The records that an answer or a judgement says it draws on (rule 15)."""

from collections.abc import Collection, Sequence
from datetime import datetime

from common.db.rows import Row, grouped, rows
from evidence.public.records.headings import Family, Heading, family_rows, latest_by
from evidence.public.vocabulary import vocabulary

# None where it is not stated, and the rule's default holds.
DrawnOn = tuple[Heading, ...] | None

_LINKS = "SELECT {0}_id AS id, record_id FROM evidence_{0}_draws_on WHERE {0}_id IN (%s)"


def drawn_on(kind: str, found: Collection[Row], moment: datetime | None) -> dict[int, DrawnOn]:
    """For rows of the `kind` "answer" or "judgement", each record's latest edition by then."""
    stated = [row["id"] for row in found if row["draws_on_stated"]]
    links = grouped(rows(_LINKS.format(kind), stated), "id")
    editions = family_rows({row["record_id"] for each in links.values() for row in each}, ())
    drawn: dict[int, DrawnOn] = {row["id"]: () if row["draws_on_stated"] else None for row in found}
    if editions:
        family = Family(editions, vocabulary(moment))
        for pk, each in links.items():
            latest = (_latest(family.history(row["record_id"]), moment) for row in each)
            drawn[pk] = tuple(sorted(latest, key=lambda edition: edition.slug))
    return drawn


def _latest(history: Sequence[Heading], moment: datetime | None) -> Heading:
    return (latest_by(history, moment) or history[0]) if moment else history[-1]
