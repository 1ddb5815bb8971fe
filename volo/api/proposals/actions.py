"""What a token can do, for the API and MCP alike. Each function takes JSON as it was sent."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404

from common.db.locking import register_lock
from evidence import acts
from evidence.acts.assessing import fingerprint_of
from evidence.acts.revising import unmarked
from evidence.acts.tokens import spend_allowance
from evidence.models import Bearing, Citation, DraftStatus, Finding, Measure, Proposal, Record, Source, Token
from evidence.proposals import receipts
from evidence.proposals.receipts import Sent
from volo.api.proposals import amendments
from volo.api.proposals.serializers import ProposedRecord

# The permissions that the same work needs in the admin.
RIGHTS = {
    "read drafts": ("view_record",),
    "propose records": ("add_record", "change_record", "submit_record", "add_source"),
    "propose assessments": ("add_assessmentdraft", "change_assessmentdraft"),
}


def require(token: Token, work: str) -> None:
    if not token.may(*RIGHTS[work]):
        raise PermissionDenied(f"This token’s owner has no role that may {work}. Ask a managing editor for one.")


def send_record(token: Token, data: Any) -> tuple[Sent, bool]:
    """Returns the proposal, and whether it is new."""
    require(token, "propose records")
    data, _ = unmarked(data)
    fingerprint = fingerprint_of([token.contributor_id, data])
    # Before validating, so that a retry succeeds even if a task that it names has since been retired.
    if earlier := Proposal.objects.filter(fingerprint=fingerprint).first():
        return earlier, False
    return acts.propose(token=token, fingerprint=fingerprint, **_received(data)), True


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
        parts = _received(data)
        if (merged := amendments.revised(sent, parts["sent"], seen)) != parts["sent"]:
            parts |= _parts(merged) | {"merged": merged}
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


def _received(data: Any) -> dict[str, Any]:
    parts = _parts(data)
    if parts["corrects"] and (unsaid := amendments.left_unsaid(data, parts["corrects"])):
        data = {**data, **unsaid}
        parts = _parts(data)
    return parts | {"sent": data}


def _parts(data: Any) -> dict[str, Any]:
    proposed = ProposedRecord(data=data)
    proposed.is_valid(raise_exception=True)
    fields = dict(proposed.validated_data)
    citations, measures = [], []
    for citation in fields.pop("citations"):
        source = Source(**citation.pop("source"))
        measures += [Measure(source=source, **measure) for measure in citation.pop("measures")]
        citations.append(Citation(source=source, **citation))
    parts = {
        "occupations": fields.pop("occupations"),
        "citations": citations,
        "measures": measures,
        "bearings": [Bearing(**bearing) for bearing in fields.pop("bearings")],
        "findings": [Finding(**finding) for finding in fields.pop("findings")],
        "corrects": fields.pop("corrects", None),
        "public_note": fields.pop("public_note", ""),
    }
    return {**parts, "record": Record(**fields)}
