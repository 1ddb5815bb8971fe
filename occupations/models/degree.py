"""Fields of study, and the occupations that they lead to, from the CIP to SOC crosswalk."""

from typing import Any, Self

from django.db import models
from django.db.models import Q
from django.db.models.functions import Left
from django.urls import reverse

from common.db.declarations import Declaration
from common.slugs import SLUG_LENGTH
from occupations.models.occupation import Occupation, OccupationCode

DEGREE_CREDIT = (
    "Fields of study are from the CIP 2020 to SOC 2018 crosswalk of the US National Center for Education Statistics "
    "and Bureau of Labor Statistics."
)


def _exact_codes() -> models.QuerySet[Any]:
    """The crosswalk says nothing of a job that is merely near a code.

    Nor of the unrelated specialities that are filed under an “All Other” code, which is one that ends in 9.
    """
    exact = OccupationCode.objects.onet().exact().annotate(soc_code=Left("code", 7))
    return exact.filter(~Q(soc_code__endswith="9") | Q(code__endswith=".00"))


class DegreeQuerySet(models.QuerySet["Degree"]):
    def leading_to(self, occupation: Occupation) -> Self:
        links = DegreeLink.objects.filter(soc_code__in=_exact_codes().filter(occupation=occupation).values("soc_code"))
        return self.filter(pk__in=links.values("degree")).order_by("title")


@Declaration(public=True, frozen=False)
class Degree(models.Model):
    code = models.CharField("CIP code", max_length=7, unique=True)
    title = models.CharField(max_length=300)
    slug = models.SlugField(max_length=SLUG_LENGTH, unique=True, allow_unicode=True)

    objects = DegreeQuerySet.as_manager()

    class Meta:
        ordering = ["code"]
        default_permissions = ()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("degree", args=[self.slug])

    @property
    def occupations(self) -> models.QuerySet[Occupation]:
        return Occupation.objects.filter(codes__in=_exact_codes().filter(soc_code__in=self.links.values("soc_code")))


@Declaration(public=True, frozen=False)
class DegreeLink(models.Model):
    degree = models.ForeignKey(Degree, models.CASCADE, related_name="links")
    soc_code = models.CharField(max_length=7, db_index=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["degree", "soc_code"], name="degree_leads_to_code_once")]

    def __str__(self) -> str:
        return self.soc_code
