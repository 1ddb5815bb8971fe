from django.db import models

from common.db.declarations import Declaration


@Declaration(public=False, frozen=False)
class SentForm(models.Model):
    """What came of sending one copy of a form, so that sending it again does nothing more. Never public."""

    # Keyed hashes, because what was sent may hold a password or a reader's address.
    key = models.CharField(max_length=64, primary_key=True)
    content = models.CharField(max_length=64)
    sent_at = models.DateTimeField(auto_now=True, db_index=True)
    location = models.TextField(blank=True)
    # Pairs of level and HTML.
    messages = models.JSONField(default=list)
    # For a model's own form: the row that it saved, and the `FormState` in which it left that row.
    object_id = models.CharField(max_length=64, blank=True)
    left_as = models.TextField(blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Form sent at {self.sent_at}"
