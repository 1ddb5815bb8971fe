"""The O*NET database as it was imported. Only importers write it; an editor's words live on occupations and tasks."""

from typing import Self

from django.db import models

from common.db.constraints import filled
from common.db.declarations import Declaration


@Declaration(public=True, frozen=False)
class CatalogueFile(models.Model):
    """Which release each table last came from. They differ once a release is imported with a file missing."""

    table = models.CharField(max_length=50, unique=True)
    release = models.CharField(max_length=20, blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.table} {self.release}"


@Declaration(public=True, frozen=False)
class Entry(models.Model):
    """One occupation as the O*NET database describes it."""

    code = models.CharField(max_length=10, unique=True)
    title = models.CharField(max_length=200)
    description = models.TextField(blank=True)
    # The page that stands for the entry: whichever occupation is the exact fit for its code.
    occupation = models.ForeignKey("Occupation", models.PROTECT, related_name="entries")
    retired = models.BooleanField(default=False)

    class Meta:
        ordering = ["code"]
        default_permissions = ()
        verbose_name_plural = "entries"
        constraints = [filled("code", "title")]

    def __str__(self) -> str:
        return f"{self.title} ({self.code})"


class StatementQuerySet(models.QuerySet["Statement"]):
    def current(self) -> Self:
        return self.filter(retired=False)


@Declaration(public=True, frozen=False)
class Statement(models.Model):
    """An O*NET task statement. One that a release drops is retired, so that the tasks covering it keep their link."""

    class Kind(models.TextChoices):
        CORE = "core"
        SUPPLEMENTAL = "supplemental"

    id = models.PositiveIntegerField("O*NET task ID", primary_key=True)
    entry = models.ForeignKey(Entry, models.PROTECT, related_name="statements")
    text = models.CharField(max_length=1000)
    kind = models.CharField(max_length=12, choices=Kind, blank=True)
    # A release lists an occupation's most important statements first.
    order = models.PositiveIntegerField(default=0)
    retired = models.BooleanField(default=False)

    objects = StatementQuerySet.as_manager()

    class Meta:
        ordering = ["entry_id", "order", "id"]
        default_permissions = ()

    def __str__(self) -> str:
        return self.text


@Declaration(public=True, frozen=False)
class EntryTitle(models.Model):
    """A job title that the O*NET database files under an entry."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="titles")
    title = models.CharField(max_length=300)
    short_title = models.CharField(max_length=300, blank=True)
    # From “Sample of Reported Titles”: what people in the job most often call it. Such a title usually has a second
    # row, from the full list.
    reported = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.title


@Declaration(public=True, frozen=False)
class RelatedEntry(models.Model):
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="related")
    other = models.ForeignKey(Entry, models.CASCADE, related_name="+")
    rank = models.PositiveIntegerField(help_text="1 is the closest.")

    class Meta:
        ordering = ["rank"]
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.entry} → {self.other}"
