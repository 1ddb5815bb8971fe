"""Adding and changing watches, and storing what reading one gave."""

from dataclasses import dataclass, field
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.utils import timezone

from common.db.locking import register_lock
from evidence.acts.arrivals import Arrival, add_leads
from evidence.acts.links import tidy_text
from evidence.identity import url_key
from evidence.models import Lead, LeadOrigin, OriginKind, Watch, WatchKind

# Each is a little short of the hour or the day, so that an hourly timer which fires early does not pass a watch over.
BETWEEN_READS = timedelta(minutes=45)
BETWEEN_SEARCHES = timedelta(hours=23, minutes=45)
LONGEST_WAIT = timedelta(days=7)


@dataclass
class Reading:
    """What one read of a watch gave. One that failed may still have the leads of its first pages."""

    leads: list[Lead] = field(default_factory=list)
    # How many more there were, which lack the watch's words.
    passed_over: int = 0
    title: str = ""
    # Where the next read should start. None unless this one reached its end.
    bookmark: dict[str, str] | None = None
    # As the end of a sentence.
    failure: str = ""
    # Whether its site is only away or busy.
    may_pass: bool = False
    # The seconds for which the site asked to be left alone.
    retry_after: float = 0


def twin_of(watch: Watch) -> Watch | None:
    """Another watch on the same feed or search, however it was spelled."""
    key = url_key if watch.kind == WatchKind.FEED else str.casefold
    others = Watch.objects.filter(kind=watch.kind).exclude(pk=watch.pk)
    return next((other for other in others if key(other.query) == key(watch.query)), None)


@register_lock()
def save_watch(*, watch: Watch) -> None:
    """One that now asks for something else starts afresh, so that it gives what its old words passed over."""
    tidy_text(watch)
    watch.name = watch.name or watch.query[:200]
    if twin := twin_of(watch):
        raise ValidationError(f"This is watched already, as “{twin}”.")
    stored = Watch.objects.filter(pk=watch.pk).first()
    if stored and stored.terms != watch.terms:
        watch.bookmark, watch.due_at = {}, None
        watch.quiet_until = stored.quiet_until if stored.query == watch.query else None
        _clear_failure(watch)
    watch.full_clean()
    watch.save()


@register_lock()
def store_reading(*, watch: Watch, reading: Reading) -> list[Arrival]:
    """The leads and the bookmark are stored together, so it never passes what was not stored."""
    stored = Watch.objects.filter(pk=watch.pk).first()
    if not stored or stored.terms != watch.terms:
        # An editor changed or deleted it while it was being read.
        return []
    arrivals = add_leads(leads=reading.leads, origin=LeadOrigin(kind=OriginKind.WATCH, watch=stored, name=stored.name))
    now = timezone.now()
    if reading.bookmark is not None:
        stored.bookmark, stored.read_at = reading.bookmark, now
    if reading.failure:
        stored.failure, stored.failing_since = reading.failure, stored.failing_since or now
        stored.failures += 1
    else:
        _clear_failure(stored)
    usual = BETWEEN_READS if stored.kind == WatchKind.FEED or reading.bookmark is None else BETWEEN_SEARCHES
    wait = timedelta(seconds=min(reading.retry_after, LONGEST_WAIT.total_seconds()))
    stored.due_at, stored.quiet_until = now + max(usual, wait), now + wait if wait else None
    stored.save()
    return arrivals


def _clear_failure(watch: Watch) -> None:
    watch.failure, watch.failures, watch.failing_since = "", 0, None
