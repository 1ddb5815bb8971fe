"""Reading query parameters. Order, repetition, letter case and empty values never change the answer."""

import re
from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any

from django import forms
from django.core.exceptions import BadRequest, ValidationError
from django.core.validators import ProhibitNullCharactersValidator
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_filters import CharFilter, Filter
from drf_spectacular.utils import extend_schema_field

from evidence.dates import PartialDate, validate_not_future
from evidence.public.as_of import end_of

NAME_LIMIT = 50


class InvalidFilterError(BadRequest):
    """Left uncaught, it becomes a 400 page that lists its `messages`."""

    def __init__(self, errors: Mapping[str, Any]) -> None:
        self.errors = {name: list(messages) for name, messages in errors.items()}
        self.messages = [f"{name}: {message}" for name, messages in self.errors.items() for message in messages]
        super().__init__(" ".join(self.messages))


def read(data: Mapping[str, Any], name: str, field: forms.Field) -> Any:
    """One parameter, for a page that has no FilterSet."""
    try:
        return field.clean(field.widget.value_from_datadict(data, {}, name))
    except ValidationError as error:
        raise InvalidFilterError({name: error.messages}) from None


def read_as_of(data: Mapping[str, Any]) -> PartialDate | None:
    day: PartialDate | None = read(data, "as_of", AsOfField(required=False)) or None
    return day


def read_moment(data: Mapping[str, Any]) -> datetime | None:
    """The moment that `as_of` asks for. None means now."""
    return end_of(read_as_of(data))


class EveryValue(forms.TextInput):
    """All that was sent under a name, where Django's own widget would keep the last and drop the rest."""

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> list[str]:
        sent = data.getlist(name) if hasattr(data, "getlist") else data.get(name) or []
        values = (str(value).strip() for value in (sent if isinstance(sent, list | tuple) else [sent]))
        return list(dict.fromkeys(filter(None, values)))

    def format_value(self, value: Any) -> str:
        return ",".join(value or [])


class TextField(forms.CharField):
    widget = EveryValue

    def to_python(self, value: Any) -> str:
        if len(value) > 1:
            raise ValidationError(
                _("Give one value, not both “%(first)s” and “%(second)s”."),
                params={"first": shortened(value[0]), "second": shortened(value[1])},
            )
        return str(value[0]) if value else ""


class PeriodField(TextField):
    def to_python(self, value: Any) -> str:
        text = super().to_python(value)
        return PartialDate.parse(text) if text else ""


class AsOfField(PeriodField):
    default_validators = [validate_not_future]
    default_error_messages = {
        "future": gettext_lazy("%(value)s is in the future, and we can only look back. Choose today or an earlier day.")
    }


class YesField(TextField):
    def to_python(self, value: Any) -> str:
        text = super().to_python(value).lower()
        if text not in ("", "true", "false", "1", "0"):
            raise ValidationError(_("“%(value)s” is neither true nor false."), params={"value": shortened(text)})
        return "true" if text in ("true", "1") else ""


class PageField(TextField):
    def to_python(self, value: Any) -> str:
        text = super().to_python(value)
        if text and not re.fullmatch("[1-9][0-9]{0,8}", text):
            raise ValidationError(_("“%(value)s” is not a page number."), params={"value": shortened(text)})
        return text


class NamesField(forms.Field):
    """Any number of names, repeated or separated by commas. It cleans to the things that they name.

    `look_up` takes the names and returns things by name. `advice` follows the refusal of a name.
    """

    widget = EveryValue

    def __init__(self, *, look_up: Callable[[list[str]], Mapping[str, Any]], advice: str = "", **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.look_up, self.advice = look_up, advice

    def to_python(self, value: Any) -> list[Any]:
        typed = list(dict.fromkeys(name.strip() for each in value for name in each.split(",") if name.strip()))
        if not typed:
            return []
        if len(typed) > NAME_LIMIT:
            raise ValidationError(_("Give at most %(limit)d values."), params={"limit": NAME_LIMIT})
        ProhibitNullCharactersValidator()("".join(typed))
        known = self.look_up([*typed, *map(str.lower, typed)])
        if unknown := [name for name in typed if name not in known and name.lower() not in known]:
            raise ValidationError(
                _("Nothing here is called “%(value)s”. %(advice)s"),
                params={
                    "value": "”, “".join(map(shortened, unknown)),
                    "advice": self.advice or _("Choose from: %(names)s.") % {"names": ", ".join(known)},
                },
            )
        wanted = {name if name in known else name.lower() for name in typed}
        return list(dict.fromkeys(thing for name, thing in known.items() if name in wanted))


class TextFilter(CharFilter):
    field_class = TextField


class PeriodFilter(CharFilter):
    field_class = PeriodField


class AsOfFilter(CharFilter):
    field_class = AsOfField


@extend_schema_field(bool)
class YesFilter(Filter):
    field_class: Any = YesField


@extend_schema_field({"type": "array", "items": {"type": "string"}})
class NamesFilter(Filter):
    field_class: Any = NamesField


def shortened(value: str) -> str:
    return Truncator(value).chars(100)
