"""The page on which an editor takes off an archive copy that readers are shown."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from common.prose import ProseFormField
from evidence import acts
from evidence.admin.alerts import DECIDING
from evidence.admin.base import admin_page, attempt, require, signer
from evidence.models import ArchiveCopy, Source


class TakingOffForm(forms.Form):
    copy = forms.ModelChoiceField(ArchiveCopy.objects.none(), widget=forms.RadioSelect)
    note = ProseFormField(label="Public note", help_text="Say why the copy is taken off.")

    def __init__(self, data: Any, source: Source) -> None:
        self.copies = ArchiveCopy.objects.for_source(source).order_by("pk")
        super().__init__(data, initial={"copy": self.copies.shown().first()})
        # One that has just been taken off is still a valid choice, so that the act can say so.
        self.fields["copy"].queryset = self.copies if self.is_bound else self.copies.shown()  # type: ignore[attr-defined]


def copies_view(model_admin: admin.ModelAdmin[Source], request: HttpRequest, pk: int) -> HttpResponse:
    require(request, DECIDING)
    source = get_object_or_404(Source, pk=pk)
    form, done = TakingOffForm(request.POST or None, source), "Readers no longer see the archive copy."
    if attempt(request, form, lambda: acts.take_off_archive_copy(by=signer(request), **form.cleaned_data), done):
        return redirect("admin:evidence_source_copies", pk)
    context = {"source": source, "form": form, "copies": form.copies, "any_shown": form.copies.shown().exists()}
    return admin_page(model_admin, request, "admin/evidence/source/copies.html", "Archive copies", **context)
