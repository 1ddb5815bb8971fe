"""Where a number stands in a copy of its source (rule 17). These rows lie beside editions, and change none."""

from functools import cached_property

from django.db import models
from django.db.models import Q

from common.db.declarations import Declaration, Frozen
from evidence.models.contributor import Contributor
from evidence.models.copy import Copy
from evidence.models.edition import EditionMeasure
from evidence.numbers.passages import Passage


class LookupStatus(models.TextChoices):
    # In the order in which review shows them.
    NOT_FOUND = "not-found", "Not found"
    NO_COPY = "no-copy", "No copy"
    FOUND = "found", "Found"


@Declaration(public=False, frozen=Frozen(no_delete=""))
class Lookup(models.Model):
    """What one copy gave for one number. It serves every draft, edition and proposal that words the number so."""

    copy = models.ForeignKey(Copy, models.CASCADE, related_name="lookups", db_index=False)
    # A hash of the value, of what it measures and of its quote.
    key = models.CharField(max_length=64)
    value = models.TextField()
    # The best few passages, best first. With none, it was not found.
    found = models.JSONField()
    at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        verbose_name = "look-up"
        constraints = [models.UniqueConstraint(fields=["copy", "key"], name="number_is_looked_up_once")]

    def __str__(self) -> str:
        return self.value

    @cached_property
    def passages(self) -> list[Passage]:
        return [Passage(**each) for each in self.found]


@Declaration(public=False, frozen=Frozen(set_once=("withdrawn_at",), no_delete=""))
class Confirmation(models.Model):
    """An editor's word that a passage is the one that a measure means. It holds in any copy with that passage."""

    lookup = models.ForeignKey(Lookup, models.CASCADE, related_name="confirmations")
    passage = models.TextField()
    by = models.ForeignKey(Contributor, models.PROTECT, related_name="+")
    at = models.DateTimeField()
    withdrawn_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["lookup"], condition=Q(withdrawn_at=None), name="one_confirmed_passage")
        ]

    def __str__(self) -> str:
        return f"Confirmed by {self.by}"


@Declaration(public=True, frozen=Frozen(set_once=("ended_at",)))
class MeasureLink(models.Model):
    """All that readers are told of a look-up, and for how long they were. It holds no word of a copy."""

    measure = models.ForeignKey(EditionMeasure, models.PROTECT, related_name="links")
    url = models.TextField("URL")
    # The day on which the copy was fetched.
    found_on = models.DateField()
    began_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["measure"], condition=Q(ended_at=None), name="one_link_for_a_measure")
        ]

    def __str__(self) -> str:
        return self.url
