"""The public log of changes."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Q, QuerySet

from evidence.models import Change, Edition, Judgement, NoteVersion
from occupations.models import Occupation


def changes() -> QuerySet[Change]:
    """Newest first. Every one is public."""
    return Change.objects.all()


def changes_to(occupations: Iterable[Occupation], moment: datetime | None) -> Q:
    """Matches changes to their tasks' judgements, to records ever published under them, and to notes citing those."""
    by_then = Edition.objects.filter(published_at__lte=moment) if moment else Edition.objects.published()
    records = by_then.filter(occupations__in=occupations).values("record")
    editions = Edition.objects.filter(record__in=records)
    judgements = Judgement.objects.filter(task__occupation__in=occupations)
    notes = NoteVersion.objects.filter(sections__editions__occupations__in=occupations)
    return Q(edition__in=editions) | Q(judgement__in=judgements) | Q(note_version__in=notes)
