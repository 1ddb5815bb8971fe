from collections.abc import Sequence
from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import ChangeList
from django.core.exceptions import BadRequest, ValidationError
from django.forms import ModelForm
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import URLPattern, reverse
from django.utils.html import format_html

from common.admin.change_form import PREVIEW_UNSAVED
from common.downloads import CsvDownload
from evidence import acts
from evidence.admin import filters
from evidence.admin.base import require, signer
from evidence.admin.records import bulk
from evidence.admin.records.forms import (
    FIELDSETS,
    NEXT_EDITION,
    BearingInline,
    CitationInline,
    FindingInline,
    MeasureInline,
    RecordForm,
)
from evidence.admin.records.no_script import PLAIN, is_plain, list_choices, note_scripts
from evidence.admin.records.offers import offered_tasks
from evidence.admin.records.pages import RecordPages
from evidence.admin.records.preview import OnlyPreviewedError, preview_unsaved
from evidence.admin.records.saving import save_form
from evidence.admin.records.source_text import sources_beside
from evidence.admin.records.starting import start_view
from evidence.admin.records.status import Status, listed
from evidence.admin.uploads import RecordUploadForm, UploadMixin
from evidence.assessments.flags import Resting
from evidence.importers.spreadsheets import csv_lines
from evidence.models import Record, Source
from evidence.records.review import concerns


@admin.register(Record)
class RecordAdmin(RecordPages, UploadMixin, filters.StrictFilterAdmin[Record]):
    list_display = ["headline", "status", "stage", "event_date"]
    list_filter = filters.record_panels()
    list_select_related = ["stage"]
    list_per_page = 50
    ordering = ["-event_date", "-id"]
    search_fields = ["headline", "slug"]
    actions = [bulk.submit, bulk.publish]
    upload_form = RecordUploadForm

    form = RecordForm
    inlines = [BearingInline, FindingInline, CitationInline, MeasureInline]
    autocomplete_fields = ["occupations", "interpreted_by", "follows"]

    class Media:
        css = {"all": ["volo/record-form.css"]}
        js = ["admin/js/jquery.init.js", "admin/js/autocomplete.js", "volo/look-up.js", "volo/record-form.js"]
        js += ["volo/record-source.js"]

    def has_submit_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("evidence.submit_record")

    def has_publish_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("evidence.publish_record")

    def has_delete_permission(self, request: HttpRequest, obj: Record | None = None) -> bool:
        return super().has_delete_permission(request, obj) and not (obj and obj.editions.exists())

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("export/", self.export_view, "export"),
            self.route("start/", partial(start_view, self), "from_document"),
            self.route("tasks/", offered_tasks, "tasks"),
            *super().get_urls(),
        ]

    # The list

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        changelist = super().get_changelist_instance(request)
        changelist.queryset, changelist.result_list = listed(changelist.queryset), listed(changelist.result_list)
        return changelist

    @admin.display(description="status")
    def status(self, record: Record) -> str:
        status = Status(record)
        if not status.pending:
            return status.label
        review = reverse("admin:evidence_record_review", args=[record.pk, status.pending.pk])
        return format_html('<a href="{}">{}</a>', review, status.label)

    def export_view(self, request: HttpRequest) -> HttpResponseBase:
        require(request, "view_record")
        try:
            changelist = self.get_changelist_instance(request)
        except IncorrectLookupParameters:
            raise BadRequest("The record list has no such filter.") from None
        if filters.report_problems(request, changelist):
            return redirect("admin:evidence_record_changelist")
        return CsvDownload(csv_lines(changelist.get_queryset(request)), "records-with-drafts.csv")

    # The form

    def get_fieldsets(self, request: HttpRequest, obj: Record | None = None) -> Any:
        fieldsets = [*FIELDSETS, NEXT_EDITION] if obj and Status(obj).latest else FIELDSETS
        if obj and not self.has_change_permission(request, obj):
            return [(name, {**part, "fields": _without_tick(part["fields"])}) for name, part in fieldsets]
        return fieldsets

    def get_form(self, request: HttpRequest, obj: Record | None = None, change: bool = False, **kwargs: Any) -> Any:
        form: Any = super().get_form(request, obj, change, **kwargs)
        if request.method == "POST":
            form.editor = signer(request)
        return form

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        field: Any = super().formfield_for_dbfield(db_field, request, **kwargs)
        if db_field.name in ("stage", "technology"):
            # Without the admin's links to add or edit one, which is no part of writing a record.
            field.widget = field.widget.widget
        return field

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"interpreted_by": signer(request).pk, **super().get_changeform_initial_data(request)}

    def get_formset_kwargs(self, request: HttpRequest, obj: Record, inline: Any, prefix: str) -> dict[str, Any]:
        kwargs = super().get_formset_kwargs(request, obj, inline, prefix)
        # Not for a POST, where a row that is as it began would be taken for an empty one.
        if prefix == "citations" and request.method == "GET" and not obj.pk and (pk := request.GET.get("source")):
            kwargs["initial"] = [{"source": each.pk} for each in Source.objects.filter(pk=pk, is_proposed=False)]
        return kwargs

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        if self.has_change_permission(request):
            signer(request)  # A new editor must be able to find their own name in “verified by”.
        if context["original"]:
            # Afresh, because a refused form has already changed the instance that it holds.
            record = Record.objects.get(pk=context["original"].pk)
            context |= {
                "status": Status(record),
                "missing": acts.missing_parts(record),
                "concerns": concerns(record),
                "resting": Resting.on([record]),
                "retracted_sources": Source.objects.filter(citation__record=record, retracted_at__isnull=False),
            }
        formsets = [inline.formset for inline in context["inline_admin_formsets"]]
        cited = _cited(formsets)
        if beside := sources_beside(request, cited, is_new=not context["original"]):
            context |= {"beside": beside, "is_nav_sidebar_enabled": False}
        if is_plain(request) and "occupations" in context["adminform"].form.fields:
            context["is_plain"] = True
            list_choices(context["adminform"].form, formsets, cited)
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Record, form: Any, change: bool) -> None:
        """The record is saved with its links, in one act."""

    def save_related(self, request: HttpRequest, form: ModelForm[Record], formsets: Any, change: bool) -> None:
        save_form(request, form, formsets)
        if PREVIEW_UNSAVED in request.POST:
            raise OnlyPreviewedError(preview_unsaved(request, Record.objects.get(pk=form.instance.pk)))

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method == "GET" and PLAIN in request.GET:
            note_scripts(request)
        try:
            return super().changeform_view(request, *args, **kwargs)
        except OnlyPreviewedError as undone:
            return undone.page

    def response_add(self, request: HttpRequest, obj: Record, post_url_continue: str | None = None) -> HttpResponse:
        return self._after_saving(request, obj) or super().response_add(request, obj, post_url_continue)

    def response_change(self, request: HttpRequest, obj: Record) -> HttpResponse:
        return self._after_saving(request, obj) or super().response_change(request, obj)

    def _after_saving(self, request: HttpRequest, record: Record) -> HttpResponse | None:
        if "_preview" in request.POST:
            return redirect("admin:evidence_record_preview", record.pk)
        if "_submit" not in request.POST:
            return None
        require(request, "submit_record")
        try:
            edition = acts.submit(record=record, by=signer(request), kind=record.next_kind, note=record.next_note)
        except ValidationError as refusal:
            messages.error(request, f"Saved, but not submitted. {' '.join(refusal.messages)}")
            return redirect("admin:evidence_record_change", record.pk)
        messages.success(request, "Submitted.")
        return redirect("admin:evidence_record_review", record.pk, edition.pk)


def _cited(formsets: Sequence[Any]) -> list[Any]:
    """The ids of the sources that the form shows, saved or not."""
    rows = (row for formset in formsets if formset.prefix == "citations" for row in formset.forms)
    return [pk for row in rows if (pk := row["source"].value() if "source" in row.fields else row.instance.source_id)]


def _without_tick(lines: Sequence[Any]) -> list[Any]:
    return [line if isinstance(line, str) else tuple(name for name in line if name != "sign") for line in lines]
