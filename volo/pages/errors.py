"""What a reader gets for a parameter that is refused, or for a day before something was on the site."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from evidence.dates import PartialDate
from volo.web.parameters import InvalidFilterError
from volo.web.routes import is_tracking, not_taken, taken_by


class InvalidFilterMiddleware(MiddlewareMixin):
    """Answers a parameter that is invalid, or that its route does not take, on any public route."""

    def process_view(self, request: HttpRequest, view: Any, *arguments: Any) -> HttpResponse | None:
        # The admin's lists refuse unknown parameters themselves.
        if not request.GET or request.path.startswith("/admin/"):
            return None
        # Tracking goes no further: not into the links to other pages, nor into a feed's id.
        request.GET = query = request.GET.copy()  # type: ignore[assignment]
        for name in filter(is_tracking, list(query)):
            del query[name]
        errors = not_taken((name for name, values in query.lists() if "".join(values).strip()), taken_by(view))
        # A reader sees a page's banner, and a program would not. Nobody should take today's page for an earlier day's.
        if errors and ("as_of" in errors or not _is_page(request)):
            return _refuse(request, InvalidFilterError(errors))
        request.META["volo.not_applied"] = InvalidFilterError(errors).messages
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return _refuse(request, exception) if isinstance(exception, InvalidFilterError) else None


def not_yet(request: HttpRequest, title: str, as_of: PartialDate | None) -> HttpResponse:
    """For what is on the site today, asked for as of a day before it was."""
    return render(request, "not_yet.html", {"title": title, "as_of": as_of}, status=404)


def _is_json(request: HttpRequest) -> bool:
    return request.path.startswith(("/api/", reverse("search-suggestions")))


def _is_page(request: HttpRequest) -> bool:
    return request.path.endswith("/") and not _is_json(request)


def _refuse(request: HttpRequest, error: InvalidFilterError) -> HttpResponse:
    if _is_json(request):
        return JsonResponse(error.errors, status=400, json_dumps_params={"ensure_ascii": False})
    return render(request, "400.html", {"problems": error.messages, "errors": error.errors}, status=400)
