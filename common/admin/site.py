from functools import wraps
from typing import Any

from django.contrib.admin import AdminSite
from django.http import HttpRequest

from common.forms import cleaned
from common.once import Sending


def sending_of(request: HttpRequest) -> Sending:
    sending: Sending = request.META.get("volo.sending") or Sending(request)
    return sending


class OnceOnlySite(AdminSite):
    """Every POST to any of its pages is cleaned, runs under the register's lock, and acts only once.

    So a page that calls an outside service does that on a GET.
    """

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        @wraps(view)
        def once_only(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if request.method != "POST":
                return view(request, *args, **kwargs)
            request.POST = cleaned(request.POST)  # type: ignore[assignment]
            sending = request.META["volo.sending"] = Sending(request)
            return sending.once(lambda: view(request, *args, **kwargs))

        return super().admin_view(once_only, cacheable)
