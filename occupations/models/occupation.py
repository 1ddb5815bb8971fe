import re
from collections.abc import Collection
from typing import Any, Self

from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from simple_history.models import HistoricalRecords

from common.db.constraints import filled, one_of
from common.db.declarations import Declaration
from common.db.rows import rows
from common.prose import ProseField
from common.slugs import SlugField, free_slug
from occupations.models.task import Task


class Group(models.TextChoices):
    """The major groups of the US Standard Occupational Classification, under short names."""

    MANAGEMENT = "11", _("Management")
    BUSINESS = "13", _("Business and finance")
    COMPUTING = "15", _("Computing and mathematics")
    ENGINEERING = "17", _("Engineering and architecture")
    SCIENCE = "19", _("Science")
    SOCIAL_CARE = "21", _("Community and social work")
    LAW = "23", _("Law")
    EDUCATION = "25", _("Education and libraries")
    ARTS = "27", _("Arts, design, media and sport")
    HEALTHCARE = "29", _("Healthcare")
    HEALTHCARE_SUPPORT = "31", _("Care and health support")
    PROTECTION = "33", _("Policing, rescue and security")
    FOOD = "35", _("Food and drink")
    CLEANING = "37", _("Cleaning and grounds")
    PERSONAL_SERVICES = "39", _("Personal services")
    SALES = "41", _("Sales and retail")
    OFFICE = "43", _("Office work and customer service")
    FARMING = "45", _("Farming, forestry and fishing")
    CONSTRUCTION = "47", _("Construction and mining")
    REPAIR = "49", _("Installation and repair")
    PRODUCTION = "51", _("Manufacturing")
    TRANSPORT = "53", _("Transport and warehousing")
    MILITARY = "55", _("Armed forces")


def _has_tasks() -> Exists:
    return Exists(Task.objects.current().filter(occupation=OuterRef("pk")))


class OccupationQuerySet(models.QuerySet["Occupation"]):
    def with_assessed(self) -> Self:
        """Adds `is_assessed`: an editor has split the occupation into tasks. The rest are catalogue-only."""
        return self.annotate(is_assessed=_has_tasks())

    def assessed(self) -> Self:
        return self.filter(_has_tasks())

    def for_a_menu(self, most: int = 200) -> list["Occupation"]:
        """The assessed, or none if they are so many that a menu is no help."""
        found = list(self.assessed().only("slug", "title")[: most + 1])
        return found if len(found) <= most else []

    def catalogue_only(self) -> Self:
        return self.exclude(_has_tasks())


@Declaration(public=True, frozen=False)
class Occupation(models.Model):
    title = models.CharField(max_length=200, help_text="As people say it, in the singular: “Truck driver”.")
    slug = SlugField(
        unique=True,
        blank=True,
        help_text="The page’s address. Leave it empty to make one from the title. Old addresses redirect.",
    )
    summary = ProseField(blank=True, help_text="One or two sentences on what the job is. Goes live on save.")
    group = models.CharField(max_length=2, choices=Group, blank=True)
    # Its title and summary follow the catalogue's releases. Rewording either one makes both the editors' for good.
    from_catalogue = models.BooleanField(default=False, editable=False)

    objects = OccupationQuerySet.as_manager()
    is_assessed: bool  # From `with_assessed`.
    history = HistoricalRecords()

    class Meta:
        ordering = ["title", "pk"]
        constraints = [filled("title", "slug"), one_of("group", Group, blank=True)]

    def __str__(self) -> str:
        return self.title

    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        self.slug = self.slug or free_slug(self.title, is_taken=self._slug_is_taken)
        if self.from_catalogue:
            self.from_catalogue = Occupation.objects.filter(pk=self.pk, title=self.title, summary=self.summary).exists()
        is_new = self.pk is None
        super().save(*args, **kwargs)
        if is_new or not self.slugs.filter(slug=self.slug).exists():
            self.slugs.create(slug=self.slug)

    def get_absolute_url(self) -> str:
        return reverse("occupation", args=[self.slug])

    def clean(self) -> None:
        self.slug = self.slug or free_slug(self.title, is_taken=self._slug_is_taken)
        if self._slug_is_taken(self.slug):
            raise ValidationError({"slug": "Another occupation has, or once had, this address. Choose another."})

    def _slug_is_taken(self, slug: str) -> bool:
        return OccupationSlug.objects.filter(slug=slug).exclude(occupation=self.pk).exists()

    @property
    def onet_code(self) -> "OccupationCode | None":
        """The best-fitting O*NET code. Prefetch `codes` when listing."""
        return next((code for code in self.codes.all() if code.scheme == OccupationCode.Scheme.ONET), None)

    @property
    def is_stand_in(self) -> bool:
        """Whether it only holds an O*NET entry's place, so that nothing is lost if another occupation takes over."""
        # A link with no name on this side, such as a lead's suggestion, is nobody's work.
        links = (each for each in self._meta.related_objects if each.many_to_many and not each.hidden)
        linked = (each.get_accessor_name() or "" for each in links)
        return (
            self.from_catalogue
            and self.codes.count() == 1
            and not any(getattr(self, name).exists() for name in ("tasks", *linked))
        )


@Declaration(public=True, frozen=False)
class OccupationSlug(models.Model):
    """Every address that an occupation has had, so that old links redirect and are never handed to another."""

    slug = SlugField(unique=True)
    occupation = models.ForeignKey(Occupation, models.CASCADE, related_name="slugs")

    def __str__(self) -> str:
        return self.slug


class Fit(models.TextChoices):
    EXACT = "exact", _("exact")
    NEAREST = "nearest", _("nearest")


class OccupationCodeQuerySet(models.QuerySet["OccupationCode"]):
    def onet(self) -> Self:
        """Codes of the edition that the catalogue uses."""
        return self.filter(scheme=OccupationCode.Scheme.ONET, edition=OccupationCode.ONET_EDITION)

    def exact(self) -> Self:
        return self.filter(fit=Fit.EXACT)

    def best_of_each(self) -> dict[int, tuple[str, str]]:
        """By occupation, a code and its fit. Reversed, so that each is left with its best."""
        return {pk: (code, fit) for pk, code, fit in self.reverse().values_list("occupation", "code", "fit")}


@Declaration(public=True, frozen=False)
class OccupationCode(models.Model):
    class Scheme(models.TextChoices):
        ONET = "onet-soc", "O*NET-SOC"
        SOC = "soc", "US SOC"
        UK_SOC = "uk-soc", "UK SOC"
        ISCO = "isco", "ISCO"
        ESCO = "esco", "ESCO"

    ONET_EDITION = "2019"
    ONET_PATTERN = re.compile(r"[0-9]{2}-[0-9]{4}\.[0-9]{2}")

    occupation = models.ForeignKey(Occupation, models.CASCADE, related_name="codes")
    scheme = models.CharField(max_length=20, choices=Scheme, default=Scheme.ONET)
    edition = models.CharField(max_length=20, default=ONET_EDITION, help_text="Codes are reused between editions.")
    code = models.CharField(max_length=20, db_index=True)
    fit = models.CharField(
        max_length=10, choices=Fit, help_text="Exact only where the classification means this very job."
    )

    objects = OccupationCodeQuerySet.as_manager()

    class Meta:
        verbose_name = "classification code"
        ordering = ["scheme", "fit", "-edition", "code"]
        constraints = [
            one_of("fit", Fit),
            models.UniqueConstraint("occupation", "scheme", "edition", "code", name="occupation_has_code_once"),
            models.UniqueConstraint(
                fields=["scheme", "edition", "code"],
                condition=Q(fit=Fit.EXACT),
                name="one_exact_occupation_per_code",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_scheme_display()} {self.edition} {self.code}"

    def clean(self) -> None:
        if self.scheme == self.Scheme.ONET:
            if self.code and not self.ONET_PATTERN.fullmatch(self.code):
                raise ValidationError({"code": "An O*NET code looks like 15-1252.00."})
            if self.edition and not re.fullmatch("[0-9]{4}", self.edition):
                raise ValidationError({"edition": f"The year of the codes, not the release: {self.ONET_EDITION}."})
        if (rival := self.rival()) and not rival.is_stand_in:
            raise ValidationError(
                {
                    "fit": f"“{rival}” is the exact fit for this code, and editors have worked on it. Use that "
                    "occupation, mark this code as nearest, or first change the fit there to nearest."
                }
            )

    def validate_constraints(self, exclude: Collection[str] | None = None) -> None:
        # A stand-in may still hold the code at this point. `clean` has refused any other rival.
        super().validate_constraints({*(exclude or ()), "code"})

    def rival(self) -> Occupation | None:
        """The other occupation that is the exact fit for this code, if this one claims to be."""
        if self.fit != Fit.EXACT:
            return None
        holder = exact_holder(self.code, self.scheme, self.edition)
        return Occupation.objects.get(pk=holder) if holder and holder != self.occupation_id else None


def exact_holder(
    code: str, scheme: str = OccupationCode.Scheme.ONET, edition: str = OccupationCode.ONET_EDITION
) -> int | None:
    """The id of the occupation that is the exact fit for the code."""
    found = rows(
        "SELECT occupation_id FROM occupations_occupationcode"
        " WHERE code = %s AND scheme = %s AND edition = %s AND fit = 'exact'",
        *map(str, (code, scheme, edition)),
    )
    return found[0]["occupation_id"] if found else None


@Declaration(public=True, frozen=False)
class JobTitle(models.Model):
    """An everyday name that an editor gave an occupation."""

    occupation = models.ForeignKey(Occupation, models.CASCADE, related_name="job_titles")
    title = models.CharField(max_length=200, help_text="What people would type: “lorry driver”, “HGV driver”.")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["occupation", "title"], name="occupation_has_title_once")]

    def __str__(self) -> str:
        return self.title
