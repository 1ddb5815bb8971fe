"""What the O*NET database says that occupations have in common: their activities, and the preparation they need."""

from django.db import models

from common.db.constraints import filled
from common.db.declarations import Declaration
from occupations.models.catalogue import Entry, Statement


@Declaration(public=True, frozen=False)
class Activity(models.Model):
    """A detailed work activity. It is known by its wording, because releases renumber them."""

    title = models.CharField(max_length=300, unique=True)

    class Meta:
        default_permissions = ()
        verbose_name_plural = "activities"
        constraints = [filled("title")]

    def __str__(self) -> str:
        return self.title


@Declaration(public=True, frozen=False)
class StatementActivity(models.Model):
    statement = models.ForeignKey(Statement, models.CASCADE, related_name="activities", db_index=False)
    activity = models.ForeignKey(Activity, models.CASCADE, related_name="statements")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["statement", "activity"], name="statement_has_activity_once")]

    def __str__(self) -> str:
        return f"{self.statement_id}: {self.activity}"


@Declaration(public=True, frozen=False)
class JobZone(models.Model):
    """A level of preparation, from 1 (little or none) to 5 (extensive)."""

    number = models.PositiveSmallIntegerField(unique=True)
    name = models.CharField(max_length=200)
    education = models.TextField(blank=True)
    experience = models.TextField(blank=True)
    training = models.TextField(blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name


@Declaration(public=True, frozen=False)
class EntryZone(models.Model):
    entry = models.OneToOneField(Entry, models.CASCADE, related_name="zone")
    # A plain number, because the zones' descriptions are in a file of their own, which may be absent.
    number = models.PositiveSmallIntegerField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.entry}: zone {self.number}"
