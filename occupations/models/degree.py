"""Fields of study, and the occupations that they lead to, from the CIP to SOC crosswalk."""

from django.db import models
from django.urls import reverse

from common.db.declarations import Declaration
from common.slugs import SLUG_LENGTH

DEGREE_CREDIT = (
    "Fields of study are from the CIP 2020 to SOC 2018 crosswalk of the US National Center for Education Statistics "
    "and Bureau of Labor Statistics."
)


@Declaration(public=True, frozen=False)
class Degree(models.Model):
    code = models.CharField("CIP code", max_length=7, unique=True)
    title = models.CharField(max_length=300)
    slug = models.SlugField(max_length=SLUG_LENGTH, unique=True, allow_unicode=True)

    class Meta:
        ordering = ["code"]
        default_permissions = ()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("degree", args=[self.slug])


@Declaration(public=True, frozen=False)
class DegreeLink(models.Model):
    degree = models.ForeignKey(Degree, models.CASCADE, related_name="links")
    soc_code = models.CharField(max_length=7, db_index=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["degree", "soc_code"], name="degree_leads_to_code_once")]

    def __str__(self) -> str:
        return self.soc_code
