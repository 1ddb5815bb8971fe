"""Records that programs propose through the API."""

import hashlib
import secrets
from typing import Self

from django.db import models
from django.utils import timezone

from evidence.models.contributor import Contributor
from evidence.models.record import Record


def _digest(secret: str) -> str:
    # A secret is 256 random bits, so a slow, salted hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()


class TokenQuerySet(models.QuerySet["Token"]):
    def working(self) -> Self:
        return self.filter(revoked_at=None).exclude(contributor__user__is_active=False)

    def with_secret(self, secret: str) -> Self:
        return self.filter(digest=_digest(secret))


class Token(models.Model):
    """Lets a program propose records as one contributor, and nothing else."""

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

    def make_secret(self) -> None:
        # The prefix lets people and secret scanners recognise one that has strayed.
        self.secret = f"volo_{secrets.token_urlsafe(32)}"
        self.digest = _digest(self.secret)


class Proposal(models.Model):
    """Remembers a request, so that a retry finds the same record."""

    token = models.ForeignKey(Token, models.PROTECT, related_name="proposals")
    record = models.OneToOneField(Record, models.CASCADE, related_name="proposal")
    fingerprint = models.CharField(max_length=64, unique=True)
    received_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.record)
