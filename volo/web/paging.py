from collections.abc import Sequence
from typing import Any

from django.core.paginator import EmptyPage, Page, Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from evidence.filters.parameters import PageField
from volo.web.parameters import read


def page_of(request: HttpRequest, rows: QuerySet[Any, Any] | Sequence[Any], size: int) -> Page[Any]:
    """The page that the request asks for."""
    try:
        return Paginator(rows, size).page(read(request.GET, "page", PageField()) or 1)
    except EmptyPage:
        raise Http404 from None
