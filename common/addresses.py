"""Paths of routes, for pages that hold hundreds of links."""

from functools import cache
from urllib.parse import quote

from django.urls import reverse


def path_of(route: str, *arguments: object) -> str:
    """What `reverse` gives for slugs and numbers, in a tenth of the time."""
    return _pattern(route, len(arguments)).format(*[quote(str(each)) for each in arguments])


@cache
def _pattern(route: str, count: int) -> str:
    stand_in = "987654321"  # Both a slug and a number.
    return reverse(route, args=[stand_in] * count).replace(stand_in, "{}")
