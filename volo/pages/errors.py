from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from volo.filters import InvalidFilterError


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Names an invalid filter. Any other cause may describe the server, so it is not shown."""
    problems = exception.messages if isinstance(exception, InvalidFilterError) else []
    return render(request, "400.html", {"problems": problems}, status=400)
