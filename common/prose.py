"""Plain text in which blank lines make paragraphs."""

from typing import Any

from django import forms
from django.db import models
from django.utils.text import normalize_newlines

PROSE_LIMIT = 10_000

# NUL is left for the fields to refuse, because it means that this was never text. Joiners and the left-to-right and
# right-to-left marks stay too: Persian, Hebrew and emoji need them.
_UNSEEN = (*range(0x01, 0x20), *range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A), 0xFEFF)
_CONTROLS = {code: None for code in _UNSEEN if chr(code) not in "\t\n\r"} | dict.fromkeys(map(ord, "\v\f\x85"), " ")


def tidy(text: str) -> str:
    """Browsers send CRLF, which must not make unchanged text look edited."""
    return (text if text.isprintable() else without_controls(normalize_newlines(text))).strip()


def without_controls(text: str) -> str:
    """Drops what cannot be seen, or makes text read in another order than it is stored. Pasting brings these."""
    return text.translate(_CONTROLS)


class ProseFormField(forms.CharField):
    def __init__(self, *, rows: int = 4, **kwargs: Any) -> None:
        kwargs.setdefault("max_length", PROSE_LIMIT)
        super().__init__(**{**kwargs, "widget": forms.Textarea({"rows": rows, "class": "vLargeTextField"})})

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


_LIMITS = ProseFormField(required=False)


class ProseField(models.TextField[str, str]):
    def formfield(self, *args: Any, **kwargs: Any) -> forms.Field | None:
        return super().formfield(**{**kwargs, "form_class": ProseFormField, "max_length": PROSE_LIMIT})

    def clean(self, value: Any, model_instance: models.Model | None) -> str:
        # The form field holds the limits, so that imports and the API are held to the same ones.
        return str(super().clean(_LIMITS.clean(value), model_instance))
