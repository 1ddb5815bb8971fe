from functools import wraps
from typing import Any

from django.contrib.admin import AdminSite
from django.http import HttpRequest, HttpResponse

from common.admin.unlocked import with_unlocked_work
from common.forms import cleaned
from common.once import Sending

# In the session: the item of a tray that its editor last had open, and is led back from.
ERRAND = "errand"


def sending_of(request: HttpRequest) -> Sending:
    sending: Sending = request.META.get("volo.sending") or Sending(request)
    return sending


class OnceOnlySite(AdminSite):
    """Every POST to any of its pages is cleaned, runs under the register's lock, and acts only once.

    So a page that calls an outside service, or reads a large file, does that through `unlocked`.
    """

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        @wraps(view)
        def once_only(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if request.method != "POST":
                return view(request, *args, **kwargs)

            def locked_view() -> HttpResponse:
                sending = request.META["volo.sending"] = Sending(request)
                return sending.once(lambda: view(request, *args, **kwargs))

            request.POST = cleaned(request.POST)  # type: ignore[assignment]
            return with_unlocked_work(request, locked_view)

        return super().admin_view(once_only, cacheable)
