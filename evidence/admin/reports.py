from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import Truncator

from common.admin.strict import StrictAdmin
from common.prose import ProseFormField
from evidence import acts
from evidence.admin.base import signer
from evidence.models import Report


class StateFilter(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("open", "Open"), ("closed", "Closed")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        return queryset.filter(closed_at__isnull=self.value() == "open") if self.value() else queryset


class ClosingForm(forms.ModelForm[Report]):
    outcome = ProseFormField(help_text="What you did about it. Saving closes the report and erases the contact.")


@admin.register(Report)
class ReportAdmin(StrictAdmin[Report]):
    form = ClosingForm
    list_display = ["summary", "record", "received_at", "closed_at"]
    list_filter = [StateFilter]
    list_select_related = ["edition"]
    readonly_fields = ["record", "text", "contact", "received_at", "closed_by", "closed_at"]
    never = ["add", "delete"]

    def get_fields(self, request: HttpRequest, obj: Report | None = None) -> Any:
        # The reader gave an address for whoever deals with the report, not for all staff.
        hidden = () if self.has_change_permission(request, obj) else ("contact",)
        return [name for name in (*self.readonly_fields, "outcome") if name not in hidden]

    @admin.display(description="report")
    def summary(self, report: Report) -> str:
        return Truncator(report.text).chars(100)

    def record(self, report: Report) -> str:
        url = reverse("admin:evidence_record_change", args=[report.edition.record_id])
        return format_html('<a href="{}">{}</a>, edition {}', url, report.edition, report.edition.number)

    def save_model(self, request: HttpRequest, obj: Report, form: Any, change: bool) -> None:
        acts.close_report(report=obj, outcome=obj.outcome, by=signer(request))
