import re

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

TEXT_TYPES = re.compile(r"^text/|json|xml|openapi")


class CompressText(GZipMiddleware):
    """Leaves alone what is compressed already, such as a zip file, and parts of files."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if TEXT_TYPES.search(response.get("Content-Type", "")) and not response.has_header("Content-Range"):
            return super().process_response(request, response)
        return response
