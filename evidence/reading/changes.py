"""The public log of changes."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet

from evidence.models import Change, Edition, Judgement, ReviewFlag
from occupations.models import Occupation


def changes() -> QuerySet[Change]:
    """Newest first, each with its subject: an edition, or a judgement with its task and what it replaced."""
    subjects = Change.objects.select_related("by", "edition", "judgement__previous", "judgement__task__occupation")
    return subjects.annotate(under_review=Exists(ReviewFlag.objects.filter(judgement=OuterRef("judgement"))))


def changes_to(occupations: Iterable[Occupation]) -> Q:
    """Matches changes to their tasks' judgements, and to records that any published edition filed under them."""
    records = Edition.objects.published().filter(occupations__in=occupations).values("record")
    editions = Edition.objects.filter(record__in=records)
    return Q(edition__in=editions) | Q(judgement__in=Judgement.objects.filter(task__occupation__in=occupations))
