"""Small helpers for public templates. They need no context processor, so the 500 page can use them too."""

import json
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Count
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from markupsafe import Markup

from evidence.dates import PartialDate, day_label
from evidence.models import Edition
from evidence.public.vocabulary import Signer
from occupations.catalogue import queries
from occupations.models import Occupation
from volo.web.addresses import absolute

RELATED_SHOWN = 6


def byline(who: Signer | Sequence[Signer]) -> Markup:
    """Names one signer or several, as a person or a model, each linked to any profile that they have."""
    return Markup(" and ").join(
        Markup('<a href="{}">{}</a>').format(each.profile_url, each) if each.profile_url else str(each)
        for each in (who if isinstance(who, Sequence) else [who])
    )


def on_site(path: str, request: HttpRequest) -> str:
    return absolute(request, path)


def period(value: Any) -> str:
    """A date, with no more precision than it has."""
    return _time_tag(value if isinstance(value, str) else value.isoformat()[:10]) if value else ""


@lru_cache(maxsize=5000)
def _time_tag(day: str) -> str:
    return format_html('<time datetime="{}">{}</time>', day, day_label(day))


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


def json_ld(data: dict[str, Any]) -> str:
    text = json.dumps({"@context": "https://schema.org", **data}, cls=DjangoJSONEncoder, ensure_ascii=False)
    return format_html('<script type="application/ld+json">{}</script>', SafeString(text.replace("<", "\\u003c")))


def is_over(period: PartialDate) -> bool:
    return period.end < timezone.localdate()


def related_occupations(occupation: Occupation) -> dict[str, list[Any]]:
    """Those that have published evidence, each with its number of records, and the closest of the rest."""
    ids = queries.related_ids(occupation)
    live = Edition.objects.live().filter(occupations__in=ids).order_by()
    records = dict(live.values_list("occupations").annotate(Count("pk")))
    related = sorted(Occupation.objects.filter(pk__in=ids).only("title", "slug"), key=lambda each: ids.index(each.pk))
    return {
        "with_evidence": [(each, records[each.pk]) for each in related if each.pk in records],
        "others": [each for each in related if each.pk not in records][:RELATED_SHOWN],
    }
