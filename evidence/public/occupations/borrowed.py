"""Broad records that cover an occupation without naming it. They are in none of its counts (rule 12)."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef, Q

from evidence.models import Edition, Scope
from evidence.models.edition import EditionQuerySet
from evidence.public.names import OccupationName
from evidence.public.records.lists import Line, lines

LISTED = 5


@dataclass(frozen=True)
class Borrowed:
    """Those about its own group, then those about all work, the newest first."""

    lines: list[Line]
    has_more_on_group: bool
    has_more_on_all: bool


def covering(editions: EditionQuerySet, occupation_id: int, group: str) -> EditionQuerySet:
    named = Edition.occupations.through.objects.filter(edition=OuterRef("pk"), occupation=occupation_id)
    covers = Q(scope=Scope.ALL) | Q(groups__contains=group) if group else Q(scope=Scope.ALL)
    return editions.filter(covers, ~Exists(named), scope__in=[Scope.GROUPS, Scope.ALL])


def borrowed(occupation: OccupationName, moment: datetime | None = None) -> Borrowed:
    editions = covering(Edition.objects.as_of(moment), occupation.id, occupation.group)
    found = list(editions.order_by("-event_date", "-pk").values_list("pk", "scope"))
    on_group, on_all = ([pk for pk, scope in found if scope == each] for each in (Scope.GROUPS, Scope.ALL))
    return Borrowed(
        lines=list(lines(on_group[:LISTED] + on_all[:LISTED], moment).values()) if found else [],
        has_more_on_group=len(on_group) > LISTED,
        has_more_on_all=len(on_all) > LISTED,
    )
