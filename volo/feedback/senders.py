"""Telling one reader from another, and taking what each sends only once."""

from collections.abc import Callable
from ipaddress import ip_network

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import constant_time_compare, salted_hmac

from common.once import Sending


def sender_of(request: HttpRequest) -> str:
    """What tells one reader from another, for a rate limit."""
    address: str = request.META["REMOTE_ADDR"]
    # One household has a whole IPv6 /64 to itself.
    return str(ip_network(f"{address}/64", strict=False)) if ":" in address and "." not in address else address


def send_once(
    request: HttpRequest, words: str, *, check: Callable[[], None], act: Callable[[], object]
) -> HttpResponse:
    """Leads to the page of thanks. `check` comes before the lock, so that a flood does not hold editors up."""

    def receive() -> HttpResponse:
        act()
        return redirect(f"{request.path}?sent={_receipt(request)}")

    # Readers' pages run no script, so after Back the same words sit in a fresh copy of the form. One browser's same
    # words are therefore sent once.
    sending = Sending(request, copy=f"{_browser(request)} {words}")
    if not sending.repeated():
        check()
    return sending.once(receive)


def was_sent(request: HttpRequest) -> bool:
    return constant_time_compare(request.GET.get("sent", ""), _receipt(request))


def _receipt(request: HttpRequest) -> str:
    """Good only in the browser that sent the form."""
    return salted_hmac(__name__, f"{request.path} {_browser(request)}", algorithm="sha256").hexdigest()[:20]


def _browser(request: HttpRequest) -> str:
    return request.COOKIES.get(settings.CSRF_COOKIE_NAME) or sender_of(request)
