"""Rule 18: the desk says once that a source no longer bears out what is published, and an editor decides."""

from uuid import uuid4

from django.core.exceptions import ValidationError
from django.utils import timezone

from common.db.locking import register_lock
from common.seen import require_seen
from evidence.acts.alerts import require_open
from evidence.acts.drafting import save_draft
from evidence.acts.passages import look_up_in_new_copies
from evidence.models import AlertKind, Contributor, EditionKind, Record, Source, SourceAlert, SourceChange
from evidence.sources.copies.changes import changes_in


def copies_changed(source: Source) -> None:
    """The end of every act that changes which copies a source has."""
    look_up_in_new_copies(source)
    notice_changes(source)


@register_lock()
def notice_changes(source: Source) -> None:
    """Keeps the source's one item on the desk true to its copies. What an editor has dismissed is left out of it."""
    changes, now = changes_in(source), timezone.now()
    alerts = source.alerts.filter(kind=AlertKind.CHANGED, cleared_at=None).prefetch_related("changes").order_by("pk")
    dismissed: list[SourceChange] = []
    for alert in alerts.exclude(decided_at=None):
        if any(each.subject == change.subject for each in alert.changes.all() for change in changes):
            dismissed += alert.changes.all()
        else:
            # Should the source lose the figure again, that is news.
            alerts.filter(pk=alert.pk).update(cleared_at=now)
    changes = [change for change in changes if not any(map(change.repeats, dismissed))]
    waiting = list(alerts.filter(decided_at=None))
    kept = waiting[0] if waiting and changes else None
    alerts.filter(pk__in=[each.pk for each in waiting if each != kept]).update(cleared_at=now)
    if not changes or (kept and _said(list(kept.changes.all())) == _said(changes)):
        return
    alert = kept or SourceAlert(source=source, kind=AlertKind.CHANGED, subject_key=uuid4().hex)
    alert.subject, alert.seen_at, alert.raised_at = source.url or source.identifier, now, now
    alert.detail = " ".join(dict.fromkeys(map(str, changes)))
    alert.save()
    alert.changes.all().delete()
    for change in changes:
        change.alert = alert
    SourceChange.objects.bulk_create(changes)


def _said(changes: list[SourceChange]) -> list[tuple[object, ...]]:
    return [(each.subject, each.now, each.of, each.passages) for each in changes]


@register_lock()
def start_revision(*, alert: SourceAlert, record: Record, kind: str, by: Contributor, seen: str | None = None) -> None:
    """Labels the record's next edition, and begins its public note. The item stays until that edition is published."""
    require_open(alert)
    require_seen(alert, seen)
    record.refresh_from_db()
    changes = [each for each in alert.changes.all() if record in each.records()]
    if not changes or kind not in (EditionKind.CORRECTION, EditionKind.UPDATE):
        raise ValidationError("Choose a correction or an update of a live record that this is about.")
    # An update must not soften a correction that is already under way.
    record.next_kind = record.next_kind if record.next_kind == EditionKind.CORRECTION else kind
    if note := " ".join(said for said in dict.fromkeys(map(str, changes)) if said not in record.next_note):
        record.next_note = f"{record.next_note}\n\n{note}".strip()
    save_draft(record=record, by=by, note=f"Began the next edition, since “{alert.source.title}” has changed.")
