"""A page of leads begins after the last lead of the one before, so deciding leads makes it skip none."""

from dataclasses import dataclass
from datetime import datetime
from typing import Self

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet

from evidence.models import Lead

_KEYS = {"score": forms.FloatField(), "decided_at": forms.DateTimeField()}
_ID = forms.IntegerField(min_value=1, max_value=10**18)


@dataclass(frozen=True)
class Place:
    """Where a lead stood in a list that runs from the highest `key` down, and then from the highest id."""

    key: str
    value: float | datetime
    pk: int

    def __str__(self) -> str:
        return f"{self.pk}_{self.value}"

    @classmethod
    def of(cls, lead: Lead, key: str = "score") -> Self:
        return cls(key, getattr(lead, key), lead.pk)

    @classmethod
    def parse(cls, text: str, key: str = "score") -> Self:
        pk, _, value = text.partition("_")
        try:
            return cls(key, _KEYS[key].clean(value), _ID.clean(pk))
        except ValidationError:
            raise ValidationError({"after": "The inbox has no such page."}) from None

    # Each is a range less its ties, which the index can answer.
    def after(self, leads: QuerySet[Lead]) -> QuerySet[Lead]:
        return leads.filter(**{f"{self.key}__lte": self.value}).exclude(self._tied, pk__gte=self.pk)

    def up_to(self, leads: QuerySet[Lead]) -> QuerySet[Lead]:
        return leads.filter(**{f"{self.key}__gte": self.value}).exclude(self._tied, pk__lt=self.pk)

    @property
    def _tied(self) -> Q:
        return Q(**{self.key: self.value})
