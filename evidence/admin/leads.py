"""Leads: the list, a lead's page, pasting a link, and uploading a file."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.timezone import localdate

from common.admin.lists import seen_in_list
from common.admin.strict import StrictAdmin
from common.admin.unlocked import unlocked
from common.imports.files import InputFile
from common.imports.runs import ImportReport
from common.once import RESUME
from evidence import acts
from evidence.admin.base import admin_page, require, signer
from evidence.admin.uploads import ROW_LIMIT, UploadForm, UploadMixin
from evidence.authors import in_short
from evidence.importers.references import read_references
from evidence.importers.references.lookup import look_up, names_a_work
from evidence.inbox import files
from evidence.inbox.ranking import suggest_for_newcomers
from evidence.inbox.references import typed_lead
from evidence.models import Contributor, Lead, LeadOrigin, LeadStatus, OriginKind

DECIDING = "evidence.change_lead"


class PasteForm(forms.Form):
    link = forms.CharField(required=False, max_length=1000, label="Link, DOI or arXiv id")
    title = forms.CharField(required=False, max_length=500, help_text="For a DOI or arXiv id, it is looked up.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.widget.attrs["class"] = "vLargeTextField"

    def clean(self) -> None:
        if not self.errors:
            self.lead = typed_lead(**self.cleaned_data)


class LeadUploadForm(UploadForm):
    command = "import_leads"
    entries = "references"
    introduction = (
        f"An export from a reference manager or a database, or a spreadsheet of your own, with up to {ROW_LIMIT} "
        "references. A document that is already in the inbox is not added again."
    )

    def columns(self) -> dict[str, str]:
        return files.GUIDE

    def prepare(self, file: InputFile, by: Contributor) -> Callable[[], ImportReport]:
        references = read_references(file)
        if any(each.decision for each in references) and not (by.user and by.user.has_perm(DECIDING)):
            raise ValidationError("Only an editor keeps or dismisses. Remove the column “decision”, or ask one.")

        def write() -> ImportReport:
            report = files.import_leads(references, name=file.name, by=by, day_first=self.cleaned_data["day_first"])
            suggest_for_newcomers()
            return report

        return write


class StatusFilter(admin.SimpleListFilter):
    title = parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(each.value, each.label) for each in (LeadStatus.KEPT, LeadStatus.RECORDED, LeadStatus.DISMISSED)]

    def choices(self, changelist: Any) -> Any:
        first, *others = super().choices(changelist)
        return [{**first, "display": LeadStatus.OPEN.label}, *others]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Lead]) -> QuerySet[Lead]:
        return queryset.filter(status=self.value() or LeadStatus.OPEN)


@admin.register(Lead)
class LeadAdmin(UploadMixin, StrictAdmin[Lead]):
    list_display = ["title", "came_from", "suggested", "on_file"]
    list_filter = [StatusFilter]
    list_per_page = 50
    search_fields = ["title", "url", "identifier"]
    fields = readonly_fields = [
        *("link", "identifier", "written_by", "publisher", "published", "abstract"),
        *("came_from", "suggested", "on_file", "decision"),
    ]
    actions = ["keep", "dismiss", "reopen"]
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    sortable_by = ()
    upload_form = LeadUploadForm
    never = ["change", "delete"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Lead]:
        leads: QuerySet[Lead] = super().get_queryset(request)
        return leads.prefetch_related("origins__by", "occupations")

    def has_decide_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(DECIDING)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Leads", **(extra_context or {})})

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        require(request, "add_lead")
        form = PasteForm(request.POST if request.method == "POST" else None)
        if RESUME in request.POST or not form.is_valid():
            return admin_page(self, request, "admin/evidence/lead/paste.html", "Add a lead", form=form)
        lead, link = form.lead, form.cleaned_data["link"]
        if names_a_work(link):
            # A lead is worth having without its details.
            with suppress(ValidationError):
                found = unlocked(request, lambda: look_up(link))
                lead.title = lead.title if lead.is_titled else found.title[:500]
                lead.identifier, lead.authors = found.identifier[:300], found.authors
                lead.publisher, lead.published = found.publisher[:300], found.published
        lead, is_new = acts.add_lead(lead=lead, origin=LeadOrigin(kind=OriginKind.PASTED, by=signer(request)))
        said = "was added" if is_new else f"was a lead already, and is {lead.status}"
        page = reverse("admin:evidence_lead_change", args=[lead.pk])
        messages.success(request, format_html('“<a href="{}">{}</a>” {}. {}', page, lead, said, self.on_file(lead)))
        return redirect("admin:evidence_lead_changelist")

    @admin.display(description="link")
    def link(self, lead: Lead) -> str:
        return lead.url and format_html('<a href="{0}" rel="noreferrer">{0}</a>', lead.url)

    @admin.display(description="authors")
    def written_by(self, lead: Lead) -> str:
        return in_short(lead.authors, most=10)

    @admin.display(description="from")
    def came_from(self, lead: Lead) -> str:
        return "; ".join(dict.fromkeys(map(str, lead.origins.all())))

    @admin.display(description="occupations")
    def suggested(self, lead: Lead) -> str:
        return "; ".join(map(str, lead.occupations.all()))

    @admin.display(description="on file")
    def on_file(self, lead: Lead) -> str:
        if lead.record_id and lead.status == LeadStatus.RECORDED:
            return format_html(
                '<a href="{}">Its record</a>', reverse("admin:evidence_record_change", args=[lead.record_id])
            )
        if not lead.source_id:
            return ""
        said = f"New version (v{lead.version}) of a cited paper" if lead.is_new_version else "Already a source"
        return format_html('<a href="{}">{}</a>', reverse("admin:evidence_source_change", args=[lead.source_id]), said)

    @admin.display(description="status")
    def decision(self, lead: Lead) -> str:
        if not lead.decided_at:
            return lead.get_status_display()
        who = lead.decided_by.name if lead.decided_by else "a file"
        return f"{lead.get_status_display()} by {who} on {date_format(localdate(lead.decided_at))}"

    @admin.action(description="Keep the selected", permissions=["decide"])
    def keep(self, request: HttpRequest, queryset: QuerySet[Lead]) -> None:
        _decide(request, queryset, LeadStatus.KEPT)

    @admin.action(description="Dismiss the selected", permissions=["decide"])
    def dismiss(self, request: HttpRequest, queryset: QuerySet[Lead]) -> None:
        _decide(request, queryset, LeadStatus.DISMISSED)

    @admin.action(description="Open the selected again", permissions=["decide"])
    def reopen(self, request: HttpRequest, queryset: QuerySet[Lead]) -> None:
        _decide(request, queryset, LeadStatus.OPEN)


def _decide(request: HttpRequest, leads: QuerySet[Lead], status: LeadStatus) -> None:
    decided, seen, by = 0, seen_in_list(request), signer(request)
    for lead in leads:
        try:
            acts.decide_lead(lead=lead, status=status, by=by, seen=seen.get(str(lead.pk)))
            decided += 1
        except ValidationError as refusal:
            messages.error(request, f"“{lead}”: {refusal.messages[0]}")
    messages.info(request, f"Leads now {status}: {decided}.")
