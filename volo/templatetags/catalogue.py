"""Lets the templates in catalogue/ be included with nothing but an occupation."""

from typing import Any

from django import template
from django.db.models import Count

from evidence.models import Edition
from occupations.catalogue import queries
from occupations.models import Figure, Occupation

register = template.Library()

RELATED_SHOWN = 6

register.simple_tag(queries.profiles, name="catalogue_profiles")
register.simple_tag(queries.releases, name="catalogue_releases")


@register.simple_tag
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


@register.filter
def reading(figure: Figure) -> str:
    return figure.reading
