from typing import Any, Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from simple_history.models import HistoricalRecords

from accounts.models import User
from common.db.constraints import filled, one_of
from common.db.declarations import Declaration

# Known by its history, because an editor may rename it.
STARTER_AUTHOR = "Claude, for the starter register"


class ContributorKind(models.TextChoices):
    PERSON = "person", _("person")
    MODEL = "model", _("model")


@Declaration(public=True, frozen=False)
class Contributor(models.Model):
    """Whoever signs: a person or a model, always shown as which."""

    name = models.CharField(max_length=310, help_text="Shown to readers beside everything that they sign.")
    kind = models.CharField(max_length=10, choices=ContributorKind)
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, editable=False, related_name="contributor"
    )
    # Set on a second entry for one person (rule 9). What it signed stays as signed, and it signs nothing more.
    same_as = models.ForeignKey("self", models.PROTECT, null=True, blank=True, editable=False, related_name="twins")

    history = HistoricalRecords()

    class Meta:
        ordering = ["name", "pk"]
        constraints = [
            filled("name"),
            one_of("kind", ContributorKind),
            models.CheckConstraint(name="only_people_sign_in", condition=Q(user=None) | Q(kind=ContributorKind.PERSON)),
            models.CheckConstraint(
                name="twin_is_a_person_with_no_account",
                condition=Q(same_as=None) | Q(kind=ContributorKind.PERSON, user=None),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.name} ({self.get_kind_display()})"

    def signatures(self) -> models.QuerySet["Contributor"]:
        """Every entry under which this person has signed."""
        person = self.same_as_id or self.pk
        return Contributor.objects.filter(Q(pk=person) | Q(same_as=person))

    @classmethod
    def starters(cls) -> models.QuerySet["Contributor"]:
        history: Any = cls.history
        named = history.filter(name=STARTER_AUTHOR).values("id")
        return Contributor.objects.filter(pk__in=named, kind=ContributorKind.MODEL).order_by("pk")

    @classmethod
    def for_user(cls, user: User) -> Self:
        defaults = {"name": user.get_full_name() or user.get_username(), "kind": ContributorKind.PERSON}
        return cls.objects.get_or_create(user=user, defaults=defaults)[0]
