"""Acts on what `check_sources` finds. A program only reports, and an editor decides (rule 11)."""

from collections.abc import Collection
from datetime import date, timedelta

from django.core.exceptions import ValidationError
from django.utils import timezone

from common.db.locking import register_lock
from evidence.acts.trail import log
from evidence.identity import url_key
from evidence.models import AlertKind, ArchiveCopy, Contributor, Source, SourceAlert
from evidence.models.alert import SourceAlertQuerySet

# A site that is down for a weekend is not dead. It is just under a week so that a weekly check can settle it.
SILENCE_LIMIT = timedelta(days=6)


@register_lock()
def note_failed_link(*, source: Source, url: str, cause: str, gone: bool) -> None:
    """A link whose site says that it is gone is dead at once. One that is silent must stay so."""
    now, standing = timezone.now(), _standing(source, url_key(url))
    alert = standing.filter(kind=AlertKind.DEAD).first() or source.alerts.create(
        kind=AlertKind.DEAD, subject=url, subject_key=url_key(url), seen_at=now
    )
    if alert.raised_at or not (gone or now - alert.seen_at >= SILENCE_LIMIT):
        return
    since = "" if gone else f" It has failed at every check since {timezone.localdate(alert.seen_at)}."
    alert.raised_at, alert.detail = now, f"The link is dead: {cause}.{since}"
    # A copy that is waiting on the desk becomes part of this, so that there is one thing to decide.
    if offer := standing.filter(kind=AlertKind.ARCHIVE, decided_at=None).first():
        alert.link, alert.dated = offer.link, offer.dated
        offer.delete()
    alert.save()


@register_lock()
def note_answering_link(*, source: Source, url: str, working: bool) -> None:
    """Any answer ends a silence. Only the page itself shows that a dead link has come back."""
    failing = _standing(source, url_key(url)).filter(kind=AlertKind.DEAD)
    failing.filter(raised_at=None).delete()
    if working:
        failing.update(cleared_at=timezone.now())


@register_lock()
def offer_archive_copy(*, source: Source, url: str, link: str, captured_on: date) -> None:
    now, standing = timezone.now(), _standing(source, url_key(url))
    if standing.exclude(link="").exists():
        return
    if not standing.open().filter(kind=AlertKind.DEAD).update(link=link, dated=captured_on):
        found = {"detail": "The Wayback Machine has a copy of the page.", "link": link, "dated": captured_on}
        source.alerts.create(
            kind=AlertKind.ARCHIVE, subject=url, subject_key=url_key(url), seen_at=now, raised_at=now, **found
        )


@register_lock()
def report_retraction(*, source: Source, detail: str, link: str, dated: date | None) -> None:
    now, key = timezone.now(), source.identifier_key
    if not _standing(source, key).exists():
        found = {"detail": detail, "link": link, "dated": dated}
        source.alerts.create(
            kind=AlertKind.RETRACTION, subject=key, subject_key=key, seen_at=now, raised_at=now, **found
        )


@register_lock()
def clear_alerts_but(*, cited: Collection[tuple[int, str]]) -> None:
    """Those about a link or DOI that has been mended, or is no longer cited. `cited` holds sources' ids and keys."""
    for alert in SourceAlert.objects.filter(cleared_at=None, decided_at=None):
        if (alert.source_id, alert.subject_key) not in cited:
            alert.cleared_at = timezone.now()
            alert.save(update_fields=["cleared_at"])


@register_lock()
def accept_archive_copy(*, alert: SourceAlert, by: Contributor) -> None:
    """Readers then see the copy beside every citation of that address. No edition changes."""
    _require_open(alert)
    if not (alert.offers_a_copy and alert.dated):
        raise ValidationError("No archive copy was found for this.")
    found = {"original": alert.subject, "url": alert.link, "captured_on": alert.dated}
    ArchiveCopy.objects.get_or_create(
        url_key=alert.subject_key, defaults={**found, "accepted_by": by, "accepted_at": timezone.now()}
    )
    _decide(alert, by, "Accepted the archive copy.")


@register_lock()
def dismiss_alert(*, alert: SourceAlert, by: Contributor, note: str = "") -> None:
    """Later checks do not raise it again."""
    _require_open(alert)
    _decide(alert, by, f"Dismissed. {note}".strip())


def _standing(source: Source, key: str) -> SourceAlertQuerySet:
    return SourceAlert.objects.filter(source=source, subject_key=key, cleared_at=None)


def _require_open(alert: SourceAlert) -> None:
    if not SourceAlert.objects.open().filter(pk=alert.pk).exists():
        raise ValidationError("This has already been settled, so nothing more was done.")
    alert.refresh_from_db()


def _decide(alert: SourceAlert, by: Contributor, outcome: str) -> None:
    alert.decided_by, alert.decided_at, alert.outcome = by, timezone.now(), outcome
    alert.save()
    log("decided", f"source check {alert.pk}", by)
