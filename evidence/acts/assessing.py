"""Acts on an assessment draft (rule 11). Only publishing one changes what readers see.

`content` is what `AssessmentSerializer` describes, as parsed from JSON or TOML and not yet validated. A fault in
it is a ValidationError keyed by the field's path, such as `tasks.0.judgement.reason`; any other refusal has no key.
"""

import hashlib
import json
from dataclasses import replace
from typing import Any

from django.core.exceptions import ValidationError
from django.utils import timezone

from common.db.locking import register_lock
from common.merging import whole
from common.seen import require_seen, shown
from evidence.acts.awaited_links import make_awaited_links
from evidence.acts.deciding import require_open, require_own, settle
from evidence.acts.history import log
from evidence.acts.occupation_pages import write_page
from evidence.acts.revising import has_read, without_clashes
from evidence.assessments.baseline import Baseline
from evidence.assessments.plan import Plan
from evidence.assessments.serializers import Content, clean_content
from evidence.models import AssessmentDraft, Contributor, DraftStatus, Token
from evidence.models.credit import approver
from occupations.models import Occupation


@shown.register
def _shown_draft(draft: AssessmentDraft) -> Any:
    return [draft.status, draft.latest.number, shown(Plan.current(draft).baseline)]


@shown.register
def _shown_page(baseline: Baseline) -> Any:
    return baseline.as_json()


@register_lock()
def propose_assessment(
    *,
    content: Any,
    by: Contributor,
    entered_by: Contributor | None = None,
    token: Token | None = None,
    origin: str = "",
    match_catalogue: bool = True,
) -> tuple[AssessmentDraft, bool]:
    """Put a draft that could be published as it is on the desk. Returns it, and whether it is new.

    The same content from the same contributor gives the earlier draft, unless they withdrew that. Whoever enters it
    in another's name is one of its writers too.
    """
    cleaned = clean_content(content)
    fingerprint = fingerprint_of(cleaned)
    earlier = AssessmentDraft.objects.filter(proposed_by=by, fingerprint=fingerprint)
    if draft := earlier.exclude(status=DraftStatus.WITHDRAWN).first():
        return draft, False
    plan = Plan.of(cleaned)
    plan.require_publishable(match_catalogue=match_catalogue)
    draft = AssessmentDraft(
        proposed_by=by, token=token, origin=origin[:255], fingerprint=fingerprint, sent=plan.content
    )
    _add_revision(draft, plan, entered_by or by)
    return draft, True


@register_lock()
def start_assessment(
    *, occupation: Occupation | None, content: Any, by: Contributor, seen: str | None = None
) -> AssessmentDraft:
    """Keep an editor's own draft, however unfinished. With no occupation, it is for a new one."""
    require_seen(Baseline.of(occupation, {}), seen)
    plan = Plan.of(clean_content(content), occupation, may_name_assessed=False)
    fingerprint = fingerprint_of(plan.content)
    if draft := AssessmentDraft.objects.open().filter(proposed_by=by, fingerprint=fingerprint).first():
        return draft
    draft = AssessmentDraft(proposed_by=by, fingerprint=fingerprint)
    _add_revision(draft, plan, by)
    return draft


@register_lock()
def revise_assessment(*, draft: AssessmentDraft, content: Any, by: Contributor, seen: str | None = None) -> None:
    """Its proposer replaces the whole draft, which then waits again. It is read against the page as it is now.

    Editors' amendments stay, unless `seen` shows that the proposer has read them.
    """
    require_open(draft)
    require_own(draft, by)
    latest = draft.latest
    if draft.status == DraftStatus.WAITING and latest.by != by and latest.is_written:
        raise ValidationError("An editor is amending this draft. Wait for their decision, or withdraw it.")
    cleaned, now = clean_content(content), Plan.current(draft)
    before = Plan(now.occupation, draft.as_sent, now.baseline)
    sent = plan = Plan.of(cleaned, now.occupation if _names_the_same(cleaned, before, now) else None)
    if not has_read(latest.content, before.content, seen) and before.page != now.page:
        plan = _with_amendments(before, sent, now)
    plan.require_publishable(match_catalogue=True)
    draft.sent = sent.content
    if draft.status == DraftStatus.SENT_BACK or plan != Plan.as_written(latest):
        draft.status, draft.fingerprint = DraftStatus.WAITING, fingerprint_of(cleaned)
        _add_revision(draft, plan, by)
    draft.save(update_fields=["sent"])


def _names_the_same(content: Content, *plans: Plan) -> bool:
    """An address that only this draft gives the occupation would lead nowhere, and so make a second one."""
    given = [name for name in ("slug", "onet_code", "onet_fit") if content.get(name)]
    return all(content[name] in [getattr(plan.page, name) for plan in plans] for name in given)


def _with_amendments(before: Plan, revised: Plan, amended: Plan) -> Plan:
    if revised.occupation != amended.occupation:
        raise ValidationError(
            {"slug": "An editor has amended this draft for another occupation. Withdraw it, and propose another."}
        )
    page = without_clashes(before.page.merge(revised.page, amended.page))
    confirms = whole(before.names_answer, revised.names_answer, amended.names_answer).value
    content = page.changes_from(revised.live) | ({"answer": page.answer} if confirms else {})
    return Plan.of(clean_content(content), revised.occupation)


@register_lock()
def amend_assessment(*, draft: AssessmentDraft, content: Any, by: Contributor, seen: str | None = None) -> None:
    """An editor saves the draft, finished or not, against the page as it is now. New words make them a writer."""
    require_open(draft, seen)
    before, now = Plan.as_written(draft.latest), Plan.current(draft)
    plan = Plan.of(clean_content(content), now.occupation, may_name_assessed=False)
    is_written = plan.page not in (before.carried_to(now.live), before.carried_to(now.live, overwriting=True))
    resubmits = draft.status == DraftStatus.SENT_BACK and by == draft.proposed_by
    is_same = (plan.baseline, plan.page, plan.names_answer) == (before.baseline, before.page, before.names_answer)
    if is_same and not resubmits:
        return
    if resubmits:
        draft.status = DraftStatus.WAITING
    _add_revision(draft, plan, by, is_written=is_written)


@register_lock()
def publish_assessment(*, draft: AssessmentDraft, by: Contributor, seen: str | None = None) -> None:
    """Make its latest revision live, whole."""
    require_open(draft, seen)
    if not approver(by):
        raise ValidationError("Only a person can publish a draft. Ask an editor.")
    latest = draft.latest
    plan = Plan.as_of_now(latest)
    if changes := plan.changes_since(Plan.as_written(latest)):
        raise ValidationError(["The register has changed since this was drafted. Look at it again.", *changes])
    draft.occupation = _carry_out(plan, writers=draft.writers, approved_by=by)
    settle(draft, DraftStatus.PUBLISHED, by)
    make_awaited_links(draft, draft.occupation)


@register_lock()
def publish_unreviewed_assessment(*, content: Any, by: Contributor, origin: str) -> None:
    """Only for the first run's starter, when there is nobody to approve it. It is proposed and published at once."""
    cleaned = clean_content(content)
    plan = Plan.of(cleaned)
    occupation = _carry_out(plan, writers=[by], approved_by=None)
    draft = AssessmentDraft(proposed_by=by, origin=origin, fingerprint=fingerprint_of(cleaned), sent=plan.content)
    draft.status, draft.decided_by, draft.decided_at = DraftStatus.PUBLISHED, by, timezone.now()
    _add_revision(draft, replace(plan, occupation=occupation), by)


def _carry_out(plan: Plan, *, writers: list[Contributor], approved_by: Contributor | None) -> Occupation:
    plan.require_publishable(match_catalogue=False)
    return write_page(
        plan.occupation,
        plan.live,
        plan.page,
        writers=writers,
        approved_by=approved_by,
        confirms_answer=plan.names_answer,
    )


def fingerprint_of(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()


def _add_revision(draft: AssessmentDraft, plan: Plan, by: Contributor, *, is_written: bool = True) -> None:
    draft.occupation, draft.title = plan.occupation, plan.page.title or "Untitled"
    number = draft.revisions.count() + 1 if draft.pk else 1
    draft.save()
    baseline = plan.baseline.as_json()
    draft.revisions.create(number=number, content=plan.content, baseline=baseline, by=by, is_written=is_written)
    log("drafted", f"assessment {draft.pk}", by)
