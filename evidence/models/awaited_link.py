from django.db import models

from common.db.constraints import filled
from common.db.declarations import Declaration
from common.prose import ProseField
from evidence.models.assessment_draft import AssessmentDraft
from evidence.models.content import Effect
from evidence.models.proposal import Proposal


@Declaration(public=False, frozen=False)
class AwaitedLink(models.Model):
    """A proposed record's link to an occupation or task that only its sender's pending assessment has.

    It is no part of the working copy, so no edition can name what readers cannot see. It goes once the link is made.
    """

    proposal = models.ForeignKey(Proposal, models.CASCADE, related_name="awaited")
    draft = models.ForeignKey(AssessmentDraft, models.CASCADE, related_name="awaited")
    # Slugs, as they were sent. With no task, the link is to the occupation.
    occupation = models.CharField(max_length=250)
    task = models.CharField(max_length=250, blank=True)
    effect = models.CharField(max_length=20, choices=Effect, blank=True)
    finding = ProseField(blank=True)

    class Meta:
        ordering = ["pk"]
        default_permissions = ()
        constraints = [filled("occupation")]

    def __str__(self) -> str:
        return f"{self.occupation}/{self.task}" if self.task else self.occupation

    @property
    def concern(self) -> str:
        if self.draft.is_open:
            return (
                f"“{self}” is in an assessment that is not yet published. Publishing that links this record to it. "
                "If the record is published first, the link follows as an update."
            )
        fate = "published without it" if self.draft.status == "published" else self.draft.status
        return f"The record is not linked to “{self}”, because the assessment that had it was {fate}."
