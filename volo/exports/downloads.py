"""The spreadsheet of a list, the bundle of everything, and the page that explains them."""

from django.conf import settings
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import etag, require_safe

from common.downloads import CsvDownload
from evidence.importers.spreadsheets import csv_lines
from volo.exports.bundle import package, store
from volo.filters.filtersets import SortedRecordFilter
from volo.server.spooling import BLOCK_BYTES
from volo.web.addresses import absolute, origin_of
from volo.web.routes import takes


class LargeFile(FileResponse):
    block_size = BLOCK_BYTES


@require_safe
@takes(*SortedRecordFilter.base_filters)
def records_csv(request: HttpRequest) -> CsvDownload:
    filters = SortedRecordFilter(request.GET)
    return CsvDownload(csv_lines(filters.qs, site_url=absolute(request, "/"), worded_at=filters.moment), "records.csv")


@require_safe
@etag(lambda request: store.fingerprint())
def bundle(request: HttpRequest) -> FileResponse:
    return LargeFile(store.open_current(), as_attachment=True, filename="register.zip")


@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    context = {
        **package.describe(),
        "origin": origin_of(request),
        "proposals_per_hour": settings.PROPOSALS_PER_HOUR,
        "proposal_max_bytes": settings.PROPOSAL_MAX_BYTES,
    }
    return render(request, "data/guide.html", context)
