"""A tray, one item at a time. `volo.desk.items` says what each kind of item shows, and what can be decided of it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from common.admin.site import ERRAND
from common.admin.strict import is_id
from evidence.admin.base import seen
from evidence.admin.work_queue import OVERTAKEN, Choice, Item, WorkQueue
from evidence.models import Answer, AssessmentDraft, Correction, Note, Record, Report, SourceAlert, TaskToJudge, Watch
from volo.desk.items import prose, records, sent_in
from volo.desk.items.parts import Case
from volo.desk.trays import TRAYS, Tray

ITEMS: dict[type[Model], Callable[[Case, Any], Item]] = {
    Record: records.record_item,
    TaskToJudge: prose.task_item,
    Answer: prose.answer_item,
    Note: prose.note_item,
    AssessmentDraft: sent_in.assessment_item,
    Correction: sent_in.correction_item,
    Report: sent_in.report_item,
    SourceAlert: sent_in.alert_item,
    Watch: sent_in.watch_item,
}
# By tray, what puts its rows' ids in order. In the others the oldest comes first.
ORDERS: dict[str, Callable[[QuerySet[Any]], list[int]]] = {
    "undercutting": records.by_impact,
    "cosign": records.by_impact,
    "ready": records.by_impact,
    "source-checks": sent_in.gravest_first,
}
SETTLED = "This has been dealt with, and is no longer in the tray."


def tray_view(request: HttpRequest, tray: str, key: str = "") -> HttpResponse:
    if (found := TRAYS.get(tray)) is None:
        raise Http404
    if not admin.site.get_model_admin(found.model).has_view_permission(request):
        raise PermissionDenied
    if found.may_decide(request):
        return TrayQueue(request, found).respond(key)
    if request.method == "POST":
        raise PermissionDenied
    # Or they would hold items that they cannot decide, and keep those from the editors who can.
    return redirect(found.list_url)


class TrayQueue(WorkQueue):
    template = "admin/trays/tray.html"

    def __init__(self, request: HttpRequest, tray: Tray) -> None:
        super().__init__(request)
        self.tray, self.name, self.title = tray, f"tray {tray.slug}", tray.title

    @cached_property
    def rows(self) -> QuerySet[Any]:
        listed: QuerySet[Any] = self.tray.changelist(admin.site, self.request).queryset
        return listed.prefetch_related(None).order_by("pk")

    def keys(self) -> Sequence[str]:
        order = ORDERS.get(self.tray.slug)
        return [str(pk) for pk in (order(self.rows) if order else self.rows.values_list("pk", flat=True))]

    def respond(self, key: str = "") -> HttpResponse:
        if not key:
            self.request.session.pop(ERRAND, None)
        return super().respond(key)

    def item(self, key: str) -> Item | None:
        row = self.tray.model._default_manager.filter(pk=int(key)).first() if is_id(key) else None
        if row is None:
            return None
        if not self.rows.filter(pk=row.pk).exists():
            return Item(str(row), SETTLED, self._opening(row))
        if self.request.method == "GET":
            self.request.session[ERRAND] = {"tray": self.tray.slug, "item": row.pk, "title": self.title}
        item = ITEMS[self.tray.model](Case(self.request, self.tray), row)
        return replace(item, choices=[self._only_if_seen(choice, item) for choice in item.choices])

    def _opening(self, row: Model) -> list[Choice]:
        if admin.site.get_model_admin(self.tray.model).get_object(self.request, str(row.pk)) is None:
            return []
        page = f"admin:{row._meta.app_label}_{row._meta.model_name}_change"
        return [Choice("open", "Open it", "e", url=reverse(page, args=[row.pk]))]

    def _only_if_seen(self, choice: Choice, item: Item) -> Choice:
        """The whole request is under the register's lock, so the item cannot change between this and its act."""

        def refuse(data: dict[str, Any]) -> None:
            raise ValidationError(OVERTAKEN)

        return choice._replace(act=refuse) if choice.act and seen(self.request) != item.seen else choice
