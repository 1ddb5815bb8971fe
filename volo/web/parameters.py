"""Reading a page's query parameters, and refusing them."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.core.exceptions import BadRequest, ValidationError

from evidence.dates import PartialDate
from evidence.filters.parameters import AsOfField, Parameter
from evidence.public.as_of import end_of

_AS_OF = AsOfField()


class InvalidFilterError(BadRequest):
    """Left uncaught, it becomes a 400 page that lists its `messages`."""

    def __init__(self, errors: Mapping[str, Any]) -> None:
        self.errors = {name: list(messages) for name, messages in errors.items()}
        self.messages = [f"{name}: {message}" for name, messages in self.errors.items() for message in messages]
        super().__init__(" ".join(self.messages))


def read(data: Mapping[str, Any], name: str, parameter: Parameter) -> Any:
    """One parameter, for a page that has no FilterSet."""
    try:
        return parameter.read(data, name)
    except ValidationError as error:
        raise InvalidFilterError({name: error.messages}) from None


def read_as_of(data: Mapping[str, Any]) -> PartialDate | None:
    day: PartialDate | None = read(data, "as_of", _AS_OF) or None
    return day


def read_moment(data: Mapping[str, Any]) -> datetime | None:
    """The moment that `as_of` asks for. None means now."""
    return end_of(read_as_of(data))
