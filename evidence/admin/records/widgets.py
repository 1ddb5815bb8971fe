from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString


class ListBox(forms.Select):
    """Shows a short list open, so that choosing takes one click."""

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        context = super().get_context(name, value, attrs)
        context["widget"]["attrs"]["size"] = len(context["widget"]["optgroups"])
        return context


class LongList(forms.SelectMultiple):
    """The stock widget draws a template for each option, and the countries alone took a third of the form's time."""

    def render(self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None) -> SafeString:
        chosen = set(self.format_value(value) or ())
        rows = ((code, " selected" if str(code) in chosen else "", label) for code, label in self.choices)
        options = format_html_join("", '<option value="{}"{}>{}</option>', rows)
        attributes = flatatt(self.build_attrs(self.attrs, attrs))
        return format_html('<select name="{}"{} multiple>{}</select>', name, attributes, options)


class ChosenAboveField(forms.ModelChoiceField[Any]):
    """One of the things chosen elsewhere on the form. `record-form.js` copies the options from the fields `among`."""

    def __init__(self, queryset: Any, *, among: str, **kwargs: Any) -> None:
        super().__init__(queryset, widget=_OnlyChosen({"data-among": among}), **kwargs)


class _OnlyChosen(forms.Select):
    def optgroups(self, name: str, value: list[str], attrs: dict[str, Any] | None = None) -> Any:
        choices: Any = self.choices
        chosen = choices.queryset.filter(pk__in=filter(None, value))
        few = forms.Select(choices=[("", choices.field.empty_label), *((each.pk, str(each)) for each in chosen)])
        return few.optgroups(name, value, attrs)
