"""Issuing and revoking a program's token, and how often it may write."""

from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import timezone

from common.db.locking import register_lock
from evidence.acts.history import log
from evidence.models import Contributor, Token, TokenUse

RATE_WINDOW = timedelta(hours=1)


class TooManyProposalsError(ValidationError):
    def __init__(self, wait: timedelta) -> None:
        super().__init__(f"A contributor may send or revise {settings.PROPOSALS_PER_HOUR} proposals an hour.")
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
def spend_allowance(token: Token) -> None:
    since = timezone.now() - RATE_WINDOW
    uses = TokenUse.objects.filter(token__contributor=token.contributor)
    uses.filter(at__lte=since).delete()
    latest = list(uses.order_by("-at")[: settings.PROPOSALS_PER_HOUR])
    if len(latest) == settings.PROPOSALS_PER_HOUR:
        raise TooManyProposalsError(wait=latest[-1].at - since if latest else RATE_WINDOW)
    TokenUse.objects.create(token=token)
