"""What a token can do, for the API and MCP alike. Each function takes JSON as it was sent."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404

from common.db.locking import register_lock
from evidence import acts
from evidence.acts.assessing import fingerprint_of
from evidence.acts.revising import unmarked
from evidence.acts.tokens import spend_allowance
from evidence.models import (
    AwaitedLink,
    Bearing,
    Citation,
    DraftStatus,
    Finding,
    Measure,
    Proposal,
    Record,
    Source,
    Token,
)
from evidence.proposals import receipts
from evidence.proposals.receipts import Sent
from evidence.proposals.unpublished_names import DraftedOccupation, DraftedTask, UnpublishedNames
from evidence.records.snapshots import Row
from volo.api.proposals import amendments
from volo.api.proposals.serializers import UNPUBLISHED, ProposedRecord

# The permissions that the same work needs in the admin.
RIGHTS = {
    "read drafts": ("view_record",),
    "read leads": ("view_lead",),
    "suggest leads": ("view_lead", "add_lead"),
    "propose records": ("add_record", "change_record", "submit_record", "add_source"),
    "propose assessments": ("add_assessmentdraft", "change_assessmentdraft"),
}


def require(token: Token, work: str) -> None:
    if not token.may(*RIGHTS[work]):
        raise PermissionDenied(f"This token’s owner has no role that may {work}. Ask a managing editor for one.")


@register_lock()
def send_record(token: Token, data: Any) -> tuple[Sent, bool]:
    """Returns the proposal, and whether it is new."""
    require(token, "propose records")
    data, _ = unmarked(data)
    fingerprint = fingerprint_of([token.contributor_id, data])
    # Before validating, so that a retry succeeds even if a task that it names has since been retired.
    if earlier := Proposal.objects.filter(fingerprint=fingerprint).first():
        return earlier, False
    return acts.propose(token=token, fingerprint=fingerprint, **_received(token, data)), True


@register_lock()
def send_assessment(token: Token, data: Any) -> tuple[Sent, bool]:
    require(token, "propose assessments")
    draft, is_new = acts.propose_assessment(content=unmarked(data)[0], by=token.contributor, token=token)
    if is_new:
        spend_allowance(token)
    return draft, is_new


def find(token: Token, kind: str, pk: int) -> Sent:
    """Another's proposal gets the same answer as one that does not exist."""
    own = receipts.own_records if kind == "record" else receipts.own_assessments
    if sent := own(token.contributor).filter(pk=pk).first():
        return sent
    raise Http404(f"You have no {kind} proposal {pk}. List your proposals to find its id.")


@register_lock()
def revise(token: Token, sent: Sent, data: Any) -> None:
    require(token, "propose records" if isinstance(sent, Proposal) else "propose assessments")
    data, seen = unmarked(data)
    if isinstance(sent, Proposal):
        sent.refresh_from_db()
        parts = _received(token, data)
        if (merged := amendments.revised(sent, parts["sent"], seen)) != parts["sent"]:
            parts |= _parts(token, merged) | {"merged": merged}
        acts.revise_proposal(proposal=sent, token=token, **parts)
    else:
        spend_allowance(token)
        acts.revise_assessment(draft=sent, content=data, by=token.contributor, seen=seen)


def withdraw(token: Token, sent: Sent) -> None:
    if isinstance(sent, Proposal):
        require(token, "propose records")
        acts.withdraw_proposal(proposal=sent, token=token)
        return
    require(token, "propose assessments")
    if sent.status != DraftStatus.WITHDRAWN:
        acts.withdraw(sent, by=token.contributor)


def _received(token: Token, data: Any) -> dict[str, Any]:
    parts = _parts(token, data)
    if parts["corrects"] and (unsaid := amendments.left_unsaid(data, parts["corrects"])):
        data = {**data, **unsaid}
        parts = _parts(token, data)
    return parts | {"sent": data}


def _parts(token: Token, data: Any) -> dict[str, Any]:
    # A correction is weighed against the published record at once, so it names only what is published.
    is_correction = isinstance(data, Mapping) and data.get("corrects")
    own = None if is_correction else UnpublishedNames(token.contributor)
    proposed = ProposedRecord(data=data, context={UNPUBLISHED: own})
    proposed.is_valid(raise_exception=True)
    fields = dict(proposed.validated_data)
    citations, measures = [], []
    for citation in fields.pop("citations"):
        source = Source(**citation.pop("source"))
        measures += [Measure(source=source, **measure) for measure in citation.pop("measures")]
        citations.append(Citation(source=source, **citation))
    parts = {
        **_links(fields.pop("occupations"), fields.pop("bearings"), fields.pop("findings")),
        "citations": citations,
        "measures": measures,
        "lead": fields.pop("lead", None),
        "corrects": fields.pop("corrects", None),
        "public_note": fields.pop("public_note", ""),
    }
    return {**parts, "record": Record(**fields)}


def _links(occupations: list[Any], bearings: list[Row], findings: list[Row]) -> dict[str, list[Any]]:
    """Those to what is not yet published are set apart, to wait for it."""
    found = {each["occupation"]: each["text"] for each in findings}
    awaited = [
        AwaitedLink(draft=each.draft, occupation=each.slug, finding=found.pop(each, ""))
        for each in dict.fromkeys(occupations)
        if isinstance(each, DraftedOccupation)
    ]
    awaited += [
        AwaitedLink(draft=task.draft, occupation=task.occupation.slug, task=task.slug, effect=each["effect"])
        for each in bearings
        if isinstance(task := each["task"], DraftedTask)
    ]
    return {
        "occupations": [each for each in occupations if not isinstance(each, DraftedOccupation)],
        "bearings": [Bearing(**each) for each in bearings if not isinstance(each["task"], DraftedTask)],
        "findings": [Finding(occupation=occupation, text=text) for occupation, text in found.items()],
        "awaited": awaited,
    }
