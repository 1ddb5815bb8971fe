import re

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import set_response_etag

TEXT_TYPES = re.compile(r"^text/|json|xml|openapi")


class CompressText(GZipMiddleware):
    """Leaves alone what is compressed already, such as a zip file, and parts of files."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        # A page is tagged before it is compressed, because gzip is padded at random.
        taggable = request.method in ("GET", "HEAD") and "no-store" not in response.get("Cache-Control", "")
        if taggable and isinstance(response, HttpResponse) and not response.has_header("ETag"):
            set_response_etag(response)
        if TEXT_TYPES.search(response.get("Content-Type", "")) and not response.has_header("Content-Range"):
            return super().process_response(request, response)
        return response
