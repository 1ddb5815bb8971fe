from django.db import models

from common.db.declarations import Declaration
from occupations.models import Occupation


@Declaration(public=False, frozen=False)
class OccupationRequest(models.Model):
    """How many readers asked, within one hour, for an occupation to be assessed. It holds nothing about them."""

    occupation = models.ForeignKey(Occupation, models.CASCADE, related_name="requests")
    hour = models.DateTimeField()
    count = models.PositiveIntegerField(default=0)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["hour", "occupation"], name="one_request_count_an_hour")]

    def __str__(self) -> str:
        return f"{self.occupation}: {self.count}"
