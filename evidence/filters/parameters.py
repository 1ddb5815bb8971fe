"""Query parameters. Order, repetition, letter case and empty values never change the answer."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import ProhibitNullCharactersValidator
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from evidence.dates import PartialDate, validate_not_future

NAME_LIMIT = 50


def shortened(value: str) -> str:
    return Truncator(value).chars(100)


class EveryValue(forms.TextInput):
    """All that was sent under a name, where Django's own widget would keep the last and drop the rest."""

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> list[str]:
        sent = data.getlist(name) if hasattr(data, "getlist") else data.get(name) or []
        values = (str(value).strip() for value in (sent if isinstance(sent, list | tuple) else [sent]))
        return list(dict.fromkeys(filter(None, values)))


class Parameter(forms.Field):
    """`label` describes it in the API's reference. `wording` says above a list that a value has been chosen."""

    widget = EveryValue
    schema: dict[str, Any] = {"type": "string"}

    def __init__(self, label: StrOrPromise = "", wording: StrOrPromise = "{}", **kwargs: Any) -> None:
        super().__init__(label=label, **{"required": False, **kwargs})
        self.wording = wording

    def read(self, data: Mapping[str, Any], name: str) -> Any:
        return self.clean(EveryValue().value_from_datadict(data, {}, name))


class TextField(Parameter, forms.CharField):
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
    schema = {"type": "boolean"}

    def to_python(self, value: Any) -> str:
        text = super().to_python(value).lower()
        if text not in ("", "true", "false", "1", "0"):
            raise ValidationError(_("“%(value)s” is neither true nor false."), params={"value": shortened(text)})
        return "true" if text in ("true", "1") else ""


class ChoiceField(TextField):
    """One of a few words."""

    def __init__(self, *args: Any, choices: Sequence[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.choices, self.schema = choices, {"type": "string", "enum": list(choices)}

    def to_python(self, value: Any) -> str:
        text = super().to_python(list(dict.fromkeys(map(str.lower, value))))
        if text and text not in self.choices:
            raise ValidationError(
                _("Nothing here is called “%(value)s”. Choose from: %(names)s."),
                params={"value": shortened(text), "names": ", ".join(self.choices)},
            )
        return text


class PageField(TextField):
    def to_python(self, value: Any) -> str:
        text = super().to_python(value)
        if text and not re.fullmatch("[1-9][0-9]{0,8}", text):
            raise ValidationError(_("“%(value)s” is not a page number."), params={"value": shortened(text)})
        return text


class NamesField(Parameter):
    """Any number of names, repeated or separated by commas. It cleans to the things that they name.

    `look_up` takes the names and returns things by name. `advice` follows the refusal of a name.
    """

    schema = {"type": "array", "items": {"type": "string"}}

    def __init__(
        self, *args: Any, look_up: Callable[[list[str]], Mapping[str, Any]], advice: StrOrPromise = "", **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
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
                code="unknown",
                params={
                    "value": "”, “".join(map(shortened, unknown)),
                    "advice": self.advice or _("Choose from: %(names)s.") % {"names": ", ".join(known)},
                },
            )
        wanted = {name if name in known else name.lower() for name in typed}
        return list(dict.fromkeys(thing for name, thing in known.items() if name in wanted))


def read_together(parameters: Mapping[str, Parameter], data: Mapping[str, Any]) -> dict[str, Any]:
    """Their values, or a ValidationError by name. If the first two are dates, they are the ends of a range."""
    values, errors = {}, {}
    for name, parameter in parameters.items():
        try:
            values[name] = parameter.read(data, name)
        except ValidationError as error:
            errors[name] = error
    match list(values.items()):
        case [(first, PartialDate() as start), (last, PartialDate() as end), *_rest] if start.start > end.end:
            message = _("“%(start)s” is later than “%(name)s”, which is “%(end)s”. Swap the two dates.")
            errors[first] = ValidationError(message, "backwards", {"start": start, "name": last, "end": end})
    if errors:
        raise ValidationError(errors)
    return values


def spelling(value: Any) -> str:
    """A cleaned value, as an address gives it."""
    return str(getattr(value, "reference", None) or getattr(value, "slug", value))
