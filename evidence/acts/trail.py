"""What an act leaves behind: a line of history, a log message, and flags on the judgements that it undermines."""

import logging
from datetime import datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from common.prose import ProseFormField
from evidence.models import Act, Contributor, Edition, Judgement, NoteFlag, NoteVersion, Record, ReviewFlag

logger = logging.getLogger("volo.acts")


def log(act: str, subject: str, by: Contributor) -> None:
    """Ids only, and only once committed: logs hold no draft text and no act that was rolled back."""
    transaction.on_commit(lambda: logger.info("%s %s by contributor %s", act, subject, by.pk))


def write_history(
    kind: Act.Kind, record: Record, *, by: Contributor, edition: Edition | None = None, note: str = ""
) -> Act:
    log(kind.value, f"record {record.pk}", by)
    return Act.objects.create(kind=kind, record=record, edition=edition, by=by, at=timezone.now(), note=note)


def flag_judgements(record: Record, cause: ReviewFlag.Cause, at: datetime) -> None:
    """Corrections travel, to the judgements and the notes that cite the record (rules 7 and 13)."""
    NoteFlag.objects.bulk_create(
        NoteFlag(version=version, record=record, cause=cause, raised_at=at)
        for version in NoteVersion.objects.citing(record)
    )
    ReviewFlag.objects.bulk_create(
        ReviewFlag(judgement=judgement, record=record, cause=cause, raised_at=at)
        for judgement in Judgement.objects.resting_on(record)
    )


def required_text(text: str, refusal: str) -> str:
    if cleaned := ProseFormField(required=False).clean(text):
        return str(cleaned)
    raise ValidationError(refusal)
