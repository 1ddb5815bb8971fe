"""What checking and copying sources has found: the list, and the page on which an editor decides one."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.html import format_html

from common.admin.lists import seen_in_list
from common.admin.strict import StrictAdmin, require_ids
from common.prose import ProseFormField
from common.seen import stamp
from evidence import acts
from evidence.admin.base import admin_page, attempt, require, seen, signer
from evidence.models import AlertKind, ArchiveCopy, Citation, Edition, Record, SourceAlert

# An accepted copy is shown to readers, so deciding is for those who may publish.
DECIDING = "publish_record"


class StateFilter(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("settled", "Settled")]

    def choices(self, changelist: Any) -> Any:
        first, *others = super().choices(changelist)
        return [{**first, "display": "To decide"}, *others]

    def queryset(self, request: HttpRequest, queryset: QuerySet[SourceAlert]) -> QuerySet[SourceAlert]:
        waiting = SourceAlert.objects.open().values("pk")
        return queryset.exclude(pk__in=waiting) if self.value() else queryset.filter(pk__in=waiting)


class DismissalForm(forms.Form):
    note = ProseFormField(required=False, rows=2, label="Why, if you dismiss it", help_text="Only staff see this.")


@admin.register(SourceAlert)
class SourceAlertAdmin(StrictAdmin[SourceAlert]):
    list_display = ["source", "finding", "found_copy", "raised_at"]
    list_filter = [StateFilter, "kind"]
    list_select_related = ["source"]
    search_fields = ["source__title", "subject"]
    actions = ["accept_copies"]
    show_facets = admin.ShowFacets.NEVER
    never = ["add"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[SourceAlert]:
        return super().get_queryset(request).exclude(raised_at=None)

    def has_delete_permission(self, request: HttpRequest, obj: SourceAlert | None = None) -> bool:
        """They go only with their source."""
        return bool(request.resolver_match and "evidence_source_" in request.resolver_match.view_name)

    def has_decide_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(f"evidence.{DECIDING}")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Source checks", **(extra_context or {})})

    @admin.display(description="kind", ordering="kind")
    def finding(self, alert: SourceAlert) -> str:
        waits = alert.is_mended and not (alert.decided_at or alert.cleared_at)
        return f"{alert.get_kind_display()}, mended in the source" if waits else alert.get_kind_display()

    @admin.display(description="archive copy")
    def found_copy(self, alert: SourceAlert) -> str:
        if not alert.offers_a_copy:
            return ""
        return format_html('<a href="{}" rel="noreferrer">Copy of {}</a>', alert.link, alert.dated)

    @admin.action(description="Accept the archive copies of the selected", permissions=["decide"])
    def accept_copies(self, request: HttpRequest, queryset: QuerySet[SourceAlert]) -> None:
        accepted, stamps = 0, seen_in_list(request)
        for alert in queryset:
            try:
                acts.accept_archive_copy(alert=alert, by=signer(request), seen=stamps.get(str(alert.pk)))
                accepted += 1
            except ValidationError as refusal:
                messages.error(request, f"“{alert.source.title}”: {refusal.messages[0]}")
        messages.info(request, f"Archive copies accepted: {accepted}.")

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        require(request, "view_sourcealert")
        alert = self.get_object_or_404(request, object_id)
        form = DismissalForm(request.POST if request.method == "POST" else None)
        if "_start" in request.POST:
            if record := self._start_revision(request, form, alert):
                return redirect("admin:evidence_record_change", record.pk)
        elif form.is_bound and self._decide(request, form, alert):
            return redirect("admin:evidence_sourcealert_changelist")
        context = {
            "alert": alert,
            "form": form,
            "is_open": SourceAlert.objects.open().filter(pk=alert.pk).exists(),
            "may_decide": self.has_decide_permission(request),
            "records": records_citing(alert.source_id),
            "live": Edition.objects.live().filter(citations__source=alert.source_id).values_list("record", flat=True),
            "has_copies": ArchiveCopy.objects.filter(url_key=alert.subject_key).exists(),
        }
        page = "decide"
        if alert.kind == AlertKind.CHANGED:
            page, context = "changed", context | _about_changes(alert, is_open=bool(context["is_open"]))
        return admin_page(self, request, f"admin/evidence/sourcealert/{page}.html", alert.get_kind_display(), **context)

    def _start_revision(self, request: HttpRequest, form: DismissalForm, alert: SourceAlert) -> Record | None:
        require(request, "change_record")
        require_ids([pk := request.POST.get("record", "")])
        record, kind = get_object_or_404(Record, pk=pk), request.POST.get("_start", "")
        start = partial(
            acts.start_revision, alert=alert, record=record, kind=kind, by=signer(request), seen=seen(request)
        )
        done = f"{alert.detail} Mend the measures and the prose, check the public note at the foot, and submit."
        return record if attempt(request, form, start, done) else None

    def _decide(self, request: HttpRequest, form: DismissalForm, alert: SourceAlert) -> bool:
        require(request, DECIDING)
        by = signer(request)
        if "_accept" in request.POST:
            done = "Readers now see the archive copy beside the citation."
            return attempt(request, form, lambda: acts.accept_archive_copy(alert=alert, by=by), done)
        # Only an item about a changed source can come to say more while it is open.
        dismiss = partial(acts.dismiss_alert, alert=alert, by=by, seen=request.POST.get("seen"))
        return attempt(request, form, lambda: dismiss(**form.cleaned_data), "Dismissed.")


def _about_changes(alert: SourceAlert, *, is_open: bool) -> dict[str, Any]:
    """While it is open, those that no published edition has answered yet."""
    records = {change: list(change.records()) for change in alert.changes.select_related("old_copy", "new_copy")}
    return {
        "changes": [change for change, affected in records.items() if affected or not is_open],
        "records": list(dict.fromkeys(record for affected in records.values() for record in affected)),
        "seen": stamp(alert),
    }


def records_citing(source_id: int) -> QuerySet[Record]:
    """Those whose working copy cites it, and those that cite it only in what readers see."""
    live = Edition.objects.live().filter(citations__source=source_id).values("record")
    working = Citation.objects.filter(source=source_id).values("record")
    return Record.objects.filter(Q(pk__in=working) | Q(pk__in=live)).only("headline").order_by("-pk")
