from django.db import models
from django.db.models import Q
from simple_history.models import HistoricalRecords

from common.db.declarations import Declaration

DEFAULT_NAME = "VOLO"


@Declaration(public=True, frozen=False)
class SiteSettings(models.Model):
    """One row at most. Read it through `identity.this_site`, which lets the server's variables win."""

    ONLY_ID = 1

    name = models.CharField(
        max_length=60, default=DEFAULT_NAME, help_text="On every page, and in feeds, citations, downloads and mail."
    )
    tagline = models.CharField(
        max_length=120, blank=True, help_text="One line, shown under the name and to search engines."
    )
    contact = models.CharField(
        max_length=200,
        blank=True,
        help_text="An email address or a link, for the footer. An email address is also given to the sites and "
        "services that this one reads, so that they can reach you.",
    )
    # A PNG of our own making. It is here and not on a disk, so that every node and every backup has it.
    logo = models.BinaryField(default=bytes)
    logo_digest = models.CharField("logo", max_length=16, blank=True, editable=False)
    logo_width = models.PositiveSmallIntegerField(default=0, editable=False)
    logo_height = models.PositiveSmallIntegerField(default=0, editable=False)

    history = HistoricalRecords(excluded_fields=["logo", "logo_width", "logo_height"])

    class Meta:
        default_permissions = ("change", "view")
        verbose_name = verbose_name_plural = "site settings"
        constraints = [
            models.CheckConstraint(name="only_one_site", condition=Q(id=1)),
            models.CheckConstraint(name="site_has_a_name", condition=~Q(name="")),
        ]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        # Each goes into titles and headers, where a line break would begin another.
        for name in ("name", "tagline", "contact"):
            setattr(self, name, " ".join(getattr(self, name).split()))
