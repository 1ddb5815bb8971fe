"""What a program may know of its own proposals, and of the sources on file. Nothing here shows another's draft."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from evidence.assessments.plan import Plan
from evidence.identity import identifier_key, is_link, url_key
from evidence.models import (
    Act,
    AssessmentDraft,
    Contributor,
    Correction,
    CorrectionState,
    DraftStatus,
    Edition,
    EditionCitation,
    Proposal,
    Source,
)
from evidence.proposals.measures import look_up
from evidence.proposals.pending import PendingDocuments
from evidence.records.lookups import Result
from evidence.sources.matching import on_file
from evidence.sources.proposed import described

Sent = Proposal | AssessmentDraft
MOST_SOURCES = 10
MOST_PROPOSALS_SEARCHED = 500


@dataclass(frozen=True)
class Receipt:
    id: int
    kind: str
    title: str
    status: DraftStatus
    note: str
    warnings: list[str]
    received_at: datetime
    signed_by: Contributor
    # The record or occupation, once readers can see what was proposed.
    slug: str | None
    measures: Sequence[Result] = ()


def own_records(contributor: Contributor) -> QuerySet[Proposal]:
    own = Proposal.objects.filter(token__contributor__in=contributor.signatures())
    return own.select_related("token__contributor", "record", "correction")


def own_assessments(contributor: Contributor) -> QuerySet[AssessmentDraft]:
    """Only those sent with a token: one that leaks must not open what its owner began in the admin."""
    own = AssessmentDraft.objects.filter(proposed_by__in=contributor.signatures(), token__isnull=False)
    return own.select_related("proposed_by", "occupation")


def newest_first(contributor: Contributor) -> list[tuple[QuerySet[Any], int]]:
    """Where to find each of the contributor's proposals, so that only one page of them need be loaded."""
    kinds = own_records(contributor), own_assessments(contributor)
    rows = [(at, place, pk) for place, kind in enumerate(kinds) for at, pk in kind.values_list("received_at", "pk")]
    return [(kinds[place], pk) for _, place, pk in sorted(rows, reverse=True)]


def receipt_for(sent: Sent) -> Receipt:
    return _for_record(sent) if isinstance(sent, Proposal) else _for_assessment(sent)


def status_of(proposal: Proposal) -> DraftStatus:
    if proposal.is_withdrawn:
        return DraftStatus.WITHDRAWN
    if _published(proposal):
        return DraftStatus.PUBLISHED
    if proposal.correction:
        state = proposal.correction.state
    elif proposal.record:
        state = proposal.record.editions.order_by("pk").values_list("state", flat=True).last() or ""
    else:
        return DraftStatus.DECLINED  # An editor deleted the draft.
    return DraftStatus(state) if state in DraftStatus.values else DraftStatus.WAITING


def _published(proposal: Proposal) -> Edition | None:
    correction: Correction | None = proposal.correction
    if correction is None:
        return Edition.objects.filter(record=proposal.record_id).last_published() if proposal.record_id else None
    if correction.state != CorrectionState.ACCEPTED:
        return None
    return Edition.objects.filter(record=correction.record_id, submitted_at__gte=correction.decided_at).last_published()


def _for_record(proposal: Proposal) -> Receipt:
    decisions = Act.objects.filter(kind__in=[Act.Kind.SENT_BACK, Act.Kind.DECLINED])
    decided = proposal.correction or (proposal.record and decisions.filter(record=proposal.record).first())
    published, lookups = _published(proposal), look_up(proposal)
    return Receipt(
        id=proposal.pk,
        kind="record",
        title=str(proposal),
        status=status_of(proposal),
        note=decided.note if decided else "",
        warnings=[*lookups.concerns(), *proposal.warnings, *(link.concern for link in proposal.awaited.all())],
        received_at=proposal.received_at,
        signed_by=proposal.token.contributor,
        slug=published.slug if published else None,
        measures=lookups.results,
    )


def _for_assessment(draft: AssessmentDraft) -> Receipt:
    is_published = draft.status == DraftStatus.PUBLISHED
    return Receipt(
        id=draft.pk,
        kind="assessment",
        title=draft.title,
        status=DraftStatus(draft.status),
        note=draft.note,
        warnings=Plan.current(draft).warnings() if draft.is_open else [],
        received_at=draft.received_at,
        signed_by=draft.proposed_by,
        slug=draft.occupation.slug if is_published and draft.occupation else None,
    )


def find_sources(text: str, contributor: Contributor) -> list[dict[str, Any]]:
    """By address, identifier or words of the title: as published editions describe them, or as this sender did."""
    same = on_file(Source(url=text)) or on_file(Source(identifier=text))
    citations = EditionCitation.objects.filter(edition__in=Edition.objects.live()).select_related("edition", "source")
    matching = citations.filter(source=same) if same else citations.none()
    found: dict[int, dict[str, Any]] = {}
    for citation in (matching | citations.filter(details__title__icontains=text)).order_by("-pk")[:100]:
        blank = {**citation.document.details(), "retracted": citation.source.retracted_at is not None, "records": []}
        found.setdefault(citation.source_id, {"id": citation.source_id, **blank})["records"].append(
            citation.edition.slug
        )
    sources = list(found.values())
    for own in _own_sources(text, contributor):
        if not any(own.is_same_document(described(each)) for each in sources):
            sources.append({"id": _id_of(own, contributor), **own.details(), "retracted": False, "records": []})
    pending = PendingDocuments()
    for each in sources:
        each["pending"] = pending.has(described(each))
    asked = described({"url" if is_link(text) else "identifier": text})
    if pending.has(asked) and not any(each["pending"] for each in sources):
        # Only what was asked is said back.
        sources.insert(0, {"id": None, **asked.details(), "retracted": False, "records": [], "pending": True})
    return sources[:MOST_SOURCES]


def _id_of(own: Source, contributor: Contributor) -> int | None:
    identifier, address, _ = own.unique_by()
    cited = Source.objects.filter(citation__record__proposal__in=own_records(contributor))
    same = cited.filter(identifier_key=identifier) if identifier else cited.filter(url_key=address).exclude(url_key="")
    return same.values_list("pk", flat=True).first()


def _own_sources(text: str, contributor: Contributor) -> Iterator[Source]:
    keys = {identifier_key(text, ""), identifier_key("", text), url_key(text)} - {""}
    for sent in own_records(contributor).order_by("-pk").values_list("sent", flat=True)[:MOST_PROPOSALS_SEARCHED]:
        for source in (described(citation["source"]) for citation in sent.get("citations", [])):
            known_by = {identifier_key(source.identifier, source.url), url_key(source.url)}
            if keys & known_by or text.casefold() in source.title.casefold():
                yield source
