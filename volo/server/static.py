"""A static file's address carries a hash of its content, so a browser keeps it until the very day it changes."""

from copy import copy
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponseBase
from whitenoise.middleware import WhiteNoiseMiddleware

CONDITIONS = ("HTTP_IF_NONE_MATCH", "HTTP_IF_MODIFIED_SINCE")


@lru_cache(maxsize=1000)
def fingerprint(name: str) -> str:
    found = finders.find(name)
    return sha256(Path(found).read_bytes()).hexdigest()[:12] if found and Path(found).is_file() else ""


class FingerprintedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        version = name and not settings.DEBUG and fingerprint(name)
        return super().url(name) + (f"?v={version}" if version else "")


class ServeStatic(WhiteNoiseMiddleware):
    @staticmethod
    def serve(static_file: Any, request: HttpRequest) -> HttpResponseBase:  # type: ignore[override]
        # Django makes the 304 later, from the headers that the compressed file would have had.
        outright = copy(request)
        outright.META = {name: value for name, value in request.META.items() if name not in CONDITIONS}
        response: HttpResponseBase = WhiteNoiseMiddleware.serve(static_file, outright)
        # During an upgrade, a new page may ask an old node for a file. That answer must not be kept.
        if request.GET.get("v") == fingerprint(request.path.removeprefix(str(settings.STATIC_URL))):
            response["Cache-Control"] = "public, max-age=31536000, immutable"
        return response
