"""Drawing one of the readers' pages for an editor, with the very view that readers get."""

from copy import copy
from urllib.parse import unquote

from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import resolve
from django.utils.safestring import SafeString, mark_safe


def public_page(request: HttpRequest, address: str, *, embedded: bool = False) -> HttpResponse:
    reader = copy(request)
    reader.method, reader.GET, reader.META = "GET", QueryDict(), request.META | {"volo.embedded": embedded}
    view = resolve(unquote(address))
    response: HttpResponse = view.func(reader, **view.kwargs)
    return response


def public_content(request: HttpRequest, address: str) -> SafeString:
    """Without the site's header and footer, and with every task open, for a page that has the site's styles."""
    return mark_safe(public_page(request, address, embedded=True).text)
