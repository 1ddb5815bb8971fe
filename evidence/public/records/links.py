"""What hangs from an edition or a working copy: its citations, measures, bearings and findings."""

import json
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

from django.db import connection
from django.utils.text import Truncator

from common.db.rows import Row, columns, grouped, rows
from evidence.authors import AuthorsField, in_short
from evidence.dates import PartialDate
from evidence.identity import url_key
from evidence.models import Effect, LookupStatus, Opened, Source, Tier
from evidence.numbers.values import corrected, figures_in
from evidence.public.names import Names, OccupationName, TaskName
from evidence.public.occupations.positions import Position
from evidence.public.vocabulary import Signer, Vocabulary
from evidence.records.plain_fields import BLANK_DETAILS, MEASURE

Owner = Literal["edition", "record"]


@dataclass(frozen=True)
class Document:
    """A source as it was described at submission."""

    title: str
    title_reconstructed: bool
    publisher: str
    published: PartialDate
    url: str
    identifier: str
    archive_url: str
    authors: list[str]

    def byline(self, most: int = 3) -> str:
        return in_short(self.authors, most)

    @property
    def author_and_year(self) -> str:
        """As a paper would cite it. What follows a publisher's name in brackets is left out."""
        name = self.byline(1) or self.publisher.partition(" (")[0] or self.title
        return ", ".join(filter(None, [Truncator(name).words(8), self.published[:4]]))

    def __str__(self) -> str:
        origin = ", ".join(part for part in (self.publisher, self.published[:4]) if part)
        return f"{self.title} ({origin})" if origin else self.title


@dataclass(frozen=True)
class MeasureReading:
    value: str
    of: str
    where: str
    quote: str
    sample: str
    series: str
    number: float | None
    unit: str | None
    low: float | None
    high: float | None
    # Its place in the publisher's own page, where rule 17 lets readers be told of that.
    found_url: str | None = None
    found_on: date | None = None

    @property
    def lookup(self) -> str | None:
        return LookupStatus.FOUND.value if self.found_url else None

    @property
    def has_own_interval(self) -> bool:
        """One that the value does not already show."""
        return (self.low, self.high) != figures_in(self.value)[2:]


@dataclass(frozen=True)
class CopyReading:
    """An archived copy of the cited address, which an editor accepted after the edition was frozen."""

    url: str
    captured_on: date
    accepted_at: datetime


@dataclass(frozen=True)
class CitationReading:
    document: Document
    tier: Tier
    verified_by: Signer | None
    verified_on: date | None
    verification_entered_by: Signer | None
    read: str
    opened: Opened | Literal[""]
    measures: tuple[MeasureReading, ...]
    # These three are today's.
    retracted_at: datetime | None
    retraction_note: str
    archived: CopyReading | None

    @property
    def counts(self) -> bool:
        return self.verified_by is not None and self.retracted_at is None


@dataclass(frozen=True)
class BearingReading:
    task: TaskName
    effect: Effect
    # The task's current one, which may rest on other records.
    judgement: Position | None


@dataclass(frozen=True)
class FindingReading:
    occupation: OccupationName
    text: str


MEASURE_COLUMNS = columns("m", MEASURE)
_CITATION = "c.id, c.source_id, c.tier, c.verified_by_id, c.verified_on, c.verification_entered_by_id, c.read, c.opened"
_SOURCE = "s.retracted_at, s.retraction_note, EXISTS (SELECT 1 FROM evidence_archivecopy) AS any_copies"
_COPIES = """
    SELECT url_key, url, captured_on, accepted_at FROM evidence_archivecopy
    WHERE url_key IN (%s) AND taken_off_at IS NULL"""
_DETAILS = columns("s", Source.DETAILS)
_QUERIES = {
    owner: {
        "occupations": f"""
            SELECT o.{owner}_id AS owner, o.occupation_id, f.id, f.text FROM evidence_{owner}_occupations o
            LEFT JOIN {prefix}finding f ON f.{owner}_id = o.{owner}_id AND f.occupation_id = o.occupation_id
            WHERE o.{owner}_id IN (%s) ORDER BY f.id""",
        "bearings": f"""
            SELECT {owner}_id AS owner, task_id, effect FROM {prefix}bearing WHERE {owner}_id IN (%s) ORDER BY id""",
        "citations": f"""
            SELECT c.{owner}_id AS owner, {_CITATION}, {_SOURCE}, {details}
            FROM {prefix}citation c JOIN evidence_source s ON s.id = c.source_id
            WHERE c.{owner}_id IN (%s) ORDER BY c.tier, c.id""",
    }
    for owner, prefix, details in [("edition", "evidence_edition", "c.details"), ("record", "evidence_", _DETAILS)]
}
_DOCUMENTS = """
    SELECT edition_id, details FROM evidence_editioncitation
    WHERE edition_id IN (%s) ORDER BY verified_by_id IS NULL, tier, id"""
_WORKING_MEASURES = f"""
    SELECT c.id AS citation, {MEASURE_COLUMNS}
    FROM evidence_measure m JOIN evidence_citation c ON c.record_id = m.record_id AND c.source_id = m.source_id
    WHERE m.record_id IN (%s) ORDER BY m.id"""
_MEASURES_NOW, _MEASURES_THEN = (
    f"""
    SELECT m.citation_id AS citation, {MEASURE_COLUMNS}, l.url AS found_url, l.found_on
    FROM evidence_editionmeasure m LEFT JOIN evidence_measurelink l ON l.measure_id = m.id AND {shown}
    WHERE m.edition_id IN (%s) ORDER BY m.id"""
    for shown in ("l.ended_at IS NULL", "l.began_at <= %s AND (l.ended_at IS NULL OR l.ended_at > %s)")
)


def filed_under(ids: Collection[int], owner: Owner = "edition") -> defaultdict[int, list[Row]]:
    """By edition, each `occupation_id` with the `text` of any finding."""
    return grouped(rows(_QUERIES[owner]["occupations"], ids), "owner")


def first_documents(edition_ids: Collection[int]) -> dict[int, Document]:
    """By edition, the source that best names it: a verified one, and primary if any is."""
    found = grouped(rows(_DOCUMENTS, edition_ids), "edition_id")
    return {pk: _document(json.loads(cited[0]["details"])) for pk, cited in found.items()}


class Links:
    """The rows of some editions or working copies, in a few queries. Each method takes the id of one."""

    def __init__(self, ids: Collection[int], owner: Owner, as_of: datetime | None = None) -> None:
        queries = _QUERIES[owner]
        self._occupations = filed_under(ids, owner)
        self._bearings = grouped(rows(queries["bearings"], ids), "owner")
        self._citations = grouped(_with_documents(rows(queries["citations"], ids)), "owner")
        self._measures = grouped(_measure_rows(ids, owner, as_of), "citation")
        self.occupation_ids = {row["occupation_id"] for found in self._occupations.values() for row in found}
        self.task_ids = {row["task_id"] for found in self._bearings.values() for row in found}

    def occupations(self, pk: int, names: Names) -> tuple[OccupationName, ...]:
        return names.by_title(row["occupation_id"] for row in self._occupations[pk])

    def findings(self, pk: int, names: Names) -> tuple[FindingReading, ...]:
        found = (row for row in self._occupations[pk] if row["text"])
        return tuple(FindingReading(names.occupations[row["occupation_id"]], row["text"]) for row in found)

    def bearings(self, pk: int, names: Names, judged: dict[int, Position]) -> tuple[BearingReading, ...]:
        return tuple(
            BearingReading(names.tasks[row["task_id"]], Effect(row["effect"]), judged.get(row["task_id"]))
            for row in self._bearings[pk]
        )

    def citations(self, pk: int, terms: Vocabulary) -> tuple[CitationReading, ...]:
        return tuple(
            CitationReading(
                document=row["document"],
                tier=Tier(row["tier"]),
                verified_by=terms.signers.get(row["verified_by_id"]),
                verified_on=row["verified_on"],
                verification_entered_by=terms.signers.get(row["verification_entered_by_id"]),
                read=row["read"],
                opened=Opened(row["opened"]) if row["opened"] else "",
                measures=tuple(map(_measure, self._measures[row["id"]])),
                retracted_at=row["retracted_at"],
                retraction_note=row["retraction_note"],
                archived=row.get("archived"),
            )
            for row in self._citations[pk]
        )


def _measure_rows(ids: Collection[int], owner: Owner, as_of: datetime | None) -> list[Row]:
    if as_of is None:
        return rows(_MEASURES_NOW if owner == "edition" else _WORKING_MEASURES, ids)
    then = str(connection.ops.adapt_datetimefield_value(as_of))
    return rows(_MEASURES_THEN, then, then, ids)


def _measure(row: Row) -> MeasureReading:
    return MeasureReading(**row | corrected(row)._asdict())


def _with_documents(citations: list[Row]) -> list[Row]:
    for row in citations:
        working = "details" not in row and row | {"authors": AuthorsField.from_db_value(row["authors"])}
        row["document"] = _document(working or json.loads(row["details"]))
    keyed = [(url_key(row["document"].url), row) for row in citations if row["any_copies"]]
    copies = grouped(rows(_COPIES, {key for key, _ in keyed}), "url_key")
    for key, row in keyed:
        row["archived"] = CopyReading(**copies[key][0]) if key in copies else None
    return citations


def _document(details: Row) -> Document:
    values = {name: details.get(name, blank) for name, blank in BLANK_DETAILS.items()}
    values["published"] = PartialDate(values["published"])
    return Document(**values)
