"""Paths of routes, for pages that hold hundreds of links."""

import re
from functools import cache
from urllib.parse import quote

from django.urls import reverse

_PLAIN = re.compile(r"[\w/.-]*", re.ASCII)


def path_of(route: str, *arguments: object) -> str:
    """What `reverse` gives for slugs and numbers, in a tenth of the time."""
    pattern = _pattern(route, len(arguments))
    path = pattern.format(*arguments)
    return path if _PLAIN.fullmatch(path) else pattern.format(*[quote(str(each)) for each in arguments])


@cache
def _pattern(route: str, count: int) -> str:
    stand_in = "987654321"  # Both a slug and a number.
    return reverse(route, args=[stand_in] * count).replace(stand_in, "{}")
