from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from common.db.freshness import current_token
from volo.server import Handler

HEALTH_PATHS = ("/healthz", "/healthz/")


def answer_health_checks(get_response: Handler) -> Handler:
    """Not a view: a load balancer asks by IP address and without TLS, which the later middleware would refuse."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path not in HEALTH_PATHS:
            return get_response(request)
        try:
            current_token()
        except Error:
            status, answer = 503, "The database is not answering.\n"
        else:
            status, answer = 200, "ok\n"
        return HttpResponse(answer, "text/plain", status, headers={"Cache-Control": "no-store"})

    return middleware
