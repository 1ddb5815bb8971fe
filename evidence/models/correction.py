from typing import Self

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone

from common.db.constraints import filled, one_of
from common.db.declarations import Declaration
from common.prose import ProseField
from evidence.models.content import EditionKind
from evidence.models.contributor import Contributor
from evidence.models.edition import Edition
from evidence.models.record import Record


class CorrectionState(models.TextChoices):
    WAITING = "waiting"
    SENT_BACK = "sent-back", "Sent back"
    ACCEPTED = "accepted"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"


class CorrectionQuerySet(models.QuerySet["Correction"]):
    def waiting(self) -> Self:
        return self.filter(state=CorrectionState.WAITING)


@Declaration(public=False, frozen=False)
class Correction(models.Model):
    """Other text for a record, offered by a program. It is private, and touches nothing until an editor accepts it."""

    record = models.ForeignKey(Record, models.CASCADE, related_name="corrections")
    # What its writer could see. Only what differs from this is applied, so that editors' later work survives.
    based_on = models.ForeignKey(Edition, models.PROTECT, null=True, blank=True, related_name="+")
    content = models.JSONField(encoder=DjangoJSONEncoder)
    # What it said before its writer last revised it.
    earlier_content = models.JSONField(encoder=DjangoJSONEncoder, default=dict)
    # What the edition that carries it will be called.
    kind = models.CharField(max_length=12, choices=EditionKind, default=EditionKind.CORRECTION)
    public_note = ProseField()
    by = models.ForeignKey(Contributor, models.PROTECT, related_name="+", verbose_name="offered by")
    offered_at = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=10, choices=CorrectionState, default=CorrectionState.WAITING)
    decided_by = models.ForeignKey(Contributor, models.PROTECT, null=True, blank=True, related_name="+")
    decided_at = models.DateTimeField(null=True, blank=True)
    note = ProseField("editor’s note", blank=True)

    objects = CorrectionQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        default_permissions = ("view",)
        verbose_name = "offered correction"
        constraints = [filled("public_note"), one_of("state", CorrectionState)]

    def __str__(self) -> str:
        return f"A correction to “{self.record}”"
