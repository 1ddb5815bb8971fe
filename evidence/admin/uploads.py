"""Importing by upload: choose a file, see what it would do, then confirm."""

import zlib
from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.core.signing import BadSignature, Signer
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from common.imports.files import MEGABYTE, InputFile
from common.imports.running import Outcome, all_or_nothing
from evidence.admin.base import admin_page, signer
from evidence.models import Contributor
from evidence.references import import_references, read_references
from evidence.spreadsheets import import_records, read_records

# Other editors wait while an upload is imported, so bigger jobs belong to the commands.
ROW_LIMIT = 500
SIZE_LIMIT = 10 * MEGABYTE
# In base 64, this still fits Django's limit on the size of a form's fields.
COMPRESSED_LIMIT = 1.5 * MEGABYTE
SALT = "volo.upload"


class UploadForm(forms.Form):
    """The preview's page carries the file back, so that any node can take the confirmation."""

    command: ClassVar[str]
    introduction: ClassVar[str]

    file = forms.FileField(required=False)
    previewed = forms.CharField(required=False, widget=forms.HiddenInput)

    def prepare(self, file: InputFile, by: Contributor) -> Callable[[], Outcome]:
        """Reads the file, and returns what writes it."""
        raise NotImplementedError

    def clean(self) -> None:
        if upload := self.cleaned_data.get("file"):
            self.check_limit(upload.size, SIZE_LIMIT, "10 MB")
            compressed = zlib.compress(upload.read())
            self.check_limit(len(compressed), COMPRESSED_LIMIT, "1.5 MB once compressed")
            packed = f"{urlsafe_base64_encode(compressed)} {upload.name}"
            self.cleaned_data["previewed"] = Signer(salt=SALT).sign(packed)

    def run(self, by: Contributor, *, dry_run: bool) -> Outcome:
        try:
            packed, name = Signer(salt=SALT).unsign(self.cleaned_data["previewed"]).split(" ", 1)
        except BadSignature:
            raise ValidationError("Choose a file to import.") from None
        write = self.prepare(InputFile(name, zlib.decompress(urlsafe_base64_decode(packed))), by)
        with all_or_nothing(dry_run=dry_run):
            return write()

    def check_limit(self, amount: int, limit: float, in_words: str) -> None:
        if amount > limit:
            raise ValidationError(
                f"An upload is limited to {in_words}. Split the file, or use the {self.command} command."
            )


class SourceUploadForm(UploadForm):
    command = "import_sources"
    introduction = (
        "Export from Zotero, EndNote, Mendeley or JabRef as RIS, BibTeX, BibLaTeX or CSL-JSON. A source that is "
        "already on file is left as it is."
    )

    def prepare(self, file: InputFile, by: Contributor) -> Callable[[], Outcome]:
        references = read_references(file)
        self.check_limit(len(references), ROW_LIMIT, f"{ROW_LIMIT:,} references")
        return partial(import_references, references)


class RecordUploadForm(UploadForm):
    command = "import_records"
    introduction = (
        "A CSV, TSV or XLSX file with the columns of the CSV export; only “headline” is needed. Each new row becomes a "
        "draft with you as its writer, and a record that is already on file is left as it is."
    )

    day_first = forms.NullBooleanField(
        required=False,
        label="Read 03/04/2025 as",
        widget=forms.Select(choices=[("", "the file’s other dates imply"), (True, "3 April"), (False, "4 March")]),
    )

    def prepare(self, file: InputFile, by: Contributor) -> Callable[[], Outcome]:
        table = read_records(file)
        self.check_limit(len(table.rows), ROW_LIMIT, f"{ROW_LIMIT:,} rows")
        return partial(import_records, table, by=by, day_first=self.cleaned_data["day_first"])


class UploadMixin(admin.ModelAdmin[Any]):
    """Adds the page `admin:<app>_<model>_import`, for those who may add the model."""

    upload_form: ClassVar[type[UploadForm]]

    def get_urls(self) -> list[URLPattern]:
        name = f"{self.opts.app_label}_{self.opts.model_name}_import"
        return [path("import/", self.admin_site.admin_view(self.upload_view), name=name), *super().get_urls()]

    def upload_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = self.upload_form(request.POST, request.FILES) if request.method == "POST" else self.upload_form()
        # A file that has only just arrived has not been previewed, whichever button was pressed.
        confirmed = "_confirm" in request.POST and not request.FILES
        outcome = None
        if form.is_valid():
            try:
                outcome = form.run(signer(request), dry_run=not confirmed)
            except ValidationError as refusal:
                form.add_error(None, refusal.messages)
        if outcome and confirmed:
            messages.success(request, str(outcome))
            return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")
        title = f"Import {self.opts.verbose_name_plural}"
        return admin_page(self, request, "admin/evidence/upload.html", title, form=form, outcome=outcome)


class SourceUploadMixin(UploadMixin):
    upload_form = SourceUploadForm


class RecordUploadMixin(UploadMixin):
    upload_form = RecordUploadForm
