"""Bringing back the text of a form whose sign-in ended before it was sent.

The text rides on the sign-in page, so nothing is stored for somebody who is not signed in. It is then drawn in its form
for the account that typed it, and for no other. Nothing acts until they press the button again.
"""

from copy import copy
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import admin, messages
from django.core import signing
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.middleware.csrf import get_token
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from common.once import CSRF_TOKEN, FORM_KEY, RESUME, SIGNED_OUT

# In each form that can be drawn again from what it posts: the account and the sign-in that it was drawn for.
DRAWN_FOR = "_drawn_for"
# On the sign-in page: that form's address and values.
UNSENT = "_unsent"
BACK = "You had been signed out, so nothing was saved or done. Your text is back. Check it, then press again."
NOT_YOURS = "That form was filled in by another account, so nothing was saved and its text is not shown."


class Unsent(NamedTuple):
    address: str
    account: str
    values: str


def drawn_for(request: HttpRequest) -> str:
    sign_in = salted_hmac(DRAWN_FOR, request.session.session_key or "").hexdigest()
    return signing.Signer(salt=DRAWN_FOR).sign(f"{request.user.pk}:{sign_in}")


class KeepUnsentForms(MiddlewareMixin):
    """Comes before the CSRF check, which refuses any form from before the latest sign-in."""

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        route = request.resolver_match
        if request.method != "POST" or not route or route.app_name != "admin" or not (unsent := _unsent(request)):
            return None
        if not admin.site.has_permission(request):
            return None if route.url_name == "login" else _sign_in_page(request, unsent)
        if unsent.account != str(request.user.pk):
            messages.warning(request, NOT_YOURS)
            return HttpResponseRedirect(unsent.address)
        if request.get_full_path() != unsent.address:
            # They signed in from another tab, and then here as well.
            return HttpResponseRedirect(unsent.address, preserve_request=True)
        data = QueryDict(unsent.values, mutable=True)
        if RESUME not in data:
            messages.warning(request, BACK)
            data[RESUME] = SIGNED_OUT
        data[CSRF_TOKEN], data[DRAWN_FOR] = get_token(request), drawn_for(request)
        request.POST = data  # type: ignore[assignment]
        return None


def _unsent(request: HttpRequest) -> Unsent | None:
    """What was posted, if it is one of our own forms from an earlier sign-in, or the sign-in page that carries one."""
    origin = request.headers.get("Origin")
    if origin and origin not in settings.CSRF_TRUSTED_ORIGINS and origin.partition("://")[2] != request.get_host():
        return None
    posted = request.POST
    try:
        if UNSENT in posted:
            return Unsent(*signing.loads(str(posted[UNSENT]), salt=UNSENT))
        account = signing.Signer(salt=DRAWN_FOR).unsign(posted.get(DRAWN_FOR, "")).partition(":")[0]
    except signing.BadSignature:
        return None
    if posted[DRAWN_FOR] == drawn_for(request) and admin.site.has_permission(request):
        return None
    data = posted.copy()
    data[FORM_KEY] = posted.get(FORM_KEY) or posted.get(CSRF_TOKEN, "")
    for name in [name for name in data if "password" in name]:
        del data[name]
    return Unsent(request.get_full_path(), account, data.urlencode())


def _sign_in_page(request: HttpRequest, unsent: Unsent) -> HttpResponse:
    page = copy(request)
    page.method = "GET"
    carried = signing.dumps(unsent, salt=UNSENT, compress=True)
    return admin.site.login(page, {"app_path": reverse("admin:login"), "next": unsent.address, "unsent": carried})
