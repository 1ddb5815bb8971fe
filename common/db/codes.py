"""A few codes from a fixed list, such as countries, in one column."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db import models

Options = Callable[[], Iterable[tuple[str, Any]]]


def any_of(field: str, codes: Iterable[str]) -> models.Q:
    """Matches rows whose CodesField holds one of the codes."""
    return models.Q(*((f"{field}__contains", code) for code in codes), _connector=models.Q.OR)


class CodesField(models.Field[Iterable[str] | str, tuple[str, ...]]):
    """A sorted tuple in Python and “IE,US” in the database. The codes are of one length, so `contains` finds one."""

    def __init__(self, *args: Any, options: Options = tuple, **kwargs: Any) -> None:
        self.options = options
        super().__init__(*args, **{**kwargs, "default": tuple, "blank": True})

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, *args: object) -> tuple[str, ...]:
        return tuple(value.split(",")) if value else ()

    def to_python(self, value: Any) -> tuple[str, ...]:
        codes = re.split(r"[,;\s]+", value) if isinstance(value, str) else value or ()
        return tuple(sorted({str(code).upper() for code in codes if code}))

    def get_prep_value(self, value: Any) -> str:
        return ",".join(self.to_python(value))

    def value_to_string(self, obj: models.Model) -> str:
        return self.get_prep_value(self.value_from_object(obj))

    def validate(self, value: Any, model_instance: models.Model | None) -> None:
        if unknown := set(value) - dict(self.options()).keys():
            raise ValidationError(f"“{min(unknown)[:40]}” is not one of the codes for {self.verbose_name}.")

    def labels(self, codes: Iterable[str]) -> list[str]:
        names = dict(self.options())
        return [str(names.get(code, code)) for code in codes]

    def formfield(self, *args: Any, **kwargs: Any) -> forms.Field | None:
        defaults = {"form_class": forms.MultipleChoiceField, "choices": self.options, "show_hidden_initial": False}
        return super().formfield(**{**defaults, **kwargs})
