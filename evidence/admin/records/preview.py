"""A draft or a submission as readers would see it, with the way back to its form."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from common.admin.change_form import PREVIEW_UNSAVED
from common.admin.site import sending_of
from common.once import CSRF_TOKEN, FORM_KEY, RESUME
from evidence.models import Edition, Record
from evidence.public import read_versions


class OnlyPreviewedError(Exception):
    """Undoes a save that was made only so that the page could be drawn."""

    def __init__(self, page: HttpResponse) -> None:
        self.page = page


def preview_saved(request: HttpRequest, version: Edition | Record) -> HttpResponse:
    if isinstance(version, Edition):
        return _page(request, version, in_frame=True)
    return _page(request, version, form_url=reverse("admin:evidence_record_change", args=[version.pk]))


def preview_unsaved(request: HttpRequest, record: Record) -> HttpResponse:
    """The page carries all that was posted, to take it back to the form."""
    left_out = (CSRF_TOKEN, FORM_KEY, PREVIEW_UNSAVED)
    posted = [(name, value) for name, values in request.POST.lists() if name not in left_out for value in values]
    unsaved = [*posted, (FORM_KEY, sending_of(request).copy), (RESUME, "1")]
    return _page(request, record, form_url=request.get_full_path(), unsaved=unsaved)


def _page(request: HttpRequest, version: Edition | Record, **way_back: Any) -> HttpResponse:
    versions: Any = [version]
    return render(request, "records/preview.html", {"record": read_versions(versions)[0], **way_back})
