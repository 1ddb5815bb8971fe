"""New evidence dates old prose (rule 16). The desk, readers' counts and the list that they link to all ask here.

A record is newer than some prose if it is on the prose's subject now, and was not when the prose was written or last
confirmed. So a correction makes no record new, and a retraction takes it out of the count.
"""

from collections.abc import Collection
from datetime import UTC, datetime
from typing import NamedTuple

from django.db import connection
from django.db.models.expressions import RawSQL

from common.db.rows import rows
from evidence.models.contributor import STARTER_AUTHOR

_END_OF_TIME = datetime(9999, 1, 1, tzinfo=UTC)

# `p` is the prose, `e` a live edition on its subject, and `k` an edition of the same record that its writer knew.
# CROSS JOIN holds SQLite to that order.
_NEWER = """
    ({links}) e_on CROSS JOIN evidence_edition e
    WHERE e_on.subject = p.subject AND e.id = e_on.edition_id
    AND e.published_at > p.at AND e.published_at <= %s AND (e.ended_at IS NULL OR e.ended_at > %s)
    AND NOT EXISTS (
        SELECT 1 FROM evidence_edition k CROSS JOIN ({links}) k_on
        WHERE k.record_id = e.record_id AND k.number IS NOT NULL AND k_on.edition_id = k.id AND k_on.subject = p.subject
        AND (k.published_at <= p.at AND (k.ended_at IS NULL OR k.ended_at > p.at) OR {of_one_load}))"""
# The first run publishes both itself. `load_starter` offers both, for an editor to publish in either order. A record
# that had to wait for a second signature is left out: the starter's prose is written without those.
_OF_ONE_LOAD = f"""
    k.submitted_by_id = p.author_id
    AND (k.published_by_id = p.author_id
         OR p.approved_by_id IS NOT NULL AND k.tier = 'primary' AND k.submitted_at <= p.at)
    AND p.author_id IN (SELECT id FROM evidence_historicalcontributor WHERE name = '{STARTER_AUTHOR}')"""


class Prose(NamedTuple):
    """One kind of it. In its SQL, every `%s` is the moment that is asked about. A `moment` of None means now."""

    name: str
    # Each version's id, subject, author_id, approved_by_id and ended_at, and `at`: when it was written or confirmed.
    versions: str
    # Each edition_id that is on a subject.
    links: str

    def count_newer(self, ids: Collection[int], moment: datetime | None) -> dict[int, int]:
        """By version, for those that were in force then and had any."""
        if not ids:
            return {}
        query = f"""
            SELECT p.id, (SELECT count(DISTINCT e.id) FROM {self._newer}) AS newer FROM ({self.versions}) p
            WHERE (p.ended_at IS NULL OR p.ended_at > %s)"""
        found = rows(f"{query} AND p.id IN (%s)", *_moments(query, moment), ids)
        return {row["id"]: row["newer"] for row in found if row["newer"]}

    def newer_than(self, pk: int, moment: datetime | None = None) -> RawSQL:
        """The ids of the editions."""
        query = f"SELECT e.id FROM ({self.versions}) p CROSS JOIN {self._newer}"
        return RawSQL(f"{query} AND p.id = %s", [*_moments(query, moment), pk])

    def dated(self) -> RawSQL:
        """The ids of today's versions that have any."""
        query = f"""
            SELECT p.id FROM ({self.versions}) p WHERE p.ended_at IS NULL AND EXISTS (SELECT 1 FROM {self._newer})"""
        return RawSQL(query, _moments(query, None))

    @property
    def _newer(self) -> str:
        return _NEWER.format(links=self.links, of_one_load=_OF_ONE_LOAD)


def _moments(query: str, moment: datetime | None) -> list[str]:
    return [str(connection.ops.adapt_datetimefield_value(moment or _END_OF_TIME))] * query.count("%s")


_MADE = "author_id, approved_by_id, made_at AS at, replaced_at AS ended_at"
ANSWER = Prose(
    "answer",
    f"SELECT id, occupation_id AS subject, {_MADE} FROM evidence_answer",
    "SELECT edition_id, occupation_id AS subject FROM evidence_edition_occupations",
)
JUDGEMENT = Prose(
    "judgement",
    f"SELECT id, task_id AS subject, {_MADE} FROM evidence_judgement",
    "SELECT edition_id, task_id AS subject FROM evidence_editionbearing WHERE effect <> 'untested'",
)
# A typo fix confirms nothing. A record is on a note if it updates, reverses or contradicts one that the note cites.
NOTE = Prose(
    "note",
    """SELECT v.id, v.id AS subject, v.author_id, v.approved_by_id, v.ended_at, max(looked.at) AS at
    FROM evidence_noteversion v JOIN (
        SELECT note_id, number, published_at AS at FROM evidence_noteversion WHERE kind <> 'typo'
        UNION ALL
        SELECT note_id, number, at FROM evidence_noteconfirmation JOIN evidence_noteversion w ON w.id = version_id
    ) looked ON looked.note_id = v.note_id AND looked.number <= v.number AND looked.at <= %s
    GROUP BY v.id""",
    """SELECT later.id AS edition_id, s.version_id AS subject FROM evidence_noteversionsection s
    JOIN evidence_noteversionsection_editions c ON c.noteversionsection_id = s.id
    JOIN evidence_edition cited ON cited.id = c.edition_id
    JOIN evidence_edition later ON later.follows_id = cited.record_id""",
)
