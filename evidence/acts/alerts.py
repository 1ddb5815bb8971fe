"""Acts on what `check_sources` finds. A program only reports, and an editor decides (rule 11)."""

from collections.abc import Collection
from datetime import date, timedelta

from django.core.exceptions import ValidationError
from django.utils import timezone

from common.db.locking import register_lock
from common.seen import require_seen
from evidence.acts.history import log, required_text
from evidence.acts.notices import add_notice
from evidence.identity import url_key
from evidence.models import AlertKind, ArchiveCopy, Contributor, Edition, EditionCitation, Source, SourceAlert
from evidence.models.alert import SourceAlertQuerySet

# A site that is down for a weekend is not dead. It is just under a week so that a weekly check can settle it.
SILENCE_LIMIT = timedelta(days=6)


@register_lock()
def note_failed_link(*, source: Source, url: str, cause: str, gone: bool) -> None:
    """A link whose site says that it is gone is dead at once. One that is silent must stay so."""
    now, uncleared = timezone.now(), _about_link(source, url)
    alert = uncleared.filter(kind=AlertKind.DEAD).first() or source.alerts.create(
        kind=AlertKind.DEAD, subject=url, subject_key=url_key(url), seen_at=now
    )
    if alert.raised_at or not (gone or now - alert.seen_at >= SILENCE_LIMIT):
        return
    since = "" if gone else f" It has failed at every check since {timezone.localdate(alert.seen_at)}."
    alert.raised_at, alert.detail = now, f"The link is dead: {cause}.{since}"
    # A copy that is waiting on the desk becomes part of this, so that there is one thing to decide.
    if offer := uncleared.filter(kind=AlertKind.ARCHIVE, decided_at=None).first():
        alert.link, alert.dated = offer.link, offer.dated
        offer.delete()
    alert.save()


@register_lock()
def note_answering_link(*, source: Source, url: str, working: bool) -> None:
    """Any answer ends a silence, a slow one too. Only the page itself shows that a dead link has come back."""
    failing = _about_link(source, url).filter(kind=AlertKind.DEAD)
    failing.filter(raised_at=None).delete()
    if working:
        failing.update(cleared_at=timezone.now())


@register_lock()
def offer_archive_copy(*, source: Source, url: str, link: str, captured_on: date) -> None:
    now, uncleared = timezone.now(), _uncleared(source, url_key(url))
    if uncleared.exclude(link="").exists():
        return
    if not uncleared.open().filter(kind=AlertKind.DEAD).update(link=link, dated=captured_on):
        found = {"detail": "The Wayback Machine has a copy of the page.", "link": link, "dated": captured_on}
        source.alerts.create(
            kind=AlertKind.ARCHIVE, subject=url, subject_key=url_key(url), seen_at=now, raised_at=now, **found
        )


@register_lock()
def report_retraction(
    *, source: Source, work: str, kind: AlertKind, detail: str, link: str, dated: date | None
) -> None:
    """Or an expression of concern. A dismissal holds for the notice that was dismissed, not for a later one."""
    now, uncleared = timezone.now(), _uncleared(source, work)
    known = uncleared.filter(kind=kind).first()
    if known and (not dated or dated <= (known.dated or timezone.localdate(known.seen_at))):
        return
    uncleared.filter(kind__in=[kind, AlertKind.CONCERN]).update(cleared_at=now)
    found = {"detail": detail, "link": link, "dated": dated}
    source.alerts.create(kind=kind, subject=work, subject_key=work, seen_at=now, raised_at=now, **found)


def move_alerts(*, twin: Source, kept: Source) -> None:
    """Part of a merge. Where both have the same alert, the one that an editor decided stays."""
    for alert in twin.alerts.filter(cleared_at=None):
        if same := _uncleared(kept, alert.subject_key).filter(kind=alert.kind).first():
            (same if alert.decided_at and not same.decided_at else alert).delete()
    twin.alerts.update(source=kept)


@register_lock()
def clear_alerts_but(*, cited: Collection[tuple[int, str]]) -> None:
    """Those about a link or DOI that has been mended, or is no longer cited. `cited` holds sources' ids and keys."""
    for alert in SourceAlert.objects.filter(cleared_at=None, decided_at=None).exclude(kind=AlertKind.CHANGED):
        if (alert.source_id, alert.subject_key) not in cited:
            alert.cleared_at = timezone.now()
            alert.save(update_fields=["cleared_at"])


@register_lock()
def accept_archive_copy(*, alert: SourceAlert, by: Contributor, seen: str | None = None) -> None:
    """Readers then see the copy beside every citation of that address. No edition changes."""
    require_open(alert)
    require_seen(alert, seen)
    if not (alert.offers_a_copy and alert.dated):
        raise ValidationError("No archive copy was found for this.")
    found = {"original": alert.subject, "url": alert.link, "captured_on": alert.dated}
    copy, _ = ArchiveCopy.objects.get_or_create(
        url_key=alert.subject_key, defaults={**found, "accepted_by": by, "accepted_at": timezone.now()}
    )
    if copy.taken_off_at:
        raise ValidationError(f"{copy.taken_off_by} took the archive copy of this link off, so it cannot be accepted.")
    _decide(alert, by, "Accepted the archive copy.")


@register_lock()
def take_off_archive_copy(*, copy: ArchiveCopy, by: Contributor, note: str) -> None:
    """Readers are told, on each live record that showed it (rule 6). It is not offered again."""
    copy.refresh_from_db()
    if copy.taken_off_at:
        raise ValidationError("This copy has already been taken off, so nothing more was done.")
    note = required_text(note, "Write a public note that says why the copy is taken off.")
    copy.taken_off_by, copy.taken_off_at = by, timezone.now()
    copy.save()
    published = EditionCitation.objects.filter(edition__in=Edition.objects.published())
    titles = {
        record: details["title"]
        for record, details in published.order_by("pk").values_list("edition__record", "details").iterator()
        if url_key(details["url"]) == copy.url_key
    }
    for edition in Edition.objects.live().filter(record__in=titles).select_related("record"):
        said = f"The archived copy of “{titles[edition.record_id]}” is no longer linked. {note}"
        add_notice(record=edition.record, by=by, note=said)
    log("took off", f"archive copy {copy.pk}", by)


@register_lock()
def dismiss_alert(*, alert: SourceAlert, by: Contributor, note: str = "", seen: str | None = None) -> None:
    """Later checks do not raise it again."""
    require_open(alert)
    require_seen(alert, seen)
    _decide(alert, by, f"Dismissed. {note}".strip())


def _uncleared(source: Source, key: str) -> SourceAlertQuerySet:
    return SourceAlert.objects.filter(source=source, subject_key=key, cleared_at=None)


def _about_link(source: Source, url: str) -> SourceAlertQuerySet:
    """They follow it when it is spelt anew, as with https, since the desk shows only a link that is in use."""
    uncleared = _uncleared(source, url_key(url))
    uncleared.exclude(subject=url).update(subject=url)
    return uncleared


def require_open(alert: SourceAlert) -> None:
    if not SourceAlert.objects.open().filter(pk=alert.pk).exists():
        raise ValidationError("This has already been settled, so nothing more was done.")
    alert.refresh_from_db()


def _decide(alert: SourceAlert, by: Contributor, outcome: str) -> None:
    alert.decided_by, alert.decided_at, alert.outcome = by, timezone.now(), outcome
    alert.save()
    log("decided", f"source check {alert.pk}", by)
