"""The filters that a reader has chosen, as links that add to them or take one off."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Choices
from django.http import HttpRequest
from django.utils.translation import gettext as _

from evidence.dates import PartialDate
from evidence.filters.parameters import spelling
from evidence.public import end_of
from evidence.public.names import Names
from evidence.public.occupations.functions import functions
from evidence.public.vocabulary import StageName, TermName, vocabulary
from occupations.models import BusinessFunction, Occupation, Task
from volo.filters.filtersets import FilterSet, RecordFilter
from volo.web.addresses import with_query
from volo.web.parameters import InvalidFilterError


class Selection:
    def __init__(self, path: str, chosen: Mapping[str, Any]) -> None:
        self.path, self.chosen = path, chosen
        self._values = {name: value if isinstance(value, list) else [value] for name, value in chosen.items() if value}
        self.parameters = {name: [spelling(value) for value in values] for name, values in self._values.items()}

    def link(self, changes: Mapping[str, Any]) -> str:
        """The same list with those parameters replaced, from its first page."""
        return with_query(self.path, {**self.parameters, **changes})

    def chips(self) -> list[tuple[str, str]]:
        """Each chosen value, with the link that takes it off."""
        return [
            (
                _label(name, self._as_worded(value)),
                self.link({name: [spelling(other) for other in values if other != value]}),
            )
            for name, values in self._values.items()
            if name != "sort"
            for value in values
        ]

    def labels(self) -> list[str]:
        return [label for label, _link in self.chips()]

    def undated(self) -> str:
        return self.link({"as_of": None})

    def _as_worded(self, value: Any) -> Any:
        if not (moment := end_of(self.chosen.get("as_of"))):
            return value
        match value:
            case Occupation():
                return Names(moment, occupations=[value.pk]).occupations[value.pk]
            case Task():
                return Names(moment, tasks=[value.pk]).tasks[value.pk]
            case BusinessFunction():
                return functions(moment)[value.slug]
            case StageName():
                return vocabulary(moment).stages[value.pk]
            case TermName():
                return vocabulary(moment).technologies[value.pk]
        return value


def refusal(request: HttpRequest, filters: FilterSet) -> dict[str, object]:
    """What a form needs to come back with its mistakes marked."""
    return {"typed": request.GET, "errors": filters.errors, "problems": InvalidFilterError(filters.errors).messages}


def _label(name: str, value: Any) -> str:
    if name == "direction" and not isinstance(value, Choices):
        return _("Not yet judged")
    parameter = RecordFilter.base_filters.get(name)
    wording = str(parameter.wording) if parameter else "{}"
    return wording.format(value.label if isinstance(value, PartialDate | Choices) else value)
