"""`?reviewed=true`, which lists of records, occupations and notes take alike."""

from collections.abc import Collection
from typing import Any

from django.db.models import Q, QuerySet, TextChoices
from django.utils.translation import gettext_lazy as _

from evidence.filters.base import Among, Filter
from evidence.filters.counts import by_condition
from evidence.filters.parameters import NamesField
from evidence.models import Record
from evidence.public.reviews import editions_not_reviewed


class Reviewed(TextChoices):
    YES = "true", _("Reviewed by a person")
    NO = "false", _("Not reviewed by a person")


class ReviewedField(NamesField):
    """Not a `YesField`, to which false means no filter."""

    schema = {"type": "boolean"}


REVIEWED = ReviewedField(
    _("Whether a person has approved or signed off the present version"),
    look_up=lambda names: {"true": Reviewed.YES, "1": Reviewed.YES, "false": Reviewed.NO, "0": Reviewed.NO},
    advice=_("Choose true or false."),
)


def is_wanted(chosen: Collection[Reviewed], *, review: object) -> bool:
    """For a list that is filtered in Python. `review` is None for what has not been reviewed."""
    return not chosen or (Reviewed.YES if review else Reviewed.NO) in chosen


def _matching(among: Among, chosen: list[Reviewed]) -> Q:
    waiting = Q(pk__in=list(editions_not_reviewed(among.moment)))
    return among.published(Q(*(~waiting if each == Reviewed.YES else waiting for each in chosen), _connector=Q.OR))


def _counts(records: QuerySet[Any]) -> dict[str, int]:
    return by_condition({each.value: _matching(Among(Record), [each]) for each in Reviewed}, records)


REVIEWED_RECORDS = Filter(
    {"reviewed": REVIEWED},
    _matching,
    title="review",
    choices=lambda: [(each.value, each.value, each.label) for each in Reviewed],
    counts=_counts,
)
