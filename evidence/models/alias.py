from django.db import models

from common.db.declarations import Declaration
from evidence.dates import PartialDateField
from evidence.models.source import Source


@Declaration(public=False, frozen=False)
class SourceAlias(models.Model):
    """How a source that was merged away was known, so that adding it again finds the one that was kept."""

    source = models.ForeignKey(Source, models.CASCADE, related_name="aliases")
    title = models.CharField(max_length=500)
    publisher = models.CharField(max_length=300, blank=True)
    published = PartialDateField(blank=True)
    identifier_key = models.TextField(db_index=True)
    url_key = models.TextField(db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.title
