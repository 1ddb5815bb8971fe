"""An edition without its prose: enough to name it, link to it, and say how it stands."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any

from common.addresses import path_of
from common.db.rows import Row, columns, rows
from evidence.dates import PartialDate
from evidence.models import EditionKind, EditionState, Relation, Scope
from evidence.public.names import country_name
from evidence.public.vocabulary import Reading, Signer, StageName, Vocabulary


@dataclass(frozen=True)
class Heading(Reading):
    """Each field is the column of that name. Those before `follows_id` are None only in a preview."""

    record_id: int
    slug: str
    number: int | None
    state: EditionState | None
    kind: EditionKind | None
    note: str
    published_at: datetime | None
    published_by: Signer | None
    headline: str
    stage: StageName | None
    event_date: PartialDate
    event_end: PartialDate
    countries: tuple[str, ...]
    scope: Scope
    groups: tuple[str, ...]
    follows_id: int | None
    relation: Relation | None
    ended_at: datetime | None

    def __str__(self) -> str:
        return self.headline

    def get_absolute_url(self) -> str:
        return path_of("record", self.slug)

    @property
    def permalink(self) -> str:
        return path_of("edition", self.slug, self.number)

    @property
    def country_names(self) -> list[str]:
        return sorted(map(country_name, self.countries))

    def was_live(self, moment: datetime | None) -> bool:
        if moment is None or self.published_at is None:
            return self.state == EditionState.LIVE
        return self.published_at <= moment and (self.ended_at is None or self.ended_at > moment)


_STATES, _KINDS = {each.value: each for each in EditionState}, {each.value: each for each in EditionKind}
_RELATIONS, _SCOPES = {each.value: each for each in Relation}, {each.value: each for each in Scope}
_POINTERS = {"stage": "stage_id", "published_by": "published_by_id"}
HEADING_COLUMNS = [_POINTERS.get(field.name, field.name) for field in fields(Heading)]
_SELECT = f"SELECT {columns('e', HEADING_COLUMNS)} FROM evidence_edition e"


def heading_rows(edition_ids: Collection[int]) -> list[Row]:
    return rows(f"{_SELECT} WHERE id IN (%s)", edition_ids)


def family_rows(of: Collection[int], following: Collection[int]) -> list[Row]:
    """The published editions of some records, and those that follow some records."""
    return rows(f"{_SELECT} WHERE number IS NOT NULL AND (record_id IN (%s) OR follows_id IN (%s))", of, following)


def typed(row: Row, terms: Vocabulary) -> dict[str, Any]:
    """The row with a heading's columns turned into its fields."""
    row.update(
        stage=terms.stages.get(row.pop("stage_id")),
        published_by=terms.signers.get(row.pop("published_by_id")),
        state=_STATES.get(row["state"]),
        kind=_KINDS.get(row["kind"]),
        relation=_RELATIONS.get(row["relation"]),
        scope=_SCOPES[row["scope"]],
        event_date=PartialDate(row["event_date"]),
        event_end=PartialDate(row["event_end"]),
        countries=tuple(row["countries"].split(",")) if row["countries"] else (),
        groups=tuple(row["groups"].split(",")) if row["groups"] else (),
    )
    return row


def headings(found: Iterable[Row], terms: Vocabulary) -> dict[int, Heading]:
    return {row["id"]: Heading(**typed(row, terms)) for row in found}


def latest_by(history: Iterable[Heading], moment: datetime) -> Heading | None:
    """Of a record's editions, oldest first, the one at its address at that moment."""
    then = [each for each in history if each.published_at and each.published_at <= moment]
    return then[-1] if then else None


class Family:
    """What `family_rows` found, by record."""

    def __init__(self, found: Iterable[Row], terms: Vocabulary) -> None:
        self.editions = headings(sorted(found, key=lambda row: row["id"]), terms)
        self._history: dict[int, list[Heading]] = defaultdict(list)
        self._followers: dict[int | None, list[Heading]] = defaultdict(list)
        for edition in self.editions.values():
            self._history[edition.record_id].append(edition)
            self._followers[edition.follows_id].append(edition)

    def history(self, record_id: int) -> tuple[Heading, ...]:
        """Oldest first. Only one edition is open at a time, so they are published in the order of their ids."""
        return tuple(self._history[record_id])

    def latest(self, record_id: int | None) -> Heading | None:
        return history[-1] if record_id and (history := self._history[record_id]) else None

    def later(self, record_id: int, moment: datetime | None = None) -> tuple[Heading, ...]:
        """The live editions that update, reverse or contradict it."""
        return tuple(edition for edition in self._followers[record_id] if edition.was_live(moment))

    def retracted(self, record_id: int, edition_id: int) -> Heading | None:
        """The edition whose retraction stands over this one.

        A record's retraction stands over its earlier editions too. Once the record is reinstated, it stands over the
        retracted edition alone.
        """
        candidates = (self.latest(record_id), self.editions.get(edition_id))
        return next((each for each in candidates if each and each.state == EditionState.RETRACTED), None)
