"""The fields that hold a value of their own, and so go through every format as they are.

The form, readings, spreadsheets, the starter, proposals, the API and the bundle all take them from here.
"""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from django.db.models import Field, Model

from evidence.models import Source
from evidence.models.content import RecordContent
from evidence.models.measure import MeasureContent

_NAME_IN_FILES = {"to_check": "check"}
# Each is half of something else: a signature, and a link to an earlier record.
_NOT_PLAIN = {"interpreted_on", "relation"}


def plain_fields(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    """By the name that each has in files and the API."""
    plain = (each for each in model._meta.fields if not each.is_relation and each.name not in _NOT_PLAIN)
    return {_NAME_IN_FILES.get(each.name, each.name): each for each in plain}


def in_order(first: Iterable[str], rest: Iterable[str]) -> tuple[str, ...]:
    """Those of `rest` that `first` lacks go last, so that a program that counts columns keeps working."""
    return tuple(dict.fromkeys(chain(first, rest)))


RECORD_FIELDS = plain_fields(RecordContent)
_FIRST_FIELDS = {
    *("headline", "event_date", "event_end", "reported_date", "countries", "region", "scope", "groups"),
    *("interested_party", "applies", "means", "not_shown", "check"),
}
# These go last in each format. A file or a correction may be older than they are: if it leaves one out, the record
# keeps what it has.
LATER_FIELDS = {name: field for name, field in RECORD_FIELDS.items() if name not in _FIRST_FIELDS}
MEASURE = in_order(("value", "of", "where", "quote"), plain_fields(MeasureContent))
# What readers may know of a measure's look-up (rule 17). Formats give these, and ignore them when they come back.
LOOKED_UP = {
    "lookup": "“found” where we fetched the source and found it with its quote, or in a passage that an editor "
    "confirmed. Otherwise empty, which says nothing against it.",
    "found_url": "Its place in the publisher’s own page.",
    "found_on": "The day on which it was there.",
}
# What an edition has for a detail of its source that was added after it was frozen.
BLANK_DETAILS = Source().details()
