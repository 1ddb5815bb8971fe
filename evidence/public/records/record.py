"""The one reading of a record, which its page, the admin's preview, the API, CSV, feeds and MCP all show."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, Literal

from common.db.rows import Row, columns, rows
from evidence.dates import PartialDate
from evidence.models import Change, Edition, Record, Relation, Tier
from evidence.models.content import Design
from evidence.public.change_log import ChangeReading, Notice, as_changes, change_rows, source_warnings
from evidence.public.credits import EDITIONS, Credit
from evidence.public.names import Names, OccupationName
from evidence.public.occupations.positions import current_positions
from evidence.public.records import assessment_change
from evidence.public.records.headings import HEADING_COLUMNS, Family, Heading, family_rows, typed
from evidence.public.records.links import BearingReading, CitationReading, FindingReading, Links, MeasureReading, Owner
from evidence.public.sign_offs import Review
from evidence.public.vocabulary import Signer, TermName, read_vocabulary, vocabulary
from evidence.records.plain_fields import RECORD_FIELDS, in_order


@dataclass(frozen=True)
class RecordReading(Heading):
    """One edition, or a working copy."""

    technology: TermName | None
    reported_date: PartialDate
    region: str
    interested_party: str
    design: Design | Literal[""]
    applies: str
    means: str
    not_shown: str
    to_check: str
    interpreted_by: Signer | None
    interpreted_on: date | None
    interpretation_entered_by: Signer | None
    # None for a working copy.
    credit: Credit | None
    tier: Tier
    cosigned_by: Signer | None
    cosigned_at: datetime | None
    occupations: tuple[OccupationName, ...]
    findings: tuple[FindingReading, ...]
    bearings: tuple[BearingReading, ...]
    citations: tuple[CitationReading, ...]

    # What the rest of the register says of it today.
    assessment: assessment_change.AssessmentChange
    retraction: ChangeReading | None
    # The retraction, then those that its sources call for, then those put on it, newest first.
    notices: tuple[Notice, ...]
    # The record's published editions, oldest first, and the changes to any of them, newest first.
    history: tuple[Heading, ...]
    changes: tuple[ChangeReading, ...]
    # The record that it follows, once that is published, and the live ones that follow it.
    earlier: Heading | None
    later: tuple[Heading, ...]

    @property
    def is_latest(self) -> bool:
        return self.published_at is not None and self.history[-1].id == self.id

    @property
    def reviewed(self) -> Review | None:
        return self.credit.reviewed if self.credit else None

    @property
    def measures(self) -> list[MeasureReading]:
        return [measure for citation in self.citations for measure in citation.measures]

    @property
    def public_relation(self) -> Relation | None:
        return self.relation if self.earlier else None

    @property
    def needs_cosignature(self) -> bool:
        return not self.published_at and not any(each.tier == Tier.PRIMARY and each.counts for each in self.citations)


COLUMNS = [
    *in_order(HEADING_COLUMNS, [field.name for field in RECORD_FIELDS.values()]),
    "technology_id",
    *("interpreted_by_id", "interpreted_on", "interpretation_entered_by_id", "cosigned_by_id", "cosigned_at"),
]
_SELECT = f"SELECT {columns('e', COLUMNS)} FROM evidence_edition e"
# Not a join: with two tables to put in order, PostgreSQL takes longer to plan this than to run it.
_AT_ADDRESS = f"""
    SELECT {columns("e", COLUMNS)},
        EXISTS (SELECT 1 FROM evidence_edition WHERE follows_id = e.record_id) AS is_followed
    FROM evidence_edition e WHERE record_id = (SELECT record_id FROM evidence_recordslug WHERE slug = %s)"""


def read_record(slug: str, number: int | None = None) -> RecordReading | None:
    """By any address that the record has had: the latest edition, or that one in the wording it was published with.

    The latest is live or retracted. Compare `slug` with the result's to know whether to redirect.
    """
    if number is None:
        found = rows(f"{_AT_ADDRESS} AND number IS NOT NULL ORDER BY number DESC LIMIT 1", slug)
    else:
        found = rows(f"{_AT_ADDRESS} AND number = %s", slug, number)
    if not found:
        return None
    [row] = found
    # Most records have one edition and no relatives, so there is no family to ask for.
    is_alone = not (row.pop("is_followed") or row["follows_id"] or number or row["number"] > 1)
    family = [{name: row[name] for name in HEADING_COLUMNS}] if is_alone else None
    return _Batch(found, family, worded_at=row["published_at"] if number else None).read(row)


def read_records(edition_ids: Sequence[int], worded_at: datetime | None = None) -> list[RecordReading]:
    """In that order, in a fixed number of queries. Names, sign-offs and look-ups are those of that moment."""
    found = {row["id"]: row for row in rows(f"{_SELECT} WHERE id IN (%s)", edition_ids)}
    batch = _Batch(list(found.values()), worded_at=worded_at, as_of=worded_at)
    return [batch.read(found[pk]) for pk in edition_ids]


def read_versions(versions: Sequence[Edition] | Sequence[Record]) -> list[RecordReading]:
    """For staff: working copies, or editions published or not. Their own fields are taken from the instances."""
    found = [_as_row(version) for version in versions]
    owner: Owner = "record" if versions and isinstance(versions[0], Record) else "edition"
    batch = _Batch(found, owner=owner, for_staff=True)
    return [batch.read(row) for row in found]


def _as_row(version: Edition | Record) -> Row:
    absent = {"record_id": version.pk, "note": ""}
    row = {name: getattr(version, name, absent.get(name)) for name in COLUMNS}
    return row | {"countries": ",".join(version.countries), "groups": ",".join(version.groups)}


class _Batch:
    """All that some rows of content refer to."""

    def __init__(
        self,
        found: list[Row],
        family: list[Row] | None = None,
        *,
        worded_at: datetime | None = None,
        as_of: datetime | None = None,
        owner: Owner = "edition",
        for_staff: bool = False,
    ) -> None:
        records = {row["record_id"] for row in found}
        followed = {row["follows_id"] for row in found if row["follows_id"]}
        relatives = family or family_rows(records | followed, records)
        published = [row["id"] for row in relatives if row["record_id"] in records]
        self.carried = assessment_change.carried_rows(records)
        # An earlier edition is assessed by the latest, and so needs its links too.
        others = [row["id"] for row in relatives if row["record_id"] in self.carried and owner == "edition"]
        self.links = Links({*others, *(row["id"] for row in found)}, owner, as_of)
        tasks = self.links.task_ids | {row["task_id"] for each in self.carried.values() for row in each}
        self.names = Names(worded_at, occupations=self.links.occupation_ids, tasks=tasks)
        self.judged = current_positions(self.links.task_ids)
        changes = change_rows(published)

        self.today = read_vocabulary() if for_staff else vocabulary()
        self.terms = vocabulary(worded_at) if worded_at else self.today
        self.credits = EDITIONS.credits([row["id"] for row in found if owner == "edition"], self.terms, as_of)
        self.family = Family(relatives, self.terms)
        self.changes: dict[int, list[ChangeReading]] = defaultdict(list)
        for row, change in zip(changes, as_changes(changes, self.terms, self.family.editions, {}), strict=True):
            self.changes[self.family.editions[row["edition_id"]].record_id].append(change)

    def read(self, content: Row) -> RecordReading:
        row, signers = typed(dict(content), self.terms), self.terms.signers
        pk, record = row["id"], row["record_id"]
        citations = self.links.citations(pk, self.terms)
        row.update(
            technology=self.terms.technologies.get(row.pop("technology_id")),
            reported_date=PartialDate(row["reported_date"]),
            design=row["design"] and Design(row["design"]),
            interpreted_by=signers.get(row.pop("interpreted_by_id")),
            interpretation_entered_by=signers.get(row.pop("interpretation_entered_by_id")),
            credit=self.credits.get(pk),
            cosigned_by=signers.get(row.pop("cosigned_by_id")),
            tier=Tier.PRIMARY if any(c.tier == Tier.PRIMARY and c.verified_by for c in citations) else Tier.SECONDARY,
            occupations=self.links.occupations(pk, self.names),
            findings=self.links.findings(pk, self.names),
            bearings=self.links.bearings(pk, self.names, self.judged),
            citations=citations,
            history=self.family.history(record),
            changes=tuple(self.changes[record]),
            earlier=self.family.latest(row["follows_id"]),
            later=self.family.later(record),
        )
        row.update(self._warnings(row))
        return RecordReading(**row, assessment=self._assess(row))

    def _warnings(self, row: Row) -> dict[str, Any]:
        def on(edition_id: int, kind: Change.Kind) -> list[ChangeReading]:
            return [each for each in row["changes"] if each.kind == kind and each.edition.id == edition_id]

        retracted = row["ended_at"] and self.family.retracted(row["record_id"], row["id"])
        retraction = on(retracted.id, Change.Kind.RETRACTION) if retracted else []
        posted = on(row["id"], Change.Kind.NOTICE) if row["changes"] and row["published_at"] else []
        return {
            "retraction": retraction[0] if retraction else None,
            "notices": (*retraction, *source_warnings(row["citations"], posted), *posted),
        }

    def _assess(self, row: Row) -> assessment_change.AssessmentChange:
        if row["retraction"]:
            return assessment_change.retracted()
        carried = assessment_change.carried(self.carried.get(row["record_id"], ()), self.names)
        stage, citations, bearings = row["stage"], row["citations"], row["bearings"]
        if carried and row["published_at"] and (latest := row["history"][-1]).id != row["id"]:
            stage, citations = latest.stage, self.links.citations(latest.id, self.terms)
            bearings = self.links.bearings(latest.id, self.names, self.judged)
        footing = assessment_change.Footing(
            stage=stage.name if stage else "",
            can_move=not stage or self.today.stages[stage.id].can_move,
            has_source=any(citation.counts for citation in citations),
            is_unreversed=all(each.relation != Relation.REVERSES for each in row["later"]),
            bearings=bearings,
        )
        return assessment_change.of_cited(carried, footing) if carried else assessment_change.of_uncited(footing)
