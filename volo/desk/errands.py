"""Leading an editor back to a tray, once another of the admin's pages has settled the item that they left it with.

No page has to know of it, or carry the way back through its forms: the item is looked for before and after each POST.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.admin import AdminSite
from django.contrib.admin.options import IS_POPUP_VAR
from django.http import HttpRequest, HttpResponseRedirect
from django.shortcuts import redirect

from common.admin.site import ERRAND
from common.once import RESUME
from volo.desk.trays import TRAYS

# A form that is sent with one of these is not finished with.
_STAYING = {"_continue", "_preview", "_addanother", IS_POPUP_VAR, RESUME}


def leading_back(site: AdminSite, view: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(view)
    def led_back(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        is_elsewhere = request.method == "POST" and "tray" not in kwargs and _STAYING.isdisjoint(request.POST)
        was_unsettled = is_elsewhere and _is_unsettled(site, request)
        response = view(request, *args, **kwargs)
        if was_unsettled and isinstance(response, HttpResponseRedirect) and _is_unsettled(site, request) is False:
            return redirect("admin:tray", request.session.pop(ERRAND)["tray"])
        return response

    return led_back


def _is_unsettled(site: AdminSite, request: HttpRequest) -> bool | None:
    """None where the editor is on no errand."""
    errand = request.session.get(ERRAND)
    if not errand or (tray := TRAYS.get(errand["tray"])) is None:
        return None
    pk = errand["item"]
    return tray.changelist(site, request).queryset.filter(pk=pk).exists() or tray.goes_on(request.user, pk)
