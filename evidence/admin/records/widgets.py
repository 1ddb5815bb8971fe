from typing import Any

from django import forms


class ListBox(forms.Select):
    """Shows a short list open, so that choosing takes one click."""

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        context = super().get_context(name, value, attrs)
        context["widget"]["attrs"]["size"] = len(context["widget"]["optgroups"])
        return context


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
