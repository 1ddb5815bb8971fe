"""The two acts that change what readers see of a standing page."""

from typing import Any

from django.core.exceptions import ValidationError
from django.utils import timezone
from simple_history.utils import update_change_reason

from common.db.locking import register_lock
from common.diffs import Difference
from common.seen import require_seen, shown
from evidence.acts.history import log
from evidence.models import Contributor
from volo.website.models import PageVersion, StandingPage


def differences(old: Any, new: Any) -> list[Difference]:
    """Between two of a page's drafts or versions. `old` may be None."""
    labels = {"title": "Title", "slug": "Address", "text": "Text"}
    pairs = (Difference(label, getattr(old, name, ""), getattr(new, name)) for name, label in labels.items())
    return [each for each in pairs if each.old != each.new]


def as_reviewed(page: StandingPage) -> Any:
    """What its review page shows: the draft, and what it would replace."""
    return [shown(page), page.versions.values_list("pk", "ended_at").first()]


def why_not_publish(page: StandingPage) -> str:
    if not page.text:
        return "It has no text yet."
    return "" if differences(page.versions.live().first(), page) else "Readers already see it as it is here."


@register_lock()
def publish_page(*, page: StandingPage, by: Contributor, seen: str | None = None) -> PageVersion:
    page.refresh_from_db()
    require_seen(as_reviewed(page), seen, "The page has just changed. Read it again first.")
    if refusal := why_not_publish(page):
        raise ValidationError(refusal)
    now = timezone.now()
    page.versions.live().update(ended_at=now)
    _note(page, "Published", by)
    return page.versions.create(
        kind=page.kind, title=page.title, slug=page.slug, text=page.text, published_by=by, published_at=now
    )


@register_lock()
def take_down_page(*, page: StandingPage, by: Contributor, seen: str | None = None) -> None:
    """Readers then find nothing at its address. The draft and the history stay."""
    page.refresh_from_db()
    if not (live := page.versions.live().first()):
        raise ValidationError("This page is not published.")
    require_seen(live, seen, "The page has just been published again. Read it first.")
    page.versions.live().update(ended_at=timezone.now())
    _note(page, "Taken down", by)


def _note(page: StandingPage, act: str, by: Contributor) -> None:
    """Saving the draft unchanged gives the act a line in its history."""
    page.save()
    update_change_reason(page, act)
    log(act.lower(), f"standing page {page.pk}", by)
