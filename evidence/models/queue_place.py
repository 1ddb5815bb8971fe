from django.conf import settings
from django.db import models

from common.db.declarations import Declaration


@Declaration(public=False, frozen=False)
class QueuePlace(models.Model):
    """An item of a work queue that an editor has open, or has skipped. It is forgotten before long."""

    queue = models.CharField(max_length=100)
    item = models.CharField(max_length=100)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    is_skipped = models.BooleanField(default=False)
    until = models.DateTimeField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["queue", "item", "user"], name="editor_has_one_place_at_item")]

    def __str__(self) -> str:
        return f"{self.queue}: {self.item}"
