from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.urls import reverse
from simple_history.models import HistoricalRecords

from common.db.constraints import filled
from common.db.declarations import Declaration
from common.prose import ProseField
from common.slugs import SlugField, free_slug
from evidence.models.contributor import Contributor


@Declaration(public=True, frozen=False)
class Profile(models.Model):
    """What a contributor chooses to tell readers of themselves."""

    contributor = models.OneToOneField(Contributor, models.PROTECT, related_name="profile")
    role = models.CharField(max_length=120, blank=True, help_text="What they do here, such as “Labour editor”.")
    biography = ProseField(blank=True)
    interests = ProseField(
        "declared interests",
        blank=True,
        help_text="Jobs, shares, fees or ties that a reader would want to know of. If there are none, say so.",
    )
    slug = SlugField(
        unique=True,
        blank=True,
        help_text="The end of its address, after /people/. Leave it empty to make one. An old address keeps working.",
    )
    is_public = models.BooleanField(
        "shown to readers",
        default=False,
        help_text="Only with their agreement. Their bylines then link to it, and each save is public at once.",
    )
    created_at = models.DateTimeField(auto_now_add=True)
    # Marks one that was shown and has been taken down, which a restore must not undo.
    hidden_at = models.DateTimeField(null=True, blank=True, editable=False)

    history = HistoricalRecords(excluded_fields=["hidden_at"])

    class Meta:
        ordering = ["contributor__name", "pk"]
        default_permissions = ("add", "change", "view")
        constraints = [
            filled("slug"),
            models.CheckConstraint(name="hidden_profile_is_private", condition=Q(hidden_at=None) | Q(is_public=False)),
        ]

    def __str__(self) -> str:
        return self.contributor.name

    def get_absolute_url(self) -> str:
        return reverse("person", args=[self.slug])

    def clean(self) -> None:
        if not hasattr(self, "contributor"):
            return
        if self.is_public and (person := self.contributor.same_as):
            raise ValidationError(f"This entry is linked to “{person.name}”. Show that one’s profile instead.")
        if not self.slug:
            self.slug = free_slug(self.contributor.name, is_taken=self._is_taken)
        elif self._is_taken(self.slug):
            raise ValidationError({"slug": "That address is somebody else’s, or once was. Choose a different one."})

    @classmethod
    def once_shown_at(cls, slug: str) -> models.QuerySet["Profile"]:
        shown = cls.history.filter(slug=slug, is_public=True)  # type: ignore[attr-defined]
        return cls.objects.filter(pk__in=shown.values("id"))

    def _is_taken(self, slug: str) -> bool:
        return (Profile.objects.filter(slug=slug) | Profile.once_shown_at(slug)).exclude(pk=self.pk).exists()
