"""What each column holds, for somebody who is filling in a sheet."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Field

from evidence.models import Effect, Opened, Relation, Scope, Stage, Technology, Tier
from evidence.records.plain_fields import LATER_FIELDS

_DATE = "2024, 2024-03 or 2024-03-15"


def column_guide() -> dict[str, str]:
    """Every column that an import reads, in the order of a template."""
    return {
        "headline": "What happened, in one line. No other column is needed",
        "stage": _one_of(Stage.objects.values_list("name", flat=True)),
        "technology": _one_of(Technology.objects.values_list("name", flat=True)),
        "event_date": f"When it happened: {_DATE}",
        "event_end": "When it ended, if it ran for a period",
        "reported_date": "When it became public",
        "countries": "Codes or names, such as IE; France",
        "region": "A state, city or other finer detail",
        "scope": f"Whom it is about. {_one_of(Scope.values)}",
        "groups": "Codes or names of groups of occupations, such as 43; Law",
        "occupations": "Titles, slugs or codes, with ; between them",
        "findings": "A line for each occupation, as in “Secretary: Used it most.”",
        "tasks": "Titles of the occupations’ tasks, with ; between them",
        "bearings": f"One for each task, or one for all. {_one_of(Effect.values)}",
        "interested_party": "Who gains if the claim is believed",
        "applies": "Where this applies",
        "means": "What this means",
        "not_shown": "What it does not yet show",
        "check": "What you can check",
        "source_title": "The first source. Its title, URL or identifier is enough",
        "source_authors": "Its authors, as printed, with ; between them",
        "source_publisher": "Its journal or publisher",
        "source_published": "Its date",
        "source_url": "Its address on the web",
        "source_identifier": "Its DOI, arXiv id or case number",
        "source_archive_url": "The address of a saved copy",
        "source_title_reconstructed": "yes, if its exact title was not seen",
        "source_tier": _one_of(Tier.values),
        "source_read": "What was read of it",
        "opened": f"How much of it was seen. {_one_of(Opened.values)}",
        "more_sources": 'Further sources, as in [{"source_url": "https://example.org/report"}]',
        "measures": 'Numbers, as in [{"value": "41%", "of": "letters drafted", "where": "page 3", "source": 1}]',
        "relation": f"What it does to an earlier record. {_one_of(Relation.values)}",
        "earlier_record": "That record’s slug or headline",
        "slug": "The page’s address. It is made from the headline if empty",
        **{column: _help(field) for column, field in LATER_FIELDS.items()},
    }


def _help(field: "Field[Any, Any]") -> str:
    values = [value for value, _ in field.flatchoices]
    return f"{field.help_text} {_one_of(values)}" if values else str(field.help_text)


def _one_of(names: Iterable[str]) -> str:
    return f"One of: {', '.join(names)}"
