"""Sending back, declining and withdrawing whatever waits for an editor. A new kind needs only its entry in KINDS."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Model
from django.utils import timezone

from common.db.locking import register_lock
from common.seen import require_seen
from evidence.acts.history import log, required_text, write_history
from evidence.models import Act, AssessmentDraft, Contributor, Correction, Edition, EditionState

# Every kind stores these states under these names.
SENT_BACK, DECLINED, WITHDRAWN = "sent-back", "declined", "withdrawn"


def _on_its_row(subject: Any, state: str, by: Contributor, note: str) -> None:
    subject.decided_by, subject.decided_at = by, timezone.now()
    if state != WITHDRAWN:
        subject.note = note
    log(state, f"{KINDS[type(subject)].noun} {subject.pk}", by)


def _in_its_history(edition: Edition, state: str, by: Contributor, note: str) -> None:
    write_history(Act.Kind(state), edition.record, by=by, edition=edition, note=note)


@dataclass(frozen=True)
class Kind:
    noun: str
    # Whether the contributor had a hand in it, and so may withdraw it.
    is_own: Callable[[Any, Contributor], bool]
    # What to do instead, once it is no longer waiting.
    advice: str
    column: str = "state"
    waiting: str = "waiting"
    note_decision: Callable[[Any, str, Contributor, str], None] = _on_its_row
    # For the states that need more said than their name.
    refusals: Mapping[str, str] = field(default_factory=dict)


KINDS: dict[type[Model], Kind] = {
    Edition: Kind(
        "edition",
        is_own=lambda edition, by: not Edition.objects.filter(pk=edition.pk).independent_of(by).exists(),
        advice="To go on, edit the record and submit it again.",
        waiting=EditionState.PENDING,
        note_decision=_in_its_history,
        refusals={
            EditionState.VOID: "A later submission or a retraction voided this edition. Open the record to see which.",
            EditionState.LIVE: "This edition is already published. To change it, edit the record and submit again.",
        },
    ),
    AssessmentDraft: Kind(
        "draft",
        is_own=lambda draft, by: by.signatures().filter(pk=draft.proposed_by_id).exists(),
        advice="To change the page, start another.",
        column="status",
        refusals={"published": "This draft is already published. To change the page again, start another."},
    ),
    Correction: Kind(
        "correction",
        is_own=lambda correction, by: by.signatures().filter(pk=correction.by_id).exists(),
        advice="Nothing more was done.",
    ),
}


@register_lock()
def send_back(subject: Model, *, by: Contributor, note: str, seen: str | None = None) -> None:
    """Return it to its writer, who may revise it."""
    require_open(subject, seen)
    settle(subject, SENT_BACK, by, required_text(note, "Write a note that says what must change."))


@register_lock()
def decline(subject: Model, *, by: Contributor, note: str, seen: str | None = None) -> None:
    """Turn it down. Unlike what is sent back, it then waits for nobody."""
    require_open(subject, seen)
    settle(subject, DECLINED, by, required_text(note, "Write a note that says why it is declined."))


@register_lock()
def withdraw(subject: Model, *, by: Contributor, note: str = "", seen: str | None = None) -> None:
    """Take back what one had a hand in."""
    require_open(subject, seen)
    require_own(subject, by)
    settle(subject, WITHDRAWN, by, note)


def require_open(subject: Model, seen: str | None = None) -> None:
    """Waiting or sent back, and as its editor saw it."""
    _require(subject, seen, SENT_BACK)


def require_waiting(subject: Model, seen: str | None = None) -> None:
    _require(subject, seen)


def require_own(subject: Model, by: Contributor) -> None:
    kind = KINDS[type(subject)]
    if not kind.is_own(subject, by):
        raise ValidationError(
            f"Only whoever proposed, wrote or submitted this {kind.noun} can take it back. An editor can decline it."
        )


def settle(subject: Model, state: str, by: Contributor, note: str = "") -> None:
    kind = KINDS[type(subject)]
    setattr(subject, kind.column, state)
    kind.note_decision(subject, state, by, note)
    subject.save()


def _require(subject: Model, seen: str | None, *other_states: str) -> None:
    # Somebody else may have acted while this waited for the lock.
    subject.refresh_from_db()
    kind = KINDS[type(subject)]
    if (state := getattr(subject, kind.column)) not in (kind.waiting, *other_states):
        raise ValidationError(
            kind.refusals.get(state, f"This {kind.noun} was {state.replace('-', ' ')}. {kind.advice}")
        )
    require_seen(subject, seen, f"This {kind.noun} has just changed. Look at it again first.")
