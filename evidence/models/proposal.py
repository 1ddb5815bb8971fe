"""Records that programs propose through the API."""

from django.db import models
from django.utils import timezone

from evidence.models.contributor import Contributor
from evidence.models.record import Record


class Token(models.Model):
    """Lets a program propose records as one contributor, and nothing else."""

    contributor = models.ForeignKey(Contributor, models.PROTECT, related_name="tokens")
    label = models.CharField(max_length=100, help_text="What uses it, so that you know which one to revoke.")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    issued_at = models.DateTimeField(default=timezone.now, editable=False)
    revoked_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        ordering = ["-pk"]
        default_permissions = ("add", "change", "view")
        verbose_name = "API token"

    def __str__(self) -> str:
        return self.label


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
