"""A source's authors: a list of names, as printed, whether of people or of bodies."""

import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import ProhibitNullCharactersValidator
from django.db import models

from common.db.folding import Folded
from common.prose import without_controls

NAME_LIMIT = 300
# Some two thousand names, and a little less than a spreadsheet's cell holds.
LIST_LIMIT = 30_000
# Ends a list that is known to go on.
ET_AL = "et al."


def names_in(text: str) -> list[str]:
    """From text with a semicolon or a new line between names. A comma parts nothing: many names hold one."""
    with suppress(ValueError, RecursionError):
        if text.lstrip().startswith("[") and all(isinstance(name, str) for name in json.loads(text)):
            return _tidied(json.loads(text))
    return _tidied(re.split(r"[;；\r\n]", text))


def as_text(names: Sequence[str], separator: str = "; ") -> str:
    """The reverse of `names_in`. A name that holds a semicolon makes it a JSON list."""
    text = separator.join(names)
    return text if names_in(text) == list(names) else json.dumps(list(names), ensure_ascii=False)


def in_short(names: Sequence[str], most: int = 3) -> str:
    """As a sentence has them: “A, B and C” or, past `most`, the first few and “et al.”"""
    if len(names) > most or ET_AL in names:
        shown = [name for name in names if name != ET_AL][:most]
        return f"{_between(shown).join(shown)} {ET_AL}".strip()
    return " and ".join(filter(None, [_between(names).join(names[:-1]), *names[-1:]]))


def _between(names: Sequence[str]) -> str:
    return "; " if any("," in name for name in names) else ", "


def _tidied(names: Iterable[str]) -> list[str]:
    return [tidy for name in names if (tidy := " ".join(without_controls(name).split()))]


class AuthorsFormField(forms.Field):
    widget = forms.Textarea({"rows": 2, "class": "vLargeTextField"})

    def prepare_value(self, value: Any) -> Any:
        return as_text(value, "\n") if isinstance(value, list) else value

    def to_python(self, value: Any) -> list[str]:
        ProhibitNullCharactersValidator()(value)
        return names_in(value or "")


class AuthorsField(models.Field[Sequence[str] | str, list[str]]):
    """A list in Python, and a line for each name in the database, where a search can find one."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{**kwargs, "default": list, "blank": True})

    def get_internal_type(self) -> str:
        return "TextField"

    @staticmethod
    def from_db_value(value: str | None, *args: object) -> list[str]:
        return value.split("\n") if value else []

    def to_python(self, value: Any) -> list[str]:
        if not isinstance(value, list | tuple):
            return names_in(str(value or ""))
        if not all(isinstance(name, str) for name in value):
            raise ValidationError("Give each author as text, such as “Ada Lovelace”.")
        return _tidied(value)

    def get_prep_value(self, value: Any) -> str:
        return "\n".join(self.to_python(value))

    def value_to_string(self, obj: models.Model) -> str:
        return as_text(self.value_from_object(obj))

    def validate(self, value: Any, model_instance: models.Model | None) -> None:
        ProhibitNullCharactersValidator()("".join(value))
        if long := next((name for name in value if len(name) > NAME_LIMIT), ""):
            raise ValidationError(f"“{long[:40]}…” is too long for one name. Put a semicolon between names.")
        if len("; ".join(value)) > LIST_LIMIT:
            raise ValidationError(f"The names run past {LIST_LIMIT:,} characters. Give the first, then “{ET_AL}”")

    def formfield(self, *args: Any, **kwargs: Any) -> forms.Field | None:
        return super().formfield(**{"form_class": AuthorsFormField, "show_hidden_initial": False, **kwargs})


AuthorsField.register_lookup(Folded)
