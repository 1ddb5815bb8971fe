"""Records that programs propose through the API."""

import hashlib
import secrets
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.roles import ROLES
from common.db.declarations import Declaration
from evidence.models.contributor import Contributor, ContributorKind
from evidence.models.correction import Correction
from evidence.models.lead import Lead
from evidence.models.record import Record


def _digest(secret: str) -> str:
    # A secret is 256 random bits, so a slow, salted hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()


class TokenQuerySet(models.QuerySet["Token"]):
    def working(self) -> Self:
        return self.filter(revoked_at=None).exclude(contributor__user__is_active=False)

    def with_secret(self, secret: str) -> Self:
        return self.filter(digest=_digest(secret))


@Declaration(public=False, frozen=False)
class Token(models.Model):
    """Lets a program propose records and assessments as one contributor, and nothing else."""

    contributor = models.ForeignKey(Contributor, models.PROTECT, related_name="tokens")
    label = models.CharField(max_length=100, help_text="What uses it, so that you know which one to revoke.")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    issued_at = models.DateTimeField(default=timezone.now, editable=False)
    revoked_at = models.DateTimeField(null=True, editable=False)

    objects = TokenQuerySet.as_manager()
    secret: str  # Only on the instance that was just issued.

    class Meta:
        ordering = ["-pk"]
        default_permissions = ("add", "change", "view")
        verbose_name = "API token"

    def __str__(self) -> str:
        return self.label

    def may(self, *codenames: str) -> bool:
        """A person's token has their rights as they now are, and a model's has a Contributor's."""
        if self.contributor.kind == ContributorKind.MODEL:
            return set(codenames) <= {"view_record", *ROLES["Contributor"]}
        user = self.contributor.user
        return user is not None and user.has_perms(f"evidence.{codename}" for codename in codenames)

    def make_secret(self) -> None:
        # The prefix lets people and secret scanners recognise one that has strayed.
        self.secret = f"volo_{secrets.token_urlsafe(32)}"
        self.digest = _digest(self.secret)


@Declaration(public=False, frozen=False)
class TokenUse(models.Model):
    """One write under a token, kept for as long as the rate limit counts it."""

    token = models.ForeignKey(Token, models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.token}, {self.at}"


@Declaration(public=False, frozen=False)
class Proposal(models.Model):
    """A record or a correction as it was sent, so that a retry finds it and its sender can follow it."""

    token = models.ForeignKey(Token, models.PROTECT, related_name="proposals")
    # It has neither once its draft is deleted.
    record = models.OneToOneField(Record, models.SET_NULL, null=True, related_name="proposal")
    correction = models.OneToOneField(Correction, models.SET_NULL, null=True, related_name="proposal")
    # Publishing the record makes this lead recorded.
    lead = models.ForeignKey(Lead, models.SET_NULL, null=True, related_name="proposals")
    fingerprint = models.CharField(max_length=64, unique=True)
    received_at = models.DateTimeField(default=timezone.now)
    # Its sender is shown these, and not the working copy, which others' sources may have changed.
    sent = models.JSONField(default=dict)
    # What `sent` came to with the amendments that it did not hold. Empty if there were none.
    merged = models.JSONField(default=dict)
    warnings = models.JSONField(default=list)
    # The working copy's version when its sender last wrote it.
    version = models.PositiveIntegerField(default=1)
    is_withdrawn = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = [
            models.CheckConstraint(name="proposal_has_one_subject", condition=Q(record=None) | Q(correction=None))
        ]

    def __str__(self) -> str:
        return str((self.merged or self.sent).get("headline") or self.record or "")
