"""Numbers that others have published about occupations and tasks. They are never evidence (rule 8)."""

from django.db import models

from occupations.models.catalogue import Statement


class Dataset(models.Model):
    """An imported file of figures, with the credit that pages give it."""

    slug = models.SlugField(unique=True)
    title = models.CharField(max_length=200)
    publisher = models.CharField(max_length=200)
    date = models.CharField(max_length=50)
    licence = models.CharField(max_length=100)
    url = models.URLField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.title


class Measure(models.Model):
    """One column of a dataset, and what its number means."""

    class Unit(models.TextChoices):
        JOBS = "jobs"
        DOLLARS = "dollars"
        SCORE = "score"
        CATEGORY = "category"

    dataset = models.ForeignKey(Dataset, models.CASCADE, related_name="measures")
    column = models.CharField(max_length=50)
    name = models.CharField(max_length=100)
    meaning = models.TextField()
    unit = models.CharField(max_length=10, choices=Unit)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["dataset", "column"], name="dataset_has_column_once")]

    def __str__(self) -> str:
        return self.name


class Figure(models.Model):
    """Kept under the publisher's own key, so that figures and the catalogue can be imported in either order."""

    measure = models.ForeignKey(Measure, models.CASCADE, related_name="figures")
    # An occupation code, an O*NET task ID, or a task's wording.
    subject = models.CharField(max_length=1000, db_index=True)
    subject_title = models.CharField(max_length=300, blank=True)
    statement = models.ForeignKey(Statement, models.SET_NULL, null=True, related_name="figures")
    # Null where the publisher withheld the number: unknown, which is not zero.
    value = models.FloatField(null=True)
    # What to show in place of the number: the publisher's own category, or why there is none.
    label = models.CharField(max_length=100, blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.measure}: {self.subject}"
