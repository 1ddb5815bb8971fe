"""Private proposals for one occupation's wording, tasks and judgements. No public query reads them."""

from typing import Any, Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from common.db.constraints import one_of
from common.db.declarations import Declaration
from common.prose import ProseField
from evidence.models.contributor import Contributor
from evidence.models.proposal import Token
from evidence.models.record import Record
from occupations.models import Occupation


class DraftStatus(models.TextChoices):
    WAITING = "waiting"
    SENT_BACK = "sent-back", "Sent back"
    PUBLISHED = "published"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"


OPEN_STATUSES = (DraftStatus.WAITING, DraftStatus.SENT_BACK)


class AssessmentDraftQuerySet(models.QuerySet["AssessmentDraft"]):
    def open(self) -> Self:
        return self.filter(status__in=OPEN_STATUSES)

    def waiting(self) -> Self:
        return self.filter(status=DraftStatus.WAITING)


@Declaration(public=False, frozen=False)
class AssessmentDraft(models.Model):
    # Empty until it is published, if it creates the occupation.
    occupation = models.ForeignKey(Occupation, models.SET_NULL, null=True, blank=True, related_name="drafts")
    title = models.CharField(max_length=200)
    status = models.CharField(max_length=10, choices=DraftStatus, default=DraftStatus.WAITING)
    proposed_by = models.ForeignKey(Contributor, models.PROTECT, related_name="+")
    token = models.ForeignKey(Token, models.PROTECT, null=True, blank=True, related_name="drafts")
    origin = models.CharField(max_length=255, blank=True, help_text="The file that it came from.")
    # Of what was first proposed, so that a retry or a second import finds the same draft.
    fingerprint = models.CharField(max_length=64, db_index=True)
    # The content that its proposer last sent, without editors' amendments.
    sent = models.JSONField(default=dict)
    received_at = models.DateTimeField(default=timezone.now)
    # The last decision. The note outlasts a revision, so that the editor can see what they asked for.
    note = ProseField(blank=True)
    decided_by = models.ForeignKey(Contributor, models.PROTECT, null=True, blank=True, related_name="+")
    decided_at = models.DateTimeField(null=True, blank=True)

    objects = AssessmentDraftQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        default_permissions = ("add", "change", "view")
        permissions = [("publish_assessmentdraft", "Can publish, send back or decline an assessment draft")]
        constraints = [
            one_of("status", DraftStatus),
            models.CheckConstraint(
                name="returned_draft_has_a_note",
                condition=~Q(status__in=(DraftStatus.SENT_BACK, DraftStatus.DECLINED), note=""),
            ),
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def is_open(self) -> bool:
        return self.status in OPEN_STATUSES

    @property
    def latest(self) -> "DraftRevision":
        return self.revisions.latest("number")

    @property
    def as_sent(self) -> dict[str, Any]:
        """A draft from an earlier release has only its revisions to go by."""
        return dict(self.sent or self.revisions.filter(by=self.proposed_by_id).latest("number").content)

    @property
    def writers(self) -> list[Contributor]:
        """Whoever proposed it, then each editor who changed its words."""
        written = self.revisions.filter(is_written=True).select_related("by")
        return list(dict.fromkeys([self.proposed_by, *(revision.by for revision in written)]))


@Declaration(public=False, frozen=False)
class DraftRevision(models.Model):
    """The draft as one save left it. Publishing names a revision, and so takes only what the editor was shown."""

    draft = models.ForeignKey(AssessmentDraft, models.CASCADE, related_name="revisions")
    number = models.PositiveIntegerField()
    # As `AssessmentSerializer` leaves it: what is not there stays as it is.
    content = models.JSONField()
    # `Baseline.as_json()`: the occupation and its evidence when this was written.
    baseline = models.JSONField()
    by = models.ForeignKey(Contributor, models.PROTECT, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    # False where an editor only brought it up to date, which does not make them one of its writers.
    is_written = models.BooleanField(default=True)

    class Meta:
        ordering = ["number"]
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["draft", "number"], name="draft_has_revision_once")]

    def __str__(self) -> str:
        return f"Revision {self.number}"


@Declaration(public=False, frozen=False)
class StarterOffer(models.Model):
    """A version of a starter record that this register has been given, and so is never given again."""

    name = models.CharField(max_length=255)
    fingerprint = models.CharField(max_length=64)
    record = models.ForeignKey(Record, models.SET_NULL, null=True, related_name="+")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["name", "fingerprint"], name="starter_offers_version_once")]

    def __str__(self) -> str:
        return self.name
