"""Writing a serializer's JSON. Left to itself, it would work out how to do so again for every field of every row."""

from collections.abc import Callable
from datetime import datetime
from functools import cache
from operator import attrgetter
from typing import Any

from django.db.models import Manager
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

# Takes a value and the site's address.
Write = Callable[[Any, str], Any]


@extend_schema_field(OpenApiTypes.URI)
class PageURL(serializers.ReadOnlyField):
    def __init__(self, source: str = "get_absolute_url", **kwargs: Any) -> None:
        super().__init__(source=source, **kwargs)

    def to_representation(self, value: str) -> str:
        return f"{self.context['origin']}{value}"


@cache
def writer(serializer: type[serializers.Serializer[Any]]) -> Callable[[Any, str], dict[str, Any]]:
    steps = [(name, field, attrgetter(str(field.source)), _how(field)) for name, field in serializer().fields.items()]

    def write(subject: Any, origin: str) -> dict[str, Any]:
        written = {}
        for name, field, get, convert in steps:
            try:
                value = get(subject)
            except AttributeError:
                # The field knows its default, and whether it may be null.
                value = field.get_attribute(subject)
            is_ready = convert is None or value is None or (convert is _text and type(value) is str)
            written[name] = value if is_ready else convert(value, origin)  # type: ignore[misc]
        return written

    return write


def _how(field: Any) -> Write | None:
    """None for a value that JSON takes as it is."""
    match field:
        case serializers.ListSerializer():
            write = writer(type(field.child))  # type: ignore[arg-type]
            return lambda rows, origin: [write(row, origin) for row in _each(rows)]
        case serializers.Serializer():
            return writer(type(field))
        case PageURL():
            return lambda path, origin: origin + (path() if callable(path) else path)
        case serializers.DateTimeField():
            return _time
        case serializers.CharField() | serializers.ChoiceField():
            return _text
        case serializers.ListField(child=serializers.CharField()):
            return lambda texts, origin: list(texts)
        case serializers.IntegerField() | serializers.BooleanField():
            return None
    return lambda value, origin: field.to_representation(value)


def _each(rows: Any) -> Any:
    return rows.all() if isinstance(rows, Manager) else rows


def _text(value: object, origin: str) -> str:
    return str(value)


def _time(moment: datetime, origin: str) -> str:
    return moment.isoformat().replace("+00:00", "Z")
