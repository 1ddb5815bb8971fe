"""Signing off what is published, and taking that back (rule 14). Neither changes a word, nor is announced."""

from datetime import datetime
from typing import Any

from django.core.exceptions import ValidationError
from django.utils import timezone

from common.db.locking import register_lock
from common.seen import require_seen
from evidence.acts.history import log, write_history
from evidence.assessments.rewordings import last_rewordings
from evidence.models import Act, Contributor, Edition, EditionState, Judgement, NoteVersion, SignOff
from evidence.models.sign_off import Signable
from occupations.models import Occupation


def as_signed(subject: Signable) -> Any:
    """What the sign-off screen shows, for its stamp: one version, and the warnings that readers see on it."""
    if isinstance(subject, Edition):
        retractions = subject.citations.order_by("pk").values_list("source__retracted_at")
        return [subject.pk, list(subject.changes.values_list("pk")), list(retractions)]
    if isinstance(subject, NoteVersion):
        return [subject.pk, list(subject.flags.values_list("pk"))]
    flagged = Judgement.objects.flagged().filter(task__occupation=subject).values_list("pk")
    return [subject.pk, _worded_at(subject), list(flagged), subject.answers.given_way().exists()]


@register_lock()
def sign_off(subject: Signable, *, by: Contributor, read_sources: bool = False, seen: str | None = None) -> SignOff:
    """Say that `by` has read this very version and stands behind it. An occupation is signed whole."""
    if not _may(by, "add_signoff"):
        raise ValidationError("Only an editor can sign off, signed in as themselves.")
    subject.refresh_from_db()
    require_seen(as_signed(subject), seen, "It changed while you had it open. Read it again, then sign it off.")
    if read_sources and not isinstance(subject, Edition):
        raise ValidationError("Only a record has sources of its own. Sign off the records whose sources you read.")
    version = _version(subject)
    if earlier := SignOff.objects.unwithdrawn().filter(**version).first():
        raise ValidationError(f"{earlier.by.name} has already signed this off.")
    signed = SignOff.objects.create(**version, by=by, signed_at=timezone.now(), read_sources=read_sources)
    _note(Act.Kind.SIGNED_OFF, signed, by, "Also read its sources." if read_sources else "")
    return signed


@register_lock()
def withdraw_sign_off(signed: SignOff, *, by: Contributor) -> None:
    """From now on, readers are told what they were told before it. Earlier days still show it."""
    signed.refresh_from_db()
    if signed.withdrawn_at:
        raise ValidationError("This sign-off has already been withdrawn.")
    if not may_withdraw(signed, by):
        raise ValidationError(f"Only {signed.by.name} or a managing editor can withdraw this sign-off.")
    signed.withdrawn_at, signed.withdrawn_by = timezone.now(), by
    signed.save(update_fields=["withdrawn_at", "withdrawn_by"])
    _note(Act.Kind.SIGN_OFF_WITHDRAWN, signed, by, f"It was signed by {signed.by.name}.")


def may_withdraw(signed: SignOff, by: Contributor) -> bool:
    return signed.by_id == by.pk or _may(by, "withdraw_any_signoff")


def _note(kind: Act.Kind, signed: SignOff, by: Contributor, note: str) -> None:
    """Only a record has a private history."""
    if edition := signed.edition:
        write_history(kind, edition.record, by=by, edition=edition, note=note)
    else:
        log(kind.value, f"{signed.subject._meta.model_name} {signed.subject.pk}", by)


def _may(contributor: Contributor, permission: str) -> bool:
    """A model has no account, and neither has a name that somebody else entered."""
    return contributor.user is not None and contributor.user.has_perm(f"evidence.{permission}")


def _version(subject: Signable) -> dict[str, Any]:
    """The columns that name it."""
    if isinstance(subject, Occupation):
        if not subject.tasks.current().exists():
            raise ValidationError("Nobody has assessed this occupation, so there is nothing to sign off.")
        return {"occupation": subject, "worded_at": _worded_at(subject)}
    if subject.state != EditionState.LIVE:
        raise ValidationError("This is not the version that readers see. Only a live one can be signed off.")
    return {"edition" if isinstance(subject, Edition) else "note_version": subject}


def _worded_at(occupation: Occupation) -> datetime:
    return last_rewordings([occupation.pk])[occupation.pk].at
