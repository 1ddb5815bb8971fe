"""The ORM's way into the full-text tables, which `volo.search.engines` creates and fills."""

from django.db import models

from evidence.models import Edition
from occupations.models import Occupation, Task


class Text(models.Model):
    words = models.TextField()

    class Meta:
        abstract = True
        managed = False
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.pk)


class EditionText(Text):
    of = models.OneToOneField(Edition, models.DO_NOTHING, primary_key=True, related_name="search_text")


class OccupationText(Text):
    of = models.OneToOneField(Occupation, models.DO_NOTHING, primary_key=True, related_name="search_text")


class TaskText(Text):
    of = models.OneToOneField(Task, models.DO_NOTHING, primary_key=True, related_name="search_text")
