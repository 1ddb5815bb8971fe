"""The editors' synonyms, and the ORM's way into the full-text tables, which `volo.search.engines` creates and fills."""

from typing import Self

from django.db import models
from simple_history.models import HistoricalRecords

from common.db.declarations import Declaration
from common.prose import ProseField
from evidence.models import Edition
from occupations.models import Occupation, Task
from volo.search.synonyms import check_synonyms, default_lines


@Declaration(public=True, frozen=False)
class SynonymList(models.Model):
    """It has no row until an editor saves it, so every register has the default and no deleted line comes back."""

    ONLY = 1

    lines = ProseField(
        blank=True,
        validators=[check_synonyms],
        help_text="A line for each meaning, with commas between its terms: “layoffs, job cuts, redundancies”. A search "
        "for any of them also finds the others. Plurals and British spellings need no term. Goes live on save.",
    )

    history = HistoricalRecords()

    class Meta:
        verbose_name = "list of synonyms"
        verbose_name_plural = "search synonyms"
        default_permissions = ("view", "change")
        constraints = [models.CheckConstraint(name="one_synonym_list", condition=models.Q(id=1))]

    def __str__(self) -> str:
        return "Search synonyms"

    @classmethod
    def current(cls) -> Self:
        return cls.objects.first() or cls(pk=cls.ONLY, lines=default_lines())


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


TEXTS: dict[type[models.Model], type[Text]] = {Edition: EditionText, Occupation: OccupationText, Task: TaskText}
