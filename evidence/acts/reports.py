"""Readers' reports of errors."""

from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from common.db.locking import register_lock
from evidence.acts.history import log, required_text
from evidence.models import Contributor, Edition, Report

REPORTS_AN_HOUR_FROM_ONE_SENDER = 5
REPORTS_AN_HOUR_IN_ALL = 200


def receive_report(*, edition: Edition, text: str, contact: str = "", sender: str) -> Report:
    """`sender` is whatever tells one reader from another; only its keyed hash is kept."""
    # Once before the lock as well, so that a flood is turned away without holding editors up.
    require_report_allowance(sender=sender)
    with register_lock():
        require_report_allowance(sender=sender)
        return Report.objects.create(edition=edition, text=text, contact=contact, sender=sender_digest(sender))


@register_lock()
def close_report(*, report: Report, outcome: str, by: Contributor) -> None:
    report.outcome = required_text(outcome, "Say what you did about the report.")
    report.closed_by, report.closed_at = by, timezone.now()
    # The reader gave an address so that we could ask about this report, and for nothing else.
    report.contact = ""
    report.save()
    log("closed", f"report {report.pk}", by)


def require_report_allowance(*, sender: str) -> None:
    refusal = _("We have had too many reports in the last hour, so this one was not sent. Try again in an hour.")
    require_allowance(Report.objects.all(), "received_at", sender, refusal)


def require_allowance(sent: QuerySet[Any], moment: str, sender: str, refusal: str) -> None:
    """For any kind of row that readers send. Each has a `sender`, and its time in the column `moment`."""
    recent = sent.filter(**{f"{moment}__gt": timezone.now() - timedelta(hours=1)})
    if (
        recent.filter(sender=sender_digest(sender)).count() >= REPORTS_AN_HOUR_FROM_ONE_SENDER
        or recent.count() >= REPORTS_AN_HOUR_IN_ALL
    ):
        raise ValidationError(refusal)


def sender_digest(sender: str) -> str:
    return salted_hmac("volo.report", sender, algorithm="sha256").hexdigest()
