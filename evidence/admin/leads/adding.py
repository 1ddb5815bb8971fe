"""Bringing leads in by hand: pasting a link, and uploading a file."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from common.admin.unlocked import unlocked
from common.imports.files import InputFile
from common.imports.runs import ImportReport
from common.once import RESUME
from evidence import acts
from evidence.admin.base import admin_page, require, signer
from evidence.admin.uploads import ROW_LIMIT, UploadForm
from evidence.importers.references import read_references
from evidence.importers.references.lookup import look_up, names_a_work
from evidence.inbox import files
from evidence.inbox.ranking import sort_top_of_inbox
from evidence.inbox.references import typed_lead
from evidence.models import Contributor, Lead, LeadOrigin, OriginKind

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
            # So not for a preview, which is undone, and only once the lock has been let go.
            transaction.on_commit(sort_top_of_inbox)
            return report

        return write


def paste_view(model_admin: admin.ModelAdmin[Lead], request: HttpRequest) -> HttpResponse:
    require(request, "add_lead")
    form = PasteForm(request.POST if request.method == "POST" else None)
    if RESUME in request.POST or not form.is_valid():
        return admin_page(model_admin, request, "admin/evidence/lead/paste.html", "Add a lead", form=form)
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
    messages.success(request, format_html('“<a href="{}">{}</a>” {}. {}', page, lead, said, lead.on_file))
    return redirect("admin:evidence_lead_changelist")
