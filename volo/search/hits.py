"""What full-text search found, as a page shows it. It is read from rows, because search must be quick uncached."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from common.db.rows import columns, grouped, rows
from evidence import public
from evidence.models import PROSE_SECTIONS, EditionState
from evidence.public.counts.coverage import ListedOccupation
from evidence.public.names import Names
from evidence.public.occupations.positions import current_positions
from volo.search.engines import engine
from volo.search.excerpts import excerpt, highlight
from volo.search.indexing import source_passage
from volo.search.models import EditionText, OccupationText, TaskText
from volo.search.query import Query


@dataclass(frozen=True)
class Hit:
    item: Any
    title: str
    excerpt: str
    # A record's line in a list, or a task's judgement.
    about: object


@dataclass(frozen=True)
class Kind:
    """Records, tasks or occupations."""

    text_table: str
    table: str
    # Which rows of `table`, called `item`, a reader may be shown.
    condition: str
    describe: Callable[[list[int], Query], list[Hit]]

    def best_ids(self, query: Query, limit: int) -> list[int]:
        """The first ids that `fulltext.matching` gives."""
        if not query.terms:
            return []
        matches, arguments = engine().match_sql("text.words", query)
        best_first, to_rank = engine().best_first_sql("text.words", query)
        if query.synonyms:
            as_typed, to_match = engine().match_sql("typed.words", query.as_typed)
            is_as_typed = f"text.of_id IN (SELECT of_id FROM {self.text_table} typed WHERE {as_typed})"
            best_first, to_rank = f"{is_as_typed} DESC, {best_first}", [*to_match, *to_rank]
        # Not a join, which would read every match's row where only the best few matter.
        sql = f"""
            SELECT text.of_id AS id,
                EXISTS (SELECT 1 FROM {self.table} item WHERE item.id = text.of_id AND {self.condition}) AS is_shown
            FROM {self.text_table} text WHERE {matches} ORDER BY {best_first}, text.of_id DESC LIMIT %s"""
        tried = 2 * limit
        while True:
            found = rows(sql, *arguments, *to_rank, tried)
            ids = [row["id"] for row in found if row["is_shown"]]
            if len(ids) >= limit or len(found) < tried:
                return ids[:limit]
            tried *= 10


IS_ASSESSED = "EXISTS (SELECT 1 FROM occupations_task t WHERE t.occupation_id = o.id AND NOT t.retired)"
_PASSAGES = (*PROSE_SECTIONS, "region", "interested_party")
_EDITIONS = f"SELECT id, {columns('e', _PASSAGES)} FROM evidence_edition e WHERE id IN (%s)"
_SOURCES = """
    SELECT edition_id, CAST(details AS text) AS details FROM evidence_editioncitation
    WHERE edition_id IN (%s) ORDER BY id"""
_OCCUPATIONS = f"""
    SELECT id, slug, title, summary, "group", {IS_ASSESSED} AS is_assessed
    FROM occupations_occupation o WHERE id IN (%s)"""
_STATEMENTS = """
    SELECT o.id, s.text FROM occupations_occupation o
    JOIN occupations_entry e ON e.occupation_id = o.id JOIN occupations_statement s ON s.entry_id = e.id
    WHERE o.id IN (%s) AND o.from_catalogue AND NOT s.retired ORDER BY e.code, s."order", s.id"""


def record_hits(ids: list[int], query: Query, moment: datetime | None = None) -> list[Hit]:
    prose, sources = grouped(rows(_EDITIONS, ids), "id"), grouped(rows(_SOURCES, ids), "edition_id")
    hits = []
    for pk, line in public.lines(ids, moment).items():
        passages = [*prose[pk][0].values(), *(source_passage(json.loads(row["details"])) for row in sources[pk])]
        hits.append(Hit(line.edition, highlight(line.edition.headline, query), excerpt(passages, query), line))
    return hits


def _tasks(ids: list[int], query: Query) -> list[Hit]:
    tasks, positions = _in_order(Names(None, tasks=ids).tasks, ids), current_positions(ids)
    return [
        Hit(each, highlight(each.title, query), excerpt([each.description], query), positions.get(each.id))
        for each in tasks
    ]


def _occupations(ids: list[int], query: Query) -> list[Hit]:
    jobs = {row["id"]: ListedOccupation(existed=True, **row) for row in rows(_OCCUPATIONS, ids)}
    statements = grouped(rows(_STATEMENTS, ids), "id")
    return [
        Hit(
            job,
            highlight(job.title, query),
            excerpt([job.summary, *(row["text"] for row in statements[job.id])], query),
            None,
        )
        for job in _in_order(jobs, ids)
    ]


def _in_order(items: Mapping[int, Any], ids: Sequence[int]) -> list[Any]:
    return [items[pk] for pk in ids if pk in items]


RECORDS = Kind(EditionText._meta.db_table, "evidence_edition", f"item.state = '{EditionState.LIVE}'", record_hits)
TASKS = Kind(TaskText._meta.db_table, "occupations_task", "NOT item.retired", _tasks)
OCCUPATIONS = Kind(OccupationText._meta.db_table, "occupations_occupation", "TRUE", _occupations)
