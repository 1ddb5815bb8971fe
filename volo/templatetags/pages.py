"""Small helpers for public templates. They need no context processor, so the 500 page can use them too."""

import json
from functools import cache, lru_cache
from typing import Any

from django import template
from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from evidence.dates import PartialDate
from evidence.public.names import day_label
from volo.web.addresses import absolute

register = template.Library()


@register.simple_tag
def site() -> dict[str, str]:
    return {"name": settings.SITE_NAME, "contact": settings.SITE_CONTACT}


@register.simple_block_tag
def capture(content: str) -> SafeString:
    """Holds a rendered block on one line, so that a title is written once and used in several tags."""
    return SafeString(" ".join(content.split()).replace('"', "&quot;"))


@register.filter
def on_site(path: str, request: HttpRequest) -> str:
    return absolute(request, path)


@register.filter
def period(value: Any) -> str:
    """A date, with no more precision than it has."""
    return _time_tag(value if isinstance(value, str) else value.isoformat()[:10]) if value else ""


@lru_cache(maxsize=5000)
def _time_tag(day: str) -> str:
    return format_html('<time datetime="{}">{}</time>', day, day_label(day))


@register.simple_tag
@cache
def navigation() -> list[tuple[str, str]]:
    sections = {
        "occupations": _("Occupations"),
        "overview": _("Overview"),
        "records": _("Evidence"),
        "changes": _("Changes"),
        "method": _("Method"),
        "data": _("Data"),
    }
    return [(reverse(route), name) for route, name in sections.items()]


@register.filter
def json_ld(data: dict[str, Any]) -> str:
    text = json.dumps({"@context": "https://schema.org", **data}, cls=DjangoJSONEncoder, ensure_ascii=False)
    return format_html('<script type="application/ld+json">{}</script>', SafeString(text.replace("<", "\\u003c")))


@register.filter
def is_over(period: PartialDate) -> bool:
    return period.end < timezone.localdate()
