from collections.abc import Sequence
from typing import Any

from django.core.paginator import EmptyPage, Page, Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from evidence.filters.parameters import PageField
from volo.web.parameters import read


def page_of(
    request: HttpRequest, rows: QuerySet[Any, Any] | Sequence[Any], size: int, *, count: int | None = None
) -> Page[Any]:
    """The page that the request asks for. Give the rows' `count` if it is known."""
    paginator = Paginator(rows, size)
    if count is not None:
        paginator.count = count
    try:
        return paginator.page(read(request.GET, "page", PageField()) or 1)
    except EmptyPage:
        raise Http404 from None
