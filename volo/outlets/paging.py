from typing import Any

from django.core.paginator import EmptyPage, Page, Paginator
from django.http import Http404

from volo.filters import InvalidFilterError


def page_of(rows: Any, number: str | None, size: int) -> Page[Any]:
    number = number or "1"
    if not (number.isascii() and number.isdigit() and len(number) < 10 and int(number)):
        raise InvalidFilterError({"page": [f"“{number[:100]}” is not a page number."]})
    try:
        return Paginator(rows, size).page(number)
    except EmptyPage:
        raise Http404("There is no such page.") from None
