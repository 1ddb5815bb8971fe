"""Acts that let a program put a record on the desk. A token can do nothing else."""

from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import timezone

from common.db.locking import register_lock
from evidence.acts.drafting import create_draft
from evidence.acts.publishing import submit
from evidence.acts.sources import add_source
from evidence.acts.trail import log
from evidence.models import Bearing, Citation, Contributor, Proposal, Record, Token
from occupations.models import Occupation

RATE_WINDOW = timedelta(hours=1)


class TooManyProposalsError(ValidationError):
    def __init__(self, wait: timedelta) -> None:
        super().__init__(f"A contributor may propose {settings.PROPOSALS_PER_HOUR} records an hour.")
        self.wait = wait


@register_lock()
def issue_token(*, token: Token, by: Contributor) -> None:
    """Save a new token. `token.secret` is then the only copy of its secret."""
    token.make_secret()
    token.full_clean(exclude=["revoked_at"])
    token.save()
    log("issued", f"token {token.pk}", by)


@register_lock()
def revoke_token(*, token: Token, by: Contributor) -> None:
    if Token.objects.filter(pk=token.pk, revoked_at=None).update(revoked_at=timezone.now()):
        log("revoked", f"token {token.pk}", by)


@register_lock()
def propose(
    *,
    token: Token,
    fingerprint: str,
    record: Record,
    occupations: Iterable[Occupation],
    citations: Iterable[Citation],
    bearings: Iterable[Bearing],
) -> Proposal:
    """Draft and submit an unsaved record, verified and interpreted by the token's contributor.

    A fingerprint that was seen before returns the first proposal and changes nothing.
    """
    if earlier := Proposal.objects.filter(fingerprint=fingerprint).first():
        return earlier
    by = token.contributor
    _require_allowance(by)
    record.interpreted_by = by
    create_draft(
        record=record,
        occupations=occupations,
        citations=_signed(citations, by),
        bearings=bearings,
        by=by,
        note=f"Proposed through the API with the token “{token}”.",
    )
    submit(record=record, by=by)
    return Proposal.objects.create(token=token, record=record, fingerprint=fingerprint)


def _require_allowance(contributor: Contributor) -> None:
    since = timezone.now() - RATE_WINDOW
    recent = Proposal.objects.filter(token__contributor=contributor, received_at__gt=since)
    latest = list(recent.order_by("-received_at")[: settings.PROPOSALS_PER_HOUR])
    if len(latest) == settings.PROPOSALS_PER_HOUR:
        raise TooManyProposalsError(wait=latest[-1].received_at - since if latest else RATE_WINDOW)


def _signed(citations: Iterable[Citation], by: Contributor) -> list[Citation]:
    """One citation per document. A source already on file is cited as it stands, never edited."""
    cited: dict[int, Citation] = {}
    for citation in citations:
        citation.source, citation.verified_by = add_source(source=citation.source), by
        # Refusing a repeat could tell the sender what a draft's source is called elsewhere.
        if (first := cited.setdefault(citation.source.pk, citation)) is not citation:
            first.read += f"\n\n{citation.read}"
    return list(cited.values())
