"""Who drafted something and who approved it (rule 11)."""

from django.core.exceptions import ValidationError
from django.db import models

from evidence.models.contributor import Contributor, ContributorKind


def approver(contributor: Contributor) -> Contributor | None:
    """Only a person's say-so is an approval."""
    return contributor if contributor.kind == ContributorKind.PERSON else None


class Credited(models.Model):
    author = models.ForeignKey(Contributor, models.PROTECT, related_name="+")
    # Empty where the author wrote it alone. Read `drafters`.
    writers = models.ManyToManyField(Contributor, blank=True, related_name="+")
    # Empty where nobody took a separate look: the starter's work, and what an editor wrote straight onto the page.
    approved_by = models.ForeignKey(Contributor, models.PROTECT, null=True, blank=True, related_name="+")

    class Meta:
        abstract = True

    def clean(self) -> None:
        if self.approved_by and not approver(self.approved_by):
            raise ValidationError("Only a person can approve. Ask an editor.")

    @property
    def drafters(self) -> list[Contributor]:
        """Those who wrote this very version, the author first. Readers are told more: see `public.credits`."""
        return sorted(self.writers.all(), key=lambda writer: writer.pk != self.author_id) or [self.author]
