"""Broad records that cover an occupation without naming it. They are in none of its counts (rule 12)."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from common.db.rows import rows
from evidence.models import Scope
from evidence.public.as_of import live_at
from evidence.public.names import OccupationName
from evidence.public.records.lists import Line, lines

LISTED = 5
_BROAD = f"""
    SELECT id, scope FROM evidence_edition e
    WHERE scope IN ('{Scope.GROUPS}', '{Scope.ALL}') AND (scope = '{Scope.ALL}' OR "groups" LIKE %s) AND {{}}
    AND NOT EXISTS (SELECT 1 FROM evidence_edition_occupations WHERE edition_id = e.id AND occupation_id = %s)
    ORDER BY event_date DESC, id DESC"""


@dataclass(frozen=True)
class Borrowed:
    """Those about its own group, then those about all work, the newest first."""

    edition_ids: list[int]
    moment: datetime | None
    has_more_on_group: bool
    has_more_on_all: bool

    @cached_property
    def lines(self) -> list[Line]:
        """Read only for a page that lists them."""
        return list(lines(self.edition_ids, self.moment).values()) if self.edition_ids else []


def borrowed(occupation: OccupationName, moment: datetime | None = None) -> Borrowed:
    live, then = live_at(moment)
    found = rows(_BROAD.format(live), [f"%{occupation.group}%"] if occupation.group else [], *then, occupation.id)
    on_group, on_all = ([row["id"] for row in found if row["scope"] == each] for each in (Scope.GROUPS, Scope.ALL))
    return Borrowed(
        edition_ids=on_group[:LISTED] + on_all[:LISTED],
        moment=moment,
        has_more_on_group=len(on_group) > LISTED,
        has_more_on_all=len(on_all) > LISTED,
    )
