"""Acts that let a program put work on the desk. A token can do nothing else (rule 11)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction

from common.db.locking import register_lock
from evidence.acts.correcting import offer_correction
from evidence.acts.deciding import withdraw
from evidence.acts.drafting import missing_parts, overwrite_draft, save_draft
from evidence.acts.lead_copies import hand_over_copies
from evidence.acts.links import tidy_text
from evidence.acts.publishing import submit, void_open_edition
from evidence.acts.signatures import INTERPRETATION
from evidence.acts.sources import propose_source
from evidence.acts.tokens import spend_allowance
from evidence.models import (
    Act,
    AwaitedLink,
    Bearing,
    Citation,
    Contributor,
    DraftStatus,
    Edition,
    Finding,
    Lead,
    Measure,
    Opened,
    Proposal,
    Record,
    Token,
)
from evidence.models.edition import OPEN_STATES
from evidence.proposals.receipts import status_of
from evidence.records.comparison import compare
from evidence.records.review import concerns
from evidence.records.snapshots import CITATION_FIELDS, SCALAR_FIELDS, Snapshot
from evidence.sources.matching import Holdings
from evidence.sources.proposed import differing_from_published
from occupations.models import Occupation

NONE_OPENED = "No source was opened, so it waits as a draft until somebody verifies one."


@dataclass(frozen=True)
class Proposed:
    """What a proposal says, all unsaved. A measure has the very source of its citation."""

    record: Record
    occupations: Iterable[Occupation]
    citations: Iterable[Citation]
    bearings: Iterable[Bearing]
    findings: Iterable[Finding] = ()
    measures: Iterable[Measure] = ()
    awaited: Sequence[AwaitedLink] = ()
    lead: Lead | None = None
    corrects: Record | None = None
    public_note: str = ""
    # As JSON: what was sent and, if that lacked an editor's amendments, what it came to with them.
    sent: dict[str, Any] = field(default_factory=dict)
    merged: dict[str, Any] = field(default_factory=dict)


@register_lock()
def propose(*, token: Token, fingerprint: str, **parts: Any) -> Proposal:
    """Draft and submit a record, or offer a correction, signed by the token's contributor. `parts` are `Proposed`'s.

    A fingerprint that was seen before returns the first proposal and changes nothing.
    """
    if earlier := Proposal.objects.filter(fingerprint=fingerprint).first():
        return earlier
    proposal = Proposal(token=token, fingerprint=fingerprint)
    _write(proposal, Proposed(**parts), token)
    return proposal


@register_lock()
def revise_proposal(*, proposal: Proposal, token: Token, **parts: Any) -> None:
    """Its sender replaces all that it says, and it waits again."""
    status, proposed = _require_open(proposal), Proposed(**parts)
    if proposed.corrects != (proposal.correction and proposal.correction.record):
        raise ValidationError({"corrects": "A revision cannot change this. Withdraw it, and propose another."})
    if status == DraftStatus.WAITING and (proposed.sent, proposed.merged) == (proposal.sent, proposal.merged):
        return
    if status == DraftStatus.WAITING and proposal.record and proposal.record.version != proposal.version:
        raise ValidationError("An editor is amending this record. Wait for their decision, or withdraw it.")
    _write(proposal, proposed, token)


@register_lock()
def withdraw_proposal(*, proposal: Proposal, token: Token) -> None:
    proposal.refresh_from_db()
    if status_of(proposal) == DraftStatus.WITHDRAWN:
        return
    _require_open(proposal)
    if proposal.correction:
        withdraw(proposal.correction, by=token.contributor)
    for edition in Edition.objects.filter(record=proposal.record_id, state__in=OPEN_STATES):
        withdraw(edition, by=token.contributor)
    # Sending the same again is then a new proposal, not a retry.
    proposal.is_withdrawn, proposal.fingerprint = True, f"withdrawn {proposal.pk}"
    proposal.save()


def _require_open(proposal: Proposal) -> DraftStatus:
    proposal.refresh_from_db()
    if (status := status_of(proposal)) not in (DraftStatus.WAITING, DraftStatus.SENT_BACK):
        raise ValidationError(f"This proposal is already {status}. Propose another, or a correction.")
    return status


def _write(proposal: Proposal, proposed: Proposed, token: Token) -> None:
    spend_allowance(token)
    proposed.record.interpreted_by = token.contributor
    links = _links(proposed, token.contributor)
    proposal.sent, proposal.merged, proposal.lead = proposed.sent, proposed.merged, proposed.lead
    if proposed.lead and not proposed.corrects:
        for citation in links["citations"]:
            hand_over_copies(lead=proposed.lead, source=citation.source)
    if proposed.corrects:
        _offer(proposal, proposed, proposed.corrects, links, token.contributor)
    else:
        _draft(proposal, proposed, links, token)
    proposal.warnings += differing_from_published(proposal)
    proposal.save()
    proposal.awaited.all().delete()
    proposal.awaited.add(*proposed.awaited, bulk=False)


def _links(proposed: Proposed, by: Contributor) -> dict[str, list[Any]]:
    """One citation per document. A source already on file is cited as it stands, and review shows how it differs."""
    cited: dict[int, Citation] = {}
    measures, own = list(proposed.measures), Holdings([], [])
    for citation in proposed.citations:
        described, citation.source = citation.source, propose_source(source=citation.source, beside=own)
        for measure in measures:
            measure.source = citation.source if measure.source is described else measure.source
        if citation.opened == Opened.NO:
            citation.verified_by = citation.verified_on = None
        else:
            citation.verified_by = by
        # Refusing a repeat could tell the sender what a draft's source is called elsewhere.
        if (first := cited.setdefault(citation.source.pk, citation)) is not citation:
            first.read += f"\n\n{citation.read}"
    return {
        "citations": list(cited.values()),
        "bearings": list(proposed.bearings),
        "findings": list(proposed.findings),
        "measures": measures,
    }


def _draft(proposal: Proposal, proposed: Proposed, links: dict[str, Any], token: Token) -> None:
    record, by = proposal.record or proposed.record, token.contributor
    if record.pk:
        _keep_editors_links(record, proposed.record, links["citations"], by)
    signed = _entered_by_amender(record, proposed, by)
    for name in set(SCALAR_FIELDS) - {"slug"}:
        setattr(record, name, getattr(proposed.record, name))
    note = f"{'Revised' if record.pk else 'Proposed'} through the API with the token “{token}”."
    save_draft(record=record, occupations=proposed.occupations, **links, by=by, note=note, signed=signed)
    proposal.record, proposal.version, proposal.warnings = record, record.version, concerns(record, proposer=by)
    if not any(citation.verified_by for citation in links["citations"]):
        void_open_edition(record)
        proposal.warnings.append(NONE_OPENED)
    elif proposed.awaited and missing_parts(record):
        # Its only occupation is not yet published. Publishing that submits it.
        void_open_edition(record)
    else:
        submit(record=record, by=by)


def _entered_by_amender(record: Record, proposed: Proposed, by: Contributor) -> Snapshot | None:
    """Words that were merged in unread are not their sender's to answer for (rule 9)."""
    amender = record.interpretation_entered_by_id or record.interpreted_by_id
    wording = [name.removeprefix("to_") for name in INTERPRETATION.covers]
    if amender == by.pk or all(proposed.merged.get(name) in (None, proposed.sent.get(name)) for name in wording):
        return None
    proposed.record.interpretation_entered_by_id = amender
    for row in (proposed.record, *proposed.findings):
        tidy_text(row)
    return Snapshot.from_rows(proposed.record, findings=proposed.findings)


def _keep_editors_links(record: Record, revised: Record, citations: list[Citation], by: Contributor) -> None:
    """What a proposal cannot say: a link to a record that is not published, and who else has verified a source."""
    if record.follows and not record.follows.slugs.exists() and not revised.follows:
        revised.follows, revised.relation = record.follows, record.relation
    stored = {each.source_id: each for each in record.citations.exclude(verified_by=by)}
    for citation in citations:
        if earlier := stored.get(citation.source_id):
            opened = earlier.opened if earlier.verified_by_id else Opened.NO
            if (citation.tier, citation.read, citation.opened) == (earlier.tier, earlier.read, opened):
                for name in CITATION_FIELDS:
                    setattr(citation, name, getattr(earlier, name))


def _offer(proposal: Proposal, proposed: Proposed, record: Record, links: dict[str, Any], by: Contributor) -> None:
    published = Snapshot.of(record.editions.published().latest("number"))
    proposed.record.slug = published.fields["slug"]
    for row in (proposed.record, *(row for rows in links.values() for row in rows)):
        tidy_text(row)
    for citation in links["citations"]:
        # A citation that it repeats keeps the signature that it has.
        earlier = published.citations.get(citation.source_id)
        if earlier and all(earlier[name] == getattr(citation, name) for name in ("tier", "read", "opened")):
            citation.verified_by_id, citation.verified_on = earlier["verified_by_id"], earlier["verified_on"]
            citation.verification_entered_by_id = earlier["verification_entered_by_id"]
    snapshot = Snapshot.from_rows(proposed.record, occupations=[each.pk for each in proposed.occupations], **links)
    changed = [each.label.lower() for each in compare(published, snapshot) if each.label != "Interpreted"]
    if not (changed := changed or (["sources"] if differing_from_published(proposal) else [])):
        raise ValidationError({"corrects": "The published record already says all of this."})

    # Tried on the working copy and then undone, so that it is validated and questioned as any edit is.
    with transaction.atomic():
        trial = Record.objects.get(pk=record.pk)
        overwrite_draft(record=trial, snapshot=snapshot, by=by, note="A trial.", kind=Act.Kind.EDITED)
        proposal.warnings = concerns(trial, proposer=by)
        transaction.set_rollback(True)
    public_note = proposed.public_note or f"Corrected: {', '.join(changed)}."
    proposal.correction = offer_correction(
        record=record, snapshot=snapshot, public_note=public_note, by=by, replacing=proposal.correction
    )
