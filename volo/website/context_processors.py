from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from volo.website.identity import this_site


def site(request: HttpRequest) -> dict[str, Any]:
    """For the admin's templates, and those of signing in."""
    return {"this_site": SimpleLazyObject(this_site)}
