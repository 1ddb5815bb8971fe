"""Parts of the record's form that most records do not need. One that holds an error or a value is drawn open."""

from collections.abc import Sequence
from typing import Any, ClassVar

from django import forms
from django.contrib.admin.utils import flatten_fieldsets


def fold(name: str, *lines: Any, classes: Sequence[str] = ()) -> Any:
    """A fieldset, which `record/part.html` draws."""
    return name, {"classes": ["fold", *classes], "fields": list(lines)}


class FoldingForm(forms.ModelForm[Any]):
    fieldsets: ClassVar[Sequence[Any]] = ()

    @property
    def open_folds(self) -> list[str]:
        folds = (each for each in self.fieldsets if "fold" in each[1].get("classes", ()))
        return [each[0] for each in folds if any(map(self._must_show, flatten_fieldsets([each])))]

    def _must_show(self, name: str) -> bool:
        # Somebody who may only look is shown the record's values, and has no fields.
        return name not in self.fields or bool(self[name].errors) or self.holds_a_value(name)

    def holds_a_value(self, name: str) -> bool:
        value = self[name].value()
        return value is not False and value not in self.fields[name].empty_values
