"""An editor's own page. Like a note, it is a private draft and the versions of it that were published."""

from typing import Self

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.urls import reverse
from simple_history.models import HistoricalRecords

from common.db.constraints import filled, one_of
from common.db.declarations import Declaration, Frozen
from common.slugs import SlugField, free_slug
from evidence.models import Contributor


class PageKind(models.TextChoices):
    """The pages that editors are prompted to write, in the footer's order. Any other has no kind."""

    ABOUT = "about", "About"
    FUNDING = "funding", "Funding"
    CORRECTIONS = "corrections", "Corrections policy"
    PRIVACY = "privacy", "Privacy"
    METHOD = "method", "Introduction to the method"


# Each is shown at the route of that name, which is also its slug.
WITH_OWN_ROUTE = (PageKind.ABOUT, PageKind.METHOD)


class PageContent(models.Model):
    kind = models.CharField(max_length=12, choices=PageKind, blank=True)
    title = models.CharField(max_length=80)
    text = models.TextField(blank=True)
    slug: SlugField

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.title

    @property
    def path(self) -> str:
        return reverse(self.kind) if self.kind in WITH_OWN_ROUTE else reverse("standing-page", args=[self.slug])


@Declaration(public=False, frozen=False)
class StandingPage(PageContent):
    """The draft, which only staff see."""

    slug = SlugField(
        unique=True,
        blank=True,
        help_text="The end of its address, after /about/. Leave it empty to make one. An old address keeps working.",
    )

    history = HistoricalRecords()

    class Meta:
        ordering = ["title", "pk"]
        permissions = [("publish_standingpage", "Can publish or take down a standing page")]
        constraints = [
            filled("title", "slug"),
            one_of("kind", PageKind, blank=True),
            models.UniqueConstraint(
                fields=["kind"],
                condition=~Q(kind=""),
                name="one_page_of_each_kind",
                violation_error_message="That page is begun already. Open it from the list, and add your text.",
            ),
        ]

    def clean(self) -> None:
        if not (self.pk or self.kind):
            # One that is simply called “About” is that page, by whichever link it was begun.
            self.kind = next((kind for kind in unwritten_kinds() if kind.label.lower() == self.title.lower()), "")
        if self.kind in WITH_OWN_ROUTE:
            self.slug = self.kind
        elif not self.slug:
            self.slug = free_slug(self.title, is_taken=self._is_taken)
        elif self._is_taken(self.slug):
            raise ValidationError({"slug": "That address is another page’s, or once was. Choose a different one."})

    def _is_taken(self, slug: str) -> bool:
        others = StandingPage.objects.exclude(pk=self.pk)
        return slug in WITH_OWN_ROUTE or others.filter(Q(slug=slug) | Q(versions__slug=slug)).exists()


def unwritten_kinds() -> list[PageKind]:
    begun = set(StandingPage.objects.values_list("kind", flat=True))
    return [kind for kind in PageKind if kind not in begun]


class PageVersionQuerySet(models.QuerySet["PageVersion"]):
    def live(self) -> Self:
        return self.filter(ended_at=None)


@Declaration(public=True, frozen=Frozen(set_once=("ended_at",)))
class PageVersion(PageContent):
    page = models.ForeignKey(StandingPage, models.PROTECT, related_name="versions")
    slug = SlugField()
    published_by = models.ForeignKey(Contributor, models.PROTECT, related_name="+")
    published_at = models.DateTimeField()
    # When it was replaced or taken down.
    ended_at = models.DateTimeField(null=True)

    objects = PageVersionQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        default_permissions = ()
        constraints = [
            filled("title", "slug", "text"),
            one_of("kind", PageKind, blank=True),
            models.UniqueConstraint(fields=["page"], condition=Q(ended_at=None), name="page_has_one_live_version"),
            models.UniqueConstraint(fields=["slug"], condition=Q(ended_at=None), name="address_has_one_live_page"),
        ]

    def get_absolute_url(self) -> str:
        return self.path
