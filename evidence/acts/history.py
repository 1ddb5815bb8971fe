"""What an act leaves behind: a line of history and a log message."""

import logging

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from common.prose import ProseFormField
from evidence.models import Act, Contributor, Edition, Record

logger = logging.getLogger("volo.acts")


def log(act: str, subject: str, by: Contributor) -> None:
    """Ids only, and only once committed: logs hold no draft text and no act that was rolled back."""
    transaction.on_commit(lambda: logger.info("%s %s by contributor %s", act, subject, by.pk))


def write_history(
    kind: Act.Kind, record: Record, *, by: Contributor, edition: Edition | None = None, note: str = ""
) -> Act:
    log(kind.value, f"record {record.pk}", by)
    return Act.objects.create(kind=kind, record=record, edition=edition, by=by, at=timezone.now(), note=note)


def required_text(text: str, refusal: str) -> str:
    if cleaned := ProseFormField(required=False).clean(text):
        return str(cleaned)
    raise ValidationError(refusal)
