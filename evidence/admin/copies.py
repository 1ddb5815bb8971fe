"""Copies of sources: making one, and reading one as text or as a download. None is ever shown as HTML (rule 19)."""

from collections.abc import Sequence
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import Any, NamedTuple

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern

from common.admin.change_form import PREVIEW_UNSAVED
from common.admin.strict import StrictAdmin, is_id
from common.admin.unlocked import unlocked
from common.imports.files import MEGABYTE
from common.once import RESUME
from common.prose import ProseFormField
from evidence import acts
from evidence.admin.base import admin_page, require, signer
from evidence.models import Copy, CopyAttempt, CopyKind, EditionMeasure, Source
from evidence.sources.copies.changes import read_ahead
from evidence.sources.copies.documents import FILE_LIMIT, Document, NoCopyError
from evidence.sources.copies.fetching import can_be_fetched, fetch_document
from evidence.sources.copies.reading import read_pasted, read_upload

PAGES_SHOWN = 10
# With its line ends, and in any script, this fits in a form.
PASTE_LIMIT = 500_000
# A page is saved as text too, or opening the download would run it.
ENDINGS: dict[str, str] = {CopyKind.PDF: "pdf", CopyKind.PAGE: "html.txt", CopyKind.TEXT: "txt"}


class Outcome(NamedTuple):
    """A message that waits until all the unlocked work is done."""

    level: int
    text: str


def copy_new_sources(request: HttpRequest, sources: Sequence[Source]) -> None:
    """For a view that has just saved them. Call it before adding any message."""
    if not settings.FETCH_COPIES or PREVIEW_UNSAVED in request.POST:
        return
    tried = CopyAttempt.objects.filter(source__in=sources).values_list("source", flat=True)
    wanted = [each for each in dict.fromkeys(sources) if can_be_fetched(each) and each.pk not in tried]
    for outcome in [fetch_copy(request, source) for source in wanted]:
        messages.add_message(request, *outcome)


def fetch_copy(request: HttpRequest, source: Source) -> Outcome:
    try:
        document = unlocked(request, partial(fetch_document, source), key=("fetch", *source.unique_by()))
    except NoCopyError as failure:
        acts.note_no_copy(source=source, failure=failure)
        return Outcome(messages.WARNING, f"No copy of “{source.title}” was made: {failure.reason}. You can upload one.")
    return keep_copy(request, source, document)


def keep_copy(request: HttpRequest, source: Source, document: Document) -> Outcome:
    if EditionMeasure.objects.filter(citation__source=source).exists():
        unlocked(request, partial(read_ahead, source, document), key=("read ahead", source.pk))
    before = source.copies.count()
    copy = acts.keep_copy(source=source, document=document, by=signer(request))
    title = f"“{source.title}”"
    if source.copies.count() == before:
        return Outcome(messages.INFO, f"The text of {title} is as in the copy on file, so no new one was kept.")
    if copy.is_abstract:
        return Outcome(messages.WARNING, f"Only an abstract of {title} could be had. You can upload the paper.")
    return Outcome(messages.SUCCESS, f"A copy of {title} was kept.")


class DocumentForm(forms.Form):
    file = forms.FileField(
        required=False, label="A PDF or a saved page", help_text=f"Up to {FILE_LIMIT // MEGABYTE} MB."
    )
    text = ProseFormField(required=False, max_length=PASTE_LIMIT, rows=6, label="Or paste its text")

    def clean(self) -> None:
        super().clean()
        if not self.errors and bool(self.cleaned_data["file"]) == bool(self.cleaned_data["text"]):
            raise ValidationError("Either choose a file or paste text.")

    def document(self, request: HttpRequest) -> Document:
        file = self.cleaned_data["file"]
        try:
            if not file:
                return read_pasted(self.cleaned_data["text"])
            return unlocked(request, partial(read_upload, file), key="handed in")
        except NoCopyError as failure:
            raise ValidationError({"file" if file else "text": str(failure)}) from None

    def refuse(self, refusal: ValidationError) -> None:
        for name, errors in refusal.update_error_dict({}).items():
            self.add_error(name if name in self.fields else None, errors)


def give_copy(request: HttpRequest, source: Source) -> tuple[DocumentForm, Outcome | None]:
    """For a page on which a source is fetched, uploaded or pasted. With no outcome, the form is to be shown."""
    form = DocumentForm(request.POST or None, request.FILES or None)
    if RESUME not in request.POST:
        try:
            if "_fetch" in request.POST:
                return form, fetch_copy(request, source)
            if form.is_valid():
                return form, keep_copy(request, source, form.document(request))
        except ValidationError as refusal:
            form.refuse(refusal)
    return form, None


@admin.register(Copy)
class CopyAdmin(StrictAdmin[Copy]):
    list_display = ["__str__", "source"]
    list_select_related = ["source"]
    search_fields = ["source__title"]
    actions = None
    never = ["add", "change"]

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("<int:pk>/download/", self.download_view, "download"),
            self.route("of-source/<int:source_pk>/", self.document_view, "document"),
            *super().get_urls(),
        ]

    def get_model_perms(self, request: HttpRequest) -> dict[str, bool]:
        """Keeps it off the menu. A copy is reached from its source."""
        return {}

    def has_delete_permission(self, request: HttpRequest, obj: Copy | None = None) -> bool:
        """An upload may have been the wrong file. A fetched copy goes only with its source."""
        is_own_page = bool(request.resolver_match and "evidence_copy_" in request.resolver_match.view_name)
        return super().has_delete_permission(request, obj) and not (obj and obj.is_fetched and is_own_page)

    def delete_model(self, request: HttpRequest, obj: Copy) -> None:
        request.META["volo.source"] = obj.source_id
        acts.delete_copy(copy=obj, by=signer(request))

    def response_delete(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        messages.success(request, "The copy is deleted.")
        return redirect("admin:evidence_copy_document", request.META["volo.source"])

    def document_view(self, request: HttpRequest, source_pk: int) -> HttpResponse:
        require(request, "change_source" if request.method == "POST" else "view_copy")
        source = get_object_or_404(Source, pk=source_pk)
        form, outcome = give_copy(request, source)
        if outcome:
            messages.add_message(request, *outcome)
            return redirect(request.path)
        context = {
            "source": source,
            "form": form,
            "copies": source.copies.select_related("given_by"),
            "may_fetch": settings.FETCH_COPIES and can_be_fetched(source),
        }
        return admin_page(self, request, "admin/evidence/copy/of_source.html", "Copies", **context)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if request.method == "POST":
            return super().change_view(request, object_id, form_url, extra_context)
        require(request, "view_copy")
        copy, asked = self.get_object_or_404(request, object_id), request.GET.get("page", "")
        first = min(max(int(asked), 1), copy.page_count) if is_id(asked) and copy.is_pdf else 1
        context = {
            "copy": copy,
            "source": copy.source,
            "pages": copy.pages.filter(number__gte=first)[:PAGES_SHOWN],
            "first": first,
            "earlier": max(first - PAGES_SHOWN, 1) if first > 1 else None,
            "later": first + PAGES_SHOWN if first + PAGES_SHOWN <= copy.page_count else None,
            "may_delete": self.has_delete_permission(request, copy),
        }
        return admin_page(self, request, "admin/evidence/copy/text.html", str(copy), **context)

    def download_view(self, request: HttpRequest, pk: int) -> FileResponse:
        require(request, "view_copy")
        copy = get_object_or_404(Copy, pk=pk)
        # Read now, because the database's connection is handed on before the answer is sent.
        file = SpooledTemporaryFile(MEGABYTE, dir=str(settings.VOLO_HOME))  # noqa: SIM115
        for chunk in copy.file():
            file.write(chunk)
        file.seek(0)
        return FileResponse(
            file,
            as_attachment=True,
            filename=f"source-{copy.source_id}-{copy.taken_at:%Y-%m-%d}.{ENDINGS[copy.kind]}",
            content_type="application/pdf" if copy.is_pdf else "application/octet-stream",
            headers={"Content-Security-Policy": "sandbox; default-src 'none'", "X-Content-Type-Options": "nosniff"},
        )
