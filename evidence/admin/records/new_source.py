"""Adding a source from a citation's own row, without leaving the record."""

from typing import Any, ClassVar

from django import forms
from django.core.exceptions import ValidationError

from common.admin.form_state import Values
from evidence.admin.lookup import FILLED_IN, source_named_by
from evidence.models import Source
from evidence.sources.matching import on_file

NEW_SOURCE_FIELDS: list[Any] = [
    "new_url",
    "new_title",
    "new_authors",
    ("new_publisher", "new_published", "new_identifier"),
]


def source_field(name: str) -> Any:
    return getattr(Source, name).field.formfield(required=False)


class NewSourceFields(forms.ModelForm[Any]):
    may_add_source: ClassVar[bool] = False
    # Unsaved. A document that proves to be on file becomes the row's `source` instead.
    new_source: Source | None = None

    new_url = forms.CharField(
        label="New source", required=False, help_text="Paste its DOI, its arXiv id or a link to it."
    )
    new_title = source_field("title")
    new_authors = source_field("authors")
    new_publisher = source_field("publisher")
    new_published = source_field("published")
    new_identifier = source_field("identifier")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "source" in self.fields:
            self.fields["source"].required = False

    @staticmethod
    def as_on_file(row: Values) -> Values:
        """A posted row, choosing its source instead of describing it if somebody has added that meanwhile."""
        typed = {name: "".join(row.get(f"new_{name}", [])) for name in FILLED_IN if row.get(f"new_{name}")}
        if row.get("source") or not typed or "\0" in "".join(typed.values()):
            return row
        existing = on_file(source_named_by(typed.pop("url", ""), **typed))
        return row | {f"new_{name}": [] for name in FILLED_IN} | {"source": [str(existing.pk)]} if existing else row

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if any(name == "source" or name.startswith("new_") for name in self.errors):
            return
        typed = {name.removeprefix("new_"): value for name, value in data.items() if name.startswith("new_") and value}
        if not typed:
            if not data.get("source"):
                self.add_error("source", "Choose a source on file, or paste a new one’s link.")
        elif data.get("source"):
            self.add_error("new_url", "There is a source on file and a new one too. Clear one of them.")
        else:
            self._take(source_named_by(typed.pop("url", ""), **typed))

    def _take(self, source: Source) -> None:
        if existing := on_file(source):
            self.cleaned_data["source"] = existing
        elif not self.may_add_source:
            self.add_error("new_url", "Your account cannot add sources. Choose one on file.")
        else:
            try:
                source.clean_fields()
                self.new_source = source
            except ValidationError as problems:
                for name, errors in problems.error_dict.items():
                    self.add_error(f"new_{name}", errors)
