from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from volo.parameters import InvalidFilterError


class InvalidFilterMiddleware(MiddlewareMixin):
    """Answers an invalid parameter, on any route, with a 400 page that names it and no traceback in the log."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, InvalidFilterError):
            context = {"problems": exception.messages, "errors": exception.errors}
            return render(request, "400.html", context, status=400)
        return None
