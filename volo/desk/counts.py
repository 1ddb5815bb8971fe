"""How many wait in each tray, and in which part of the desk one editor finds it."""

from datetime import date
from typing import NamedTuple

from django.contrib.admin import AdminSite
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.utils import timezone

from common.db.freshness import cached_while_fresh
from volo.desk.trays import TRAYS, WAITING_FOR_ME, WRONG_IN_PUBLIC, Tray


class CountedTray(NamedTuple):
    waiting: int
    label: str
    url: str


def counted_trays(site: AdminSite, request: HttpRequest) -> dict[str, list[CountedTray]]:
    """Those whose list the user may open, under "public", "mine", "rest" and "empty"."""
    parts: dict[str, list[CountedTray]] = {"public": [], "mine": [], "rest": [], "empty": []}
    for tray in TRAYS.values():
        if site.get_model_admin(tray.model).has_view_permission(request):
            count, may_decide, labels = _count(site, tray, request), tray.may_decide(request), tray.label.split("|")
            url = tray.url if count and may_decide else tray.list_url
            part = _part(tray, may_decide=may_decide) if count else "empty"
            parts[part].append(CountedTray(count, labels[0 if count == 1 else -1], url))
    return parts


def _part(tray: Tray, *, may_decide: bool) -> str:
    if tray in WRONG_IN_PUBLIC:
        return "public"
    return "mine" if may_decide and tray in WAITING_FOR_ME else "rest"


def _count(site: AdminSite, tray: Tray, request: HttpRequest) -> int:
    if tray.is_public:
        return _count_public(site, tray, timezone.localdate())
    return tray.changelist(site, request).result_count


@cached_while_fresh(size=len(TRAYS))
def _count_public(site: AdminSite, tray: Tray, today: date) -> int:
    request = HttpRequest()
    request.user = AnonymousUser()
    return tray.changelist(site, request).result_count
