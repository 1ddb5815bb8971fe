"""A form that is sent twice acts once, and its sender is led where the first led.

Django masks the CSRF token afresh for every page, so the token already tells one copy of a form from another and no
form has to carry anything more. A view that answers with a redirect is taken to have acted.
"""

import json
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.html import conditional_escape
from django.utils.safestring import mark_safe

from common.db.locking import register_lock
from common.models import SentForm

CSRF_TOKEN = "csrfmiddlewaretoken"
# A form that is drawn again, with its errors or after Back, names the copy that it continues.
FORM_KEY = "_form_key"
# Asks for a form to be drawn again with these values, and nothing to be saved.
RESUME = "_resume"
# As its value: the form was sent in earnest, but after its sign-in had ended.
SIGNED_OUT = "signed-out"
REMEMBERED_FOR = timedelta(days=30)
REPEATED = "That form had already been sent, so nothing was done a second time."


class Sending:
    """One press of a form's button. `copy` says which copy of the form it was, where its token cannot."""

    def __init__(self, request: HttpRequest, copy: str = "") -> None:
        self.request = request
        self.copy = copy or request.POST.get(FORM_KEY) or request.POST.get(CSRF_TOKEN, "")
        values = sorted(item for item in request.POST.lists() if item[0] not in (CSRF_TOKEN, FORM_KEY))
        files = [(name, file.name, file.size) for name, each in request.FILES.lists() for file in each]
        self.sent = SentForm(key=_digest(request.path, self.copy), content=_digest(values, files))

    def earlier(self) -> SentForm | None:
        """What this copy of the form last did, whatever it held then."""
        return SentForm.objects.filter(key=self.sent.key).first() if self.copy else None

    def repeated(self) -> SentForm | None:
        earlier = self.earlier()
        return earlier if earlier and earlier.content == self.sent.content else None

    @register_lock()
    def once(self, act: Callable[[], HttpResponse]) -> HttpResponse:
        """The act and the memory of it commit together, so the second of two clicks waits and then finds it."""
        if (first := self.repeated()) and first.location:
            return self._answer_as(first)
        response = act()
        if RESUME in self.request.POST:
            # Whatever the view made of it.
            transaction.set_rollback(True)
        elif self.copy:
            self._remember(response)
        return response

    def _remember(self, response: HttpResponse) -> None:
        if isinstance(response, HttpResponseRedirect):
            self.sent.location = response.url
            self.sent.messages = _waiting_messages(self.request)
        if self.sent.location or self.sent.object_id:
            SentForm.objects.filter(sent_at__lt=timezone.now() - REMEMBERED_FOR).delete()
            self.sent.save()

    def _answer_as(self, first: SentForm) -> HttpResponse:
        # The browser may have dropped the first answer before its messages arrived, or after.
        waiting = _waiting_messages(self.request)
        for level, html in first.messages:
            if [level, html] not in waiting:
                messages.add_message(self.request, level, mark_safe(html))
        if self.request.resolver_match and self.request.resolver_match.app_name == "admin":
            messages.info(self.request, REPEATED)
        return HttpResponseRedirect(first.location)


def _digest(*parts: object) -> str:
    return salted_hmac(__name__, json.dumps(parts), algorithm="sha256").hexdigest()


def _waiting_messages(request: HttpRequest) -> list[list[Any]]:
    storage: Any = messages.get_messages(request)
    waiting = [[each.level, str(conditional_escape(each.message))] for each in storage]
    storage.used = False
    return waiting
