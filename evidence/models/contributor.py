from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from simple_history.models import HistoricalRecords

from accounts.models import User
from common.db.constraints import filled, one_of


class ContributorKind(models.TextChoices):
    PERSON = "person", _("person")
    MODEL = "model", _("model")


class Contributor(models.Model):
    """Whoever signs: a person or a model, always shown as which."""

    name = models.CharField(max_length=310, help_text="Shown to readers beside everything that they sign.")
    kind = models.CharField(max_length=10, choices=ContributorKind)
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, editable=False, related_name="contributor"
    )

    history = HistoricalRecords()

    class Meta:
        ordering = ["name", "pk"]
        constraints = [
            filled("name"),
            one_of("kind", ContributorKind),
            models.CheckConstraint(name="only_people_sign_in", condition=Q(user=None) | Q(kind=ContributorKind.PERSON)),
        ]

    def __str__(self) -> str:
        return f"{self.name} ({self.get_kind_display()})"

    @classmethod
    def for_user(cls, user: User) -> Self:
        defaults = {"name": user.get_full_name() or user.get_username(), "kind": ContributorKind.PERSON}
        return cls.objects.get_or_create(user=user, defaults=defaults)[0]
