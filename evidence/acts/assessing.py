"""Acts on an assessment draft (rule 11). Only `publish_assessment` changes what readers see.

`content` is the shape that `AssessmentShape` describes, as parsed from JSON or TOML and not yet validated. A fault in
it is a ValidationError keyed by the field's path, such as `tasks.0.judgement.reason`; any other refusal has no key.
"""

import hashlib
import json
from typing import Any

from django.core.exceptions import ValidationError
from django.utils import timezone

from common.db.locking import register_lock
from evidence.acts.pages import write_page
from evidence.acts.trail import log, required_text
from evidence.assessment_drafts.plan import Plan
from evidence.assessment_drafts.serializers import clean_content
from evidence.models import AssessmentDraft, Contributor, DraftStatus, Token
from evidence.models.credit import approver
from occupations.models import Occupation

CLOSED = {
    DraftStatus.PUBLISHED: "This draft is already published. To change the page again, start another.",
    DraftStatus.DECLINED: "This draft was declined. Start another.",
    DraftStatus.WITHDRAWN: "This draft was withdrawn. Start another.",
}


@register_lock()
def propose_assessment(
    *, content: Any, by: Contributor, token: Token | None = None, origin: str = "", match_catalogue: bool = True
) -> tuple[AssessmentDraft, bool]:
    """Put a draft that could be published as it is on the desk. Returns it, and whether it is new.

    The same content from the same contributor gives the earlier draft, unless they withdrew that.
    """
    cleaned = clean_content(content)
    fingerprint = fingerprint_of(cleaned)
    earlier = AssessmentDraft.objects.filter(proposed_by=by, fingerprint=fingerprint)
    if draft := earlier.exclude(status=DraftStatus.WITHDRAWN).first():
        return draft, False
    plan = Plan.of(cleaned)
    plan.require_publishable(match_catalogue=match_catalogue)
    draft = AssessmentDraft(proposed_by=by, token=token, origin=origin[:255], fingerprint=fingerprint)
    _add_revision(draft, plan, by)
    return draft, True


@register_lock()
def start_assessment(*, occupation: Occupation | None, content: Any, by: Contributor) -> AssessmentDraft:
    """Keep an editor's own draft, however unfinished. With no occupation, it is for a new one."""
    plan = Plan.of(clean_content(content), occupation, may_name_assessed=False)
    fingerprint = fingerprint_of(plan.content)
    if draft := AssessmentDraft.objects.open().filter(proposed_by=by, fingerprint=fingerprint).first():
        return draft
    draft = AssessmentDraft(proposed_by=by, fingerprint=fingerprint)
    _add_revision(draft, plan, by)
    return draft


@register_lock()
def revise_assessment(*, draft: AssessmentDraft, content: Any, by: Contributor) -> None:
    """Its proposer replaces the whole draft, which then waits again. It is read against the page as it is now."""
    _require_own(draft, by)
    latest = draft.latest
    if draft.status == DraftStatus.WAITING and latest.by != by and latest.is_written:
        raise ValidationError("An editor is amending this draft. Wait for their decision, or withdraw it.")
    cleaned = clean_content(content)
    plan = Plan.of(cleaned)
    plan.require_publishable(match_catalogue=True)
    if draft.status == DraftStatus.SENT_BACK or plan != Plan.as_written(latest):
        draft.status, draft.fingerprint = DraftStatus.WAITING, fingerprint_of(cleaned)
        _add_revision(draft, plan, by)


@register_lock()
def amend_assessment(*, draft: AssessmentDraft, revision: int, content: Any, by: Contributor) -> int:
    """An editor saves the draft, finished or not, against the page as it is now. Returns the latest revision's number.

    `revision` is the one that they were shown. Changing its words makes them one of its writers.
    """
    _require_revision(draft, revision)
    before, now = Plan.as_written(draft.latest), Plan.current(draft)
    plan = Plan.of(clean_content(content), now.occupation, may_name_assessed=False)
    is_written = plan.page not in (before.carried_to(now.live), before.carried_to(now.live, overwriting=True))
    resubmits = draft.status == DraftStatus.SENT_BACK and by == draft.proposed_by
    is_same = (plan.baseline, plan.page, plan.names_answer) == (before.baseline, before.page, before.names_answer)
    if is_same and not resubmits:
        return revision
    if resubmits:
        draft.status = DraftStatus.WAITING
    return _add_revision(draft, plan, by, is_written=is_written)


@register_lock()
def publish_assessment(*, draft: AssessmentDraft, revision: int, by: Contributor, unreviewed: bool = False) -> None:
    """Make that very revision live, whole. Only the first run's starter is published `unreviewed`."""
    _require_revision(draft, revision)
    if not unreviewed and not approver(by):
        raise ValidationError("Only a person can publish a draft. Ask an editor.")
    plan = Plan.current(draft)
    if changes := plan.changes_since(Plan.as_written(draft.latest)):
        raise ValidationError(["The register has changed since this was drafted. Look at it again.", *changes])
    plan.require_publishable(match_catalogue=False)
    draft.occupation = write_page(
        plan.occupation,
        plan.live,
        plan.page,
        writers=draft.writers,
        approved_by=None if unreviewed else by,
        confirms_answer=plan.names_answer,
    )
    _decide(draft, DraftStatus.PUBLISHED, by, note="")


@register_lock()
def send_back_assessment(*, draft: AssessmentDraft, revision: int, by: Contributor, note: str) -> None:
    _require_revision(draft, revision)
    _decide(draft, DraftStatus.SENT_BACK, by, required_text(note, "Write a note that says what must change."))


@register_lock()
def decline_assessment(*, draft: AssessmentDraft, revision: int, by: Contributor, note: str) -> None:
    _require_revision(draft, revision)
    _decide(draft, DraftStatus.DECLINED, by, required_text(note, "Write a note that says why it is declined."))


@register_lock()
def withdraw_assessment(*, draft: AssessmentDraft, by: Contributor) -> None:
    _require_own(draft, by)
    _decide(draft, DraftStatus.WITHDRAWN, by, draft.note)


def fingerprint_of(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()


def _add_revision(draft: AssessmentDraft, plan: Plan, by: Contributor, *, is_written: bool = True) -> int:
    draft.occupation, draft.title = plan.occupation, plan.page.title or "Untitled"
    draft.save()
    number = draft.revisions.count() + 1
    baseline = plan.baseline.as_json()
    draft.revisions.create(number=number, content=plan.content, baseline=baseline, by=by, is_written=is_written)
    log("drafted", f"assessment {draft.pk}", by)
    return number


def _decide(draft: AssessmentDraft, status: DraftStatus, by: Contributor, note: str) -> None:
    draft.status, draft.note, draft.decided_by, draft.decided_at = status, note, by, timezone.now()
    draft.save()
    log(status.value, f"assessment {draft.pk}", by)


def _require_open(draft: AssessmentDraft) -> None:
    # Somebody else may have acted while this waited for the lock.
    draft.refresh_from_db()
    if not draft.is_open:
        raise ValidationError(CLOSED[DraftStatus(draft.status)])


def _require_revision(draft: AssessmentDraft, revision: int) -> None:
    _require_open(draft)
    if revision != draft.latest.number:
        raise ValidationError("This draft was changed after you opened it. Read it again.")


def _require_own(draft: AssessmentDraft, by: Contributor) -> None:
    _require_open(draft)
    if not by.signatures().filter(pk=draft.proposed_by_id).exists():
        raise ValidationError("Only whoever proposed a draft can revise or withdraw it.")
