"""Find my job: from what somebody calls their work to the occupations that it may mean."""

from dataclasses import dataclass
from enum import StrEnum

from django.db.models import Q

from occupations.models import Occupation


class Match(StrEnum):
    EXACT = "exact"
    APPROXIMATE = "approximate"
    NONE = "none"


@dataclass(frozen=True)
class Resolution:
    match: Match
    # Best first, each with `is_assessed` and its `codes` loaded.
    occupations: list[Occupation]


def resolve(text: str) -> Resolution:
    named = Q(title__iexact=text.strip()) | Q(job_titles__title__iexact=text.strip())
    found = list(Occupation.objects.filter(named).distinct().with_assessed().prefetch_related("codes"))
    return Resolution(Match.EXACT if found else Match.NONE, found)
