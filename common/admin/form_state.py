"""A form's values as a browser would post them, so that what was opened, typed and stored can be compared."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from django import forms
from django.core import signing
from django.core.exceptions import BadRequest
from django.http import QueryDict

from common.prose import tidy

# By field name.
Values = dict[str, list[str]]
InlineFormSet = forms.BaseInlineFormSet[Any, Any, Any]
SALT = "common.admin.stale_forms"


@dataclass(frozen=True)
class FormState:
    main: Values
    # By formset prefix, then by primary key.
    inlines: dict[str, dict[str, Values]]

    @classmethod
    def of(cls, form: forms.BaseForm, formsets: Sequence[InlineFormSet]) -> "FormState":
        inlines = {
            str(formset.prefix): {str(row.instance.pk): _shown(row) for row in formset.initial_forms}
            for formset in formsets
        }
        return cls(_shown(form), inlines)

    @classmethod
    def loads(cls, text: str) -> "FormState":
        try:
            return cls(*signing.loads(text, salt=SALT))
        except signing.BadSignature:
            raise BadRequest("The form’s record of its opening values is damaged. Open the form again.") from None

    def dumps(self) -> str:
        return signing.dumps([self.main, self.inlines], salt=SALT, compress=True)


def posted_values(posted: QueryDict, prefix: str = "") -> Values:
    return {key.removeprefix(prefix): _normal(value) for key, value in posted.lists() if key.startswith(prefix)}


def posted_rows(posted: QueryDict, prefix: str) -> Iterator[Values]:
    for index in count():
        if not (row := posted_values(posted, f"{prefix}-{index}-")):
            return
        yield row


def put_values(data: QueryDict, values: Values, prefix: str = "") -> None:
    for name, value in values.items():
        if value:
            data.setlist(f"{prefix}{name}", value)
        else:
            # An unticked checkbox is one that is absent.
            data.pop(f"{prefix}{name}", None)


def put_rows(data: QueryDict, prefix: str, rows: Sequence[Values]) -> None:
    """Replaces a formset's rows. Those with an id must come first."""
    for key in [key for key in data if key.startswith(f"{prefix}-")]:
        del data[key]
    data[f"{prefix}-TOTAL_FORMS"] = str(len(rows))
    data[f"{prefix}-INITIAL_FORMS"] = str(sum(bool(row.get("id")) for row in rows))
    for index, row in enumerate(rows):
        data[f"{prefix}-{index}-id"] = ""
        put_values(data, row, f"{prefix}-{index}-")


def in_words(field: forms.Field, values: list[str]) -> str:
    if isinstance(field, forms.ModelChoiceField) and field.queryset is not None:
        return ", ".join(map(str, field.queryset.filter(pk__in=values)))
    if isinstance(field.widget, forms.CheckboxInput):
        return "ticked" if values else ""
    labels = {str(value): str(label) for value, label in getattr(field, "choices", [])}
    return ", ".join(labels.get(value, value) for value in values)


def _shown(form: forms.BaseForm) -> Values:
    return {field.name: _shown_value(field) for field in form.visible_fields() if not field.field.disabled}


def _shown_value(field: forms.BoundField) -> list[str]:
    value, widget = field.value(), field.field.widget
    if isinstance(widget, forms.CheckboxInput):
        return ["on"] if value else []
    if not isinstance(value, list | tuple):
        value = widget.format_value(value) or ""
    return _normal(value if isinstance(value, list | tuple) else [value])


def _normal(values: Sequence[object]) -> list[str]:
    return sorted(filter(None, (tidy(str(value)) for value in values)))
