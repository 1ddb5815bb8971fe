from typing import Self

from django.db import models
from django.utils import timezone

from common.db.constraints import filled, together
from common.db.declarations import Declaration
from common.prose import ProseField
from evidence.models.contributor import Contributor
from evidence.models.edition import Edition


class ReportQuerySet(models.QuerySet["Report"]):
    def open(self) -> Self:
        return self.filter(closed_at=None)


@Declaration(public=False, frozen=False)
class Report(models.Model):
    """An error that a reader reported. Never public."""

    edition = models.ForeignKey(Edition, models.PROTECT, related_name="reports")
    text = ProseField()
    contact = models.EmailField(blank=True)
    # A keyed hash of the sender's network address: enough for the rate limit, and no use for anything else.
    sender = models.CharField(max_length=64, db_index=True)
    received_at = models.DateTimeField(default=timezone.now)
    closed_by = models.ForeignKey(Contributor, models.PROTECT, null=True, related_name="+")
    closed_at = models.DateTimeField(null=True)
    outcome = ProseField(blank=True)

    objects = ReportQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        default_permissions = ("change", "view")
        verbose_name = "reader report"
        constraints = [filled("text"), together("closed_by", "closed_at")]

    def __str__(self) -> str:
        return f"Report on “{self.edition}”"
