"""Numbers that others have published about occupations and tasks. They are never evidence (rule 8)."""

from django.db import models

from common.db.declarations import Declaration
from occupations.models.catalogue import Statement


@Declaration(public=True, frozen=False)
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


@Declaration(public=True, frozen=False)
class Measure(models.Model):
    """One column of a dataset, and what its number means."""

    class Unit(models.TextChoices):
        JOBS = "jobs"
        DOLLARS = "dollars"
        SCORE = "score"
        CATEGORY = "category"
        # A forecast's change in jobs and its openings, and what it takes to enter the occupation.
        PERCENT = "percent"
        OPENINGS = "openings"
        NEEDED = "needed"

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


@Declaration(public=True, frozen=False)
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

    def is_broader_than(self, onet_code: str) -> bool:
        """Whether its subject takes in other occupations too."""
        return self.subject not in (onet_code, onet_code.removesuffix(".00"))

    @property
    def reading(self) -> str:
        """The figure in its own unit, or the words that stand in its place."""
        if self.value is None:
            return self.label
        match self.measure.unit:
            case Measure.Unit.JOBS | Measure.Unit.OPENINGS:
                return f"{self.value:,.0f}"
            case Measure.Unit.DOLLARS:
                return f"${self.value:,.2f}".removesuffix(".00")
            case Measure.Unit.PERCENT:
                return f"{self.value:+.1f}%".replace("-", "\N{MINUS SIGN}") if self.value else "0%"
        return f"{self.value:.2f}" if self.value else "0"
