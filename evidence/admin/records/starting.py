"""The page on which a new record begins: one box, for its source."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from common.once import RESUME
from evidence.admin.base import admin_page, require
from evidence.admin.copies import DocumentForm
from evidence.admin.lookup import source_named_by
from evidence.admin.records.new_source import source_field
from evidence.admin.records.no_script import note_scripts
from evidence.admin.records.opening import record_form, source_for
from evidence.identity import is_link, link_in, with_scheme
from evidence.importers.references.lookup import TEXT_LIMIT, names_a_work
from evidence.models import Record, Source

DETAILS = ("title", "authors", "publisher", "published")
MOST_OFFERED = 10


class StartForm(DocumentForm):
    link = forms.CharField(
        label="Paste a link, DOI or arXiv id",
        required=False,
        max_length=TEXT_LIMIT,
        help_text="Pasting starts the look-up. Or type a few words, to find a source on file.",
        widget=forms.TextInput({"autofocus": True}),
    )
    title = source_field("title")
    authors = source_field("authors")
    publisher = source_field("publisher")
    published = source_field("published")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["file"].label = "Or upload a PDF or a saved page"

    def clean_link(self) -> str:
        text = link_in(self.cleaned_data["link"])
        if is_link(text):
            Source.url.field.clean(with_scheme(text), None)
        return text

    def clean(self) -> None:
        if self.has_document:
            super().clean()
        elif not (self.errors or self.cleaned_data["link"] or self.cleaned_data["title"]):
            self.add_error("link", "Paste a link, DOI or arXiv id, or choose a file.")

    @property
    def has_document(self) -> bool:
        return bool(self.cleaned_data.get("file") or self.cleaned_data.get("text"))

    @property
    def words(self) -> str:
        """What is in the box, if it names no document."""
        text: str = self.cleaned_data["link"]
        return "" if is_link(text) or names_a_work(text) else text

    @property
    def folded(self) -> list[forms.BoundField]:
        return [self[name] for name in (*DETAILS, "text")]

    @property
    def is_unfolded(self) -> bool:
        return any(field.errors or field.value() for field in self.folded)

    def source(self) -> Source:
        return source_named_by(self.cleaned_data["link"], **{name: self.cleaned_data[name] for name in DETAILS})


def start_view(model_admin: admin.ModelAdmin[Record], request: HttpRequest) -> HttpResponse:
    require(request, "add_record")
    form = StartForm(request.POST, request.FILES) if request.method == "POST" else StartForm(initial=request.GET.dict())
    context: dict[str, Any] = {"form": form}
    if RESUME not in request.POST and form.is_valid():
        note_scripts(request)
        if form.words:
            context["matches"] = _on_file_like(model_admin, request, form.words)
            if not context["matches"]:
                form.add_error(
                    "link", "This is not a link, a DOI or an arXiv id, and no source on file has these words."
                )
        else:
            try:
                handed = form.document(request) if form.has_document else None
                return redirect(record_form(source_for(request, form.source(), handed)))
            except ValidationError as refusal:
                form.refuse(refusal)
    return admin_page(model_admin, request, "admin/evidence/record/start.html", "Add record", **context)


def _on_file_like(model_admin: admin.ModelAdmin[Record], request: HttpRequest, words: str) -> list[Source]:
    sources = model_admin.admin_site.get_model_admin(Source)
    return list(sources.get_search_results(request, Source.objects.filter(is_proposed=False), words)[0][:MOST_OFFERED])
