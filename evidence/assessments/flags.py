"""Corrections travel (rules 7, 13 and 15): what rests on a record, and how it is all flagged at once."""

from dataclasses import dataclass
from datetime import datetime
from typing import Self

from django.template.defaultfilters import pluralize
from django.utils.text import get_text_list

from evidence.models import Answer, Cause, Edition, EditionKind, Judgement, NoteVersion, Record, Relation
from evidence.models.resting import Records
from evidence.records.snapshots import Snapshot


@dataclass(frozen=True)
class Resting:
    """All that `raise_flags` would flag, for showing to an editor first."""

    judgements: list[Judgement]
    answers: list[Answer]
    notes: list[NoteVersion]

    @classmethod
    def on(cls, records: Records) -> Self:
        return cls(
            list(Judgement.objects.resting_on(records).select_related("task__occupation")),
            list(Answer.objects.resting_on(records).select_related("occupation")),
            list(NoteVersion.objects.resting_on(records)),
        )

    def __str__(self) -> str:
        kinds = {"judgement": len(self.judgements), "answer": len(self.answers), "note": len(self.notes)}
        counts = [f"{count} {kind}{pluralize(count)}" for kind, count in kinds.items() if count]
        return get_text_list([*counts], "and") or "Nothing"

    def __len__(self) -> int:
        return len(self.judgements) + len(self.answers) + len(self.notes)


def raise_flags(records: Records, cause: Cause, at: datetime) -> None:
    """Call it before their editions are ended or replaced, as it goes by where readers could find them."""
    for model in (Judgement, Answer, NoteVersion):
        model.objects.raise_flags(records, cause, at)


def undermined_by(pending: Edition) -> dict[Record, Cause]:
    """The records that publishing this edition would correct, change or reverse."""
    found, record = {}, pending.record
    if pending.kind != EditionKind.FIRST and (previous := record.editions.last_published()):
        if pending.kind == EditionKind.CORRECTION:
            found[record] = Cause.CORRECTED
        elif not Snapshot.of(pending).has_same_grounds(Snapshot.of(previous)):
            found[record] = Cause.CHANGED
    reverses = pending.follows if pending.relation == Relation.REVERSES else None
    if reverses and not record.editions.live().filter(relation=Relation.REVERSES, follows=reverses).exists():
        found[reverses] = Cause.REVERSED
    return found
