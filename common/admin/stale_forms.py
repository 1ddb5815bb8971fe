"""Noticing that somebody else saved while a form was open, and keeping both people's work.

A form carries the values that it was opened with. If they are no longer what is stored, the save is refused and the
form comes back rebuilt on the stored values with this editor's own changes laid over them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from django import forms
from django.core import signing
from django.core.exceptions import BadRequest
from django.http import QueryDict

from common.diffs import Difference
from common.prose import tidy

# A form's values as a browser would post them, by field name.
Values = dict[str, list[str]]
InlineFormSet = forms.BaseInlineFormSet[Any, Any, Any]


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
            return cls(*signing.loads(text, salt=__name__))
        except signing.BadSignature:
            raise BadRequest("The form’s record of its opening values is damaged. Open the form again.") from None

    def dumps(self) -> str:
        return signing.dumps([self.main, self.inlines], salt=__name__, compress=True)


def check_rows(posted: QueryDict, stored: FormState) -> None:
    """Django takes a form's word for which rows exist, and so would add a second of one that is already stored."""
    for prefix, rows in stored.inlines.items():
        if (claimed := posted.get(f"{prefix}-INITIAL_FORMS")) is not None:
            ids = {posted.get(f"{prefix}-{index}-id") for index in range(len(rows))}
            if claimed != str(len(rows)) or ids != rows.keys():
                raise BadRequest("The form’s rows are not those on file. Open the form again.")


def rebase(posted: QueryDict, opened: FormState, stored: FormState) -> QueryDict:
    """What the editor would have posted had they opened the form after the other save and made the same changes."""
    data = posted.copy()
    for name, value in _merge(_row(posted, ""), opened.main, stored.main).items():
        data.setlist(name, value)

    for prefix, stored_rows in stored.inlines.items():
        opened_rows = opened.inlines.get(prefix, {})
        posted_rows = list(_rows(posted, prefix))
        mine = {row["id"][0]: row for row in posted_rows if row.get("id")}
        rows = [
            {**mine.get(pk, {}), **_merge(mine.get(pk), opened_rows.get(pk), values), "id": [pk]}
            for pk, values in stored_rows.items()
        ]
        # A row that they removed comes back, as a new one, only if this editor had changed it.
        rows += [
            {**row, "id": []}
            for pk, row in mine.items()
            if pk not in stored_rows and any(row.get(name, []) != old for name, old in opened_rows.get(pk, {}).items())
        ]
        rows += [row for row in posted_rows if not row.get("id")]

        for key in [key for key in data if key.startswith(f"{prefix}-")]:
            del data[key]
        data[f"{prefix}-TOTAL_FORMS"], data[f"{prefix}-INITIAL_FORMS"] = str(len(rows)), str(len(stored_rows))
        for index, row in enumerate(rows):
            for name, value in row.items():
                data.setlist(f"{prefix}-{index}-{name}", value)
    # An unticked checkbox is one that is absent.
    for key in [key for key, value in data.lists() if not value]:
        del data[key]
    return data


def differences(
    opened: FormState, stored: FormState, form: forms.BaseForm, formsets: Sequence[InlineFormSet]
) -> Iterator[Difference]:
    """What the other person changed, in the form's own words."""
    for name, value in stored.main.items():
        if (old := opened.main.get(name, [])) != value:
            yield Difference(str(form[name].label), _words(form.fields[name], old), _words(form.fields[name], value))
    for formset in formsets:
        old_rows, new_rows = opened.inlines.get(str(formset.prefix), {}), stored.inlines[str(formset.prefix)]
        fields = formset.empty_form.fields
        for pk in {**old_rows, **new_rows}:
            if old_rows.get(pk) != new_rows.get(pk):
                before, after = (
                    " · ".join(_words(fields[name], value) for name, value in row.items() if value and name in fields)
                    for row in (old_rows.get(pk, {}), new_rows.get(pk, {}))
                )
                yield Difference(str(formset.empty_form.instance._meta.verbose_name).capitalize(), before, after)


def _merge(mine: Values | None, opened: Values | None, stored: Values) -> Values:
    if mine is None or opened is None:
        return stored
    changed = {name: mine.get(name, []) for name in stored if mine.get(name, []) != opened.get(name, [])}
    return stored | changed


def _shown(form: forms.BaseForm) -> Values:
    values = {}
    for field in form.visible_fields():
        if field.widget_type == "checkbox" or isinstance(field.field, forms.BooleanField):
            values[field.name] = ["on"] if field.value() else []
        else:
            value = field.field.widget.format_value(field.value())
            values[field.name] = _normal(value if isinstance(value, list) else [value or ""])
    return values


def _row(posted: QueryDict, prefix: str) -> Values:
    return {key.removeprefix(prefix): _normal(value) for key, value in posted.lists() if key.startswith(prefix)}


def _rows(posted: QueryDict, prefix: str) -> Iterator[Values]:
    for index in count():
        if not (row := _row(posted, f"{prefix}-{index}-")):
            return
        yield row


def _normal(values: Sequence[object]) -> list[str]:
    return sorted(filter(None, (tidy(str(value)) for value in values)))


def _words(field: forms.Field, values: list[str]) -> str:
    if isinstance(field, forms.ModelChoiceField) and field.queryset is not None:
        return ", ".join(map(str, field.queryset.filter(pk__in=values)))
    labels = {str(value): str(label) for value, label in getattr(field, "choices", [])}
    return ", ".join(labels.get(value, value) for value in values)
