"""Refuses an outsized request from its headers, before any of its body is read."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from common.imports.files import MEGABYTE, UPLOAD_LIMIT
from evidence.sources.copies.documents import FILE_LIMIT
from volo.server.refusals import refuse

MAX_ADDRESS_LENGTH = 4000
MAX_FORM_BYTES = 2 * MEGABYTE
# The admin's pages that take a file, by how their route's name ends.
FILE_LIMITS = {"import": UPLOAD_LIMIT, "document": FILE_LIMIT, "sitesettings_change": FILE_LIMIT}


class RequestLimits(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        query = request.META.get("QUERY_STRING", "")
        if len(request.path) + len(query) > MAX_ADDRESS_LENGTH:
            advice = _("An address can have up to %(limit)s characters.") % {"limit": f"{MAX_ADDRESS_LENGTH:,}"}
            return refuse(request, 414, _("That address is too long"), advice)
        # PostgreSQL cannot so much as compare such text. Public filters say which value is at fault; the admin cannot.
        if "\0" in request.path or ("%00" in query and request.path.startswith("/admin/")):
            return refuse(request, 400, _("That address cannot be read"), _("It holds a NUL character (%00)."))
        return None

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        size = int(length) if length.isdecimal() else 0
        limit = MAX_FORM_BYTES
        if size > limit and (file_limit := _file_limit(request)):
            # Leave room for the form around a file that is just within the limit.
            size, limit = size - MAX_FORM_BYTES, file_limit
        if size <= limit:
            return None
        advice = _("Nothing was saved. This page takes up to %(limit)s MB.") % {"limit": limit // MEGABYTE}
        return refuse(request, 413, _("That is too large"), advice)


def _file_limit(request: HttpRequest) -> int | None:
    route = request.resolver_match
    if route and route.app_name == "admin" and request.user.is_staff:
        return next((limit for end, limit in FILE_LIMITS.items() if route.view_name.endswith(f"_{end}")), None)
    return None
