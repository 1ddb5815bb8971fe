"""Only a person signs for that person (rule 9). `save_draft` and `add_drafts` pass every name through here."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from evidence.models import PROSE_SECTIONS, Citation, Contributor, Record, SavedDraft
from evidence.records.snapshots import Row, Snapshot


class Signature(NamedTuple):
    """The columns that hold one kind."""

    name: str
    day: str
    entered_by: str
    covers: tuple[str, ...]

    def statement(self, row: Row) -> "Statement":
        return row[self.name], *(str(row[column]) for column in (self.day, *self.covers))


# The id of whoever is named, then all that is said in their name.
Statement = tuple[Any, ...]
INTERPRETATION = Signature(
    "interpreted_by_id", "interpreted_on", "interpretation_entered_by_id", ("headline", *PROSE_SECTIONS, "findings")
)
VERIFICATION = Signature("verified_by_id", "verified_on", "verification_entered_by_id", ("tier", "read", "opened"))


def settle_signatures(
    record: Record,
    citations: Iterable[Citation],
    findings: Mapping[int, str],
    *,
    by: Contributor,
    before: Snapshot | None = None,
    signed: Snapshot | None = None,
) -> None:
    """Note who entered each name that is not their own, and take off a verification that somebody else has changed.

    `signed` is a version that is being brought in, whose signatures hold for its very words.
    """
    vouched = _not_taken_back(record, signed) if signed else {}
    was = _interpretation(before.fields, before.findings) if before else None
    _settle(INTERPRETATION, record, _interpretation(vars(record), findings), was, vouched, by)
    for citation in citations:
        was = before.citations.get(citation.source_id) if before else None
        _settle(VERIFICATION, citation, vars(citation), was, vouched, by)


def _interpretation(fields: Row, findings: Mapping[int, str]) -> Row:
    return fields | {"findings": sorted(findings.items())}


def _settle(
    kind: Signature,
    row: Record | Citation,
    now: Row,
    was: Row | None,
    vouched: dict[Statement, int | None],
    by: Contributor,
) -> None:
    statement, name = kind.statement(now), getattr(row, kind.name)
    known = ({kind.statement(was): was[kind.entered_by]} if was else {}) | vouched
    if name is None:
        entered_by = None
    elif name == by.pk:
        # Saving is not signing: a name that another entered stays so until its owner clears that, or changes the words.
        entered_by = getattr(row, kind.entered_by) and known.get(statement)
    elif statement in known:
        entered_by = known[statement]
    elif kind is VERIFICATION and was and was[kind.name] == name and was[kind.entered_by] != by.pk:
        setattr(row, kind.name, None)
        setattr(row, kind.day, None)
        entered_by = None
    else:
        entered_by = by.pk
    setattr(row, kind.entered_by, entered_by)


def _not_taken_back(record: Record, signed: Snapshot) -> dict[Statement, int | None]:
    """Nobody else can restore what its signer has since changed or taken off."""
    drafts = SavedDraft.objects.filter(act__record=record.pk).select_related("act").order_by("pk")
    taken_back: set[Statement] = set()
    for (_, earlier), (editor, later) in pairwise(
        (each.act.by_id, dict(_statements(Snapshot.from_json(each.content)))) for each in drafts
    ):
        taken_back |= {statement for statement in earlier if statement[0] == editor}
        taken_back -= {statement for statement in later if statement[0] == editor}
    return {statement: entered_by for statement, entered_by in _statements(signed) if statement not in taken_back}


def _statements(snapshot: Snapshot) -> Iterator[tuple[Statement, int | None]]:
    interpretation = _interpretation(snapshot.fields, snapshot.findings)
    for kind, rows in (INTERPRETATION, [interpretation]), (VERIFICATION, snapshot.citations.values()):
        yield from ((kind.statement(row), row[kind.entered_by]) for row in rows)
