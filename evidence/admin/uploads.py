"""Importing by upload: choose a file, see what it would do, then confirm."""

import zlib
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, ClassVar

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.core.signing import BadSignature, Signer
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from common.admin.strict import StrictAdmin
from common.imports import encodings
from common.imports.files import MEGABYTE, UPLOAD_LIMIT, InputFile, Limits
from common.imports.runs import ImportReport, all_or_nothing
from evidence.admin.base import admin_page, signer
from evidence.importers.references import import_references, read_references
from evidence.importers.references.table import GUIDE as REFERENCE_GUIDE
from evidence.importers.spreadsheets import import_records, read_records
from evidence.importers.spreadsheets.guide import column_guide
from evidence.models import Contributor

# Other editors wait while an upload is imported, so bigger jobs belong to the commands.
ROW_LIMIT = 500
# A server's worker has far less memory to spare than a command.
UNPACKED_LIMIT = 2 * UPLOAD_LIMIT
# In base 64, this still fits Django's limit on the size of a form's fields.
COMPRESSED_LIMIT = 1.5 * MEGABYTE
SALT = "volo.upload"
ENCODINGS = [
    ("", "UTF-8, or else Windows-1252"),
    ("utf-8", "UTF-8 only"),
    ("cp1252", "Windows, Western European (cp1252)"),
    ("cp850", "MS-DOS, Western European (cp850)"),
    *((name, f"{label} ({name})") for name, label in encodings.OTHERS.items()),
]


class UploadForm(forms.Form):
    """The preview's page carries the file back, so that any node can take the confirmation."""

    command: ClassVar[str]
    introduction: ClassVar[str]
    entries: ClassVar[str]

    file = forms.FileField(required=False)
    previewed = forms.CharField(required=False, widget=forms.HiddenInput)
    encoding = forms.ChoiceField(
        required=False, choices=ENCODINGS, help_text="Change this only if you are asked to, or letters are garbled."
    )
    day_first = forms.NullBooleanField(
        required=False,
        label="Read 03/04/2025 as",
        widget=forms.Select(choices=[("", "the file’s other dates imply"), (True, "3 April"), (False, "4 March")]),
    )
    input: InputFile | None = None

    def columns(self) -> dict[str, str]:
        """What each column of a spreadsheet holds."""
        raise NotImplementedError

    def carried(self) -> dict[str, Any]:
        """All that the confirmation must say again."""
        return {name: value for name, value in self.cleaned_data.items() if name != "file"}

    def prepare(self, file: InputFile, by: Contributor) -> Callable[[], ImportReport]:
        """Reads the file, and returns what writes it."""
        raise NotImplementedError

    def clean(self) -> None:
        if upload := self.cleaned_data.get("file"):
            self.check_limit(upload.size, UPLOAD_LIMIT, "10 MB")
            compressed = zlib.compress(upload.read())
            self.check_limit(len(compressed), COMPRESSED_LIMIT, "1.5 MB once compressed")
            packed = f"{urlsafe_base64_encode(compressed)} {upload.name}"
            self.cleaned_data["previewed"] = Signer(salt=SALT).sign(packed)

    def run(self, by: Contributor, *, dry_run: bool) -> ImportReport:
        try:
            packed, name = Signer(salt=SALT).unsign(self.cleaned_data["previewed"]).split(" ", 1)
        except BadSignature:
            raise ValidationError("Choose a file to import.") from None
        data = zlib.decompress(urlsafe_base64_decode(packed))
        limits = Limits(ROW_LIMIT, UNPACKED_LIMIT, self.refusal(f"{ROW_LIMIT:,} {self.entries}"))
        file = self.input = InputFile(name, data, self.cleaned_data["encoding"], limits, "under “Encoding” below")
        try:
            write = self.prepare(file, by)
            with all_or_nothing(dry_run=dry_run):
                report = write()
        except ValidationError as refusal:
            raise ValidationError([*refusal.messages, *file.notes]) from None
        report.notes[:0] = file.notes
        return report

    def check_limit(self, amount: int, limit: float, in_words: str) -> None:
        if amount > limit:
            raise ValidationError(self.refusal(in_words))

    def refusal(self, limit: str) -> str:
        return f"An upload is limited to {limit}. Split the file, or use the {self.command} command."


class SourceUploadForm(UploadForm):
    command = "import_sources"
    entries = "references"
    introduction = (
        "An export from Zotero, EndNote, Mendeley, JabRef, Scopus, Web of Science or PubMed, or a spreadsheet of your "
        f"own, with up to {ROW_LIMIT} references. A source that is already on file only gains authors that it lacks."
    )

    def columns(self) -> dict[str, str]:
        return REFERENCE_GUIDE

    def prepare(self, file: InputFile, by: Contributor) -> Callable[[], ImportReport]:
        return partial(import_references, read_references(file), by=by, day_first=self.cleaned_data["day_first"])


class RecordUploadForm(UploadForm):
    command = "import_records"
    entries = "rows"
    introduction = (
        f"A CSV, TSV or XLSX file of up to {ROW_LIMIT} rows; only “headline” is needed. Each new row becomes a draft "
        "with you as its writer, and a record that is already on file is left as it is."
    )

    def columns(self) -> dict[str, str]:
        return column_guide()

    def prepare(self, file: InputFile, by: Contributor) -> Callable[[], ImportReport]:
        return partial(import_records, read_records(file), by=by, day_first=self.cleaned_data["day_first"])


class UploadMixin(StrictAdmin[Any]):
    """Adds the page `admin:<app>_<model>_import`, for those who may add the model."""

    upload_form: ClassVar[type[UploadForm]]

    def get_urls(self) -> list[URLPattern]:
        return [self.route("import/", self.upload_view, "import"), *super().get_urls()]

    def upload_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = self.upload_form(request.POST, request.FILES) if request.method == "POST" else self.upload_form()
        if "template" in request.GET:
            return _template(f"{self.opts.verbose_name_plural}.csv", form.columns())
        # A file that has only just arrived has not been previewed, whichever button was pressed.
        confirmed = "_confirm" in request.POST and not request.FILES
        report = None
        if form.is_valid():
            try:
                report = form.run(signer(request), dry_run=not confirmed)
            except ValidationError as refusal:
                form.add_error(None, refusal.messages)
        if report and confirmed:
            messages.success(request, str(report))
            return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")
        title = f"Import {self.opts.verbose_name_plural}"
        rows = [(*item, report.details.get(item[0])) for item in report.items] if report else []
        context = {"form": form, "report": report, "rows": rows, "columns": form.columns()}
        return admin_page(self, request, "admin/evidence/upload.html", title, **context)


def _template(name: str, columns: Iterable[str]) -> HttpResponse:
    """A header alone, since an example row would sooner or later be imported. Its mark makes Excel keep to UTF-8."""
    headers = {"Content-Type": "text/csv; charset=utf-8", "Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(f"\ufeff{','.join(columns)}\r\n", headers=headers)
