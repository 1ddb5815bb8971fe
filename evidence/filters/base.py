"""What a filter is made of."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from evidence.filters.parameters import NamesField, Parameter
from evidence.models import Edition, Record

# The key that it is counted under, its name in an address, and its label.
Choice = tuple[Any, str, Any]


class Among(NamedTuple):
    """What is being filtered: editions for readers, working copies for staff."""

    model: type[Edition] | type[Record]
    moment: datetime | None = None

    def naming(self, occupations: Iterable[Any]) -> Q:
        """In a subquery, so that a record with several occupations appears once."""
        links = self.model.occupations.through.objects.filter(occupation__in=occupations)
        return Q(pk__in=links.values(self.model.__name__.lower()))

    def published(self, condition: Q) -> Q:
        """For what only an edition has. A working copy goes by its live one."""
        if self.model is Edition:
            return condition
        return Q(pk__in=Edition.objects.live().filter(condition).values("record"))


@dataclass(frozen=True)
class Filter:
    parameters: Mapping[str, Parameter]
    # Takes an `Among`, then each parameter's value. It is not asked unless one of them was given.
    condition: Callable[..., Q]
    # With a title, it is on the staff's list too: as its choices, each with a count, or else as a range of dates.
    title: str = ""
    choices: Callable[[], Iterable[Choice]] = tuple
    counts: Callable[[QuerySet[Any]], Mapping[Any, int]] = lambda rows: {}

    @property
    def takes_names(self) -> bool:
        return all(isinstance(each, NamesField) for each in self.parameters.values())

    def matching(self, among: Among, chosen: Mapping[str, Any]) -> Q:
        values = [chosen.get(name) for name in self.parameters]
        return self.condition(among, *values) if any(values) else Q()
