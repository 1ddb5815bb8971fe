"""The record's form in a browser that runs no scripts, where no box can search and no row can be added."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.db.models import Model, Q
from django.http import HttpRequest

from evidence.admin.records.offers import suggested_occupations
from evidence.admin.records.widgets import LongList
from evidence.models import Source
from occupations.models import Occupation, Task

# Sent from inside a <noscript>, and then remembered for the session.
PLAIN = "plain"
SPARE_ROWS = 2


def note_scripts(request: HttpRequest) -> None:
    is_wanted = (request.POST if request.method == "POST" else request.GET).get(PLAIN) == "1"
    if is_wanted != is_plain(request):
        request.session[PLAIN] = is_wanted


def is_plain(request: HttpRequest) -> bool:
    return bool(request.session.get(PLAIN))


class SpareRows:
    """For an inline."""

    def get_extra(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> int:
        extra: int = super().get_extra(request, obj, **kwargs)  # type: ignore[misc]
        return max(extra, SPARE_ROWS) if is_plain(request) else extra


def list_choices(form: forms.BaseForm, formsets: Sequence[Any], cited: list[Any]) -> None:
    """Puts whole lists in the place of boxes that search. Tasks are those of the occupations chosen or suggested."""
    named = [*filter(None, form["occupations"].value() or []), *(each.pk for each in suggested_occupations(cited[:1]))]
    rows = [row for formset in formsets for row in formset.forms]
    linked = [task for row in rows if "task" in row.fields and (task := row["task"].value())]
    tasks = Task.objects.filter(Q(pk__in=Task.objects.current().filter(occupation__in=named)) | Q(pk__in=linked))
    occupations = _choices(Occupation.objects.only("title"))
    form.fields["occupations"].widget = LongList({"size": 8}, occupations)
    lists = {
        ("bearings", "task"): _choices(tasks.select_related("occupation")),
        ("findings", "occupation"): occupations,
        ("measures", "source"): _choices(Source.objects.filter(pk__in=cited)),
    }
    for row in rows:
        for (prefix, name), choices in lists.items():
            if row.prefix.startswith(prefix) and name in row.fields:
                row.fields[name].widget = forms.Select(choices=[("", row.fields[name].empty_label), *choices])


def _choices(rows: Iterable[Model]) -> list[tuple[int, str]]:
    return [(row.pk, str(row)) for row in rows]
