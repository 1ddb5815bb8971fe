from django.db import models
from django.urls import reverse
from simple_history.models import HistoricalRecords

from common.db.constraints import filled
from common.db.declarations import Declaration
from common.prose import ProseField
from occupations.models.occupation import Occupation


@Declaration(public=True, frozen=False)
class BusinessFunction(models.Model):
    """An editor's set of occupations, such as finance. It is a way in, and has no verdict of its own."""

    title = models.CharField(max_length=100, unique=True, help_text="As an employer would say it: “Customer service”.")
    slug = models.SlugField(unique=True, help_text="Names it in links and filters, so it cannot change later.")
    summary = ProseField(blank=True, help_text="What work it takes in, not what is happening to it. Goes live on save.")
    occupations = models.ManyToManyField(Occupation, related_name="functions")

    history = HistoricalRecords(m2m_fields=[occupations])

    class Meta:
        ordering = ["title"]
        constraints = [filled("title", "slug")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("function", args=[self.slug])
