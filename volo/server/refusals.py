"""What the site says when it will not, or cannot, do what was asked."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.views import defaults

from volo.server import is_database_trouble, is_disk_trouble

RETRY_SECONDS = 5


def refuse(request: HttpRequest, status: int, heading: str, advice: str) -> HttpResponse:
    response: HttpResponse
    if request.path.startswith("/api/"):
        response = JsonResponse({"detail": f"{heading}. {advice}"}, status=status)
    else:
        response = render(request, "refusal.html", {"heading": heading, "advice": advice}, status=status)
    add_never_cache_headers(response)
    return response


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _("Your account lacks the right to do this. A managing editor can change your role.")
    return refuse(request, 403, _("Not allowed"), advice)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = _("Nothing was saved. Go back, copy your text, reload the page and send it again. Forms need cookies.")
    return refuse(request, 403, _("That form has expired"), advice)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this for an exception anywhere, middleware included, while it is still being handled."""
    if is_disk_trouble(sys.exception()):
        advice = _("The server has no room to write a file. Nothing was changed. Try again later.")
        return _unavailable(request, _("That cannot be done just now"), advice)
    if not is_database_trouble(sys.exception()):
        return defaults.server_error(request)
    if request.method == "POST":
        heading = _("Your change could not be saved")
        # A connection lost during the commit itself leaves no way to know which of the two happened.
        advice = _(
            "The database is busy, full or out of reach. A change is saved whole or not at all. "
            "Go back to keep your text, check in a moment that it has not gone through, and send it again."
        )
    else:
        heading = _("The register is briefly unavailable")
        advice = _("Its database is not answering. Try again in a moment.")
    return _unavailable(request, heading, advice)


def busy(request: HttpRequest) -> HttpResponse:
    if request.method in ("GET", "HEAD"):
        advice = _("Too many downloads are under way. Try again in a moment.")
    else:
        advice = _("Nothing was saved. Wait a moment, then reload this page to send it again.")
    return _unavailable(request, _("The register is busy"), advice)


def _unavailable(request: HttpRequest, heading: str, advice: str) -> HttpResponse:
    response = refuse(request, 503, heading, advice)
    response["Retry-After"] = RETRY_SECONDS
    return response
