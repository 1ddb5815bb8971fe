"""The filters that a reader has chosen, as links that add to them or take one off."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Choices
from django.utils.translation import gettext as _

from evidence.dates import PartialDate
from occupations.models import Task
from volo.pages.addresses import with_query


class Selection:
    def __init__(self, path: str, chosen: Mapping[str, Any]) -> None:
        self.path, self.chosen = path, chosen
        self._values = {name: value if isinstance(value, list) else [value] for name, value in chosen.items() if value}
        self.parameters = {name: [_spelling(value) for value in values] for name, values in self._values.items()}

    def link(self, changes: Mapping[str, Any]) -> str:
        """The same list with those parameters replaced, from its first page."""
        return with_query(self.path, {**self.parameters, **changes})

    def chips(self) -> list[tuple[str, str]]:
        """Each chosen value, with the link that takes it off."""
        return [
            (_label(name, value), self.link({name: [_spelling(other) for other in values if other != value]}))
            for name, values in self._values.items()
            for value in values
        ]

    def undated(self) -> str:
        return self.link({"as_of": None})


def _spelling(value: Any) -> str:
    return value.reference if isinstance(value, Task) else str(getattr(value, "slug", value))


def _label(name: str, value: Any) -> str:
    wording = {"q": _("“%s”"), "from": _("From %s"), "to": _("To %s"), "as_of": _("As of %s")}
    return wording.get(name, "%s") % (value.label if isinstance(value, PartialDate | Choices) else value)
