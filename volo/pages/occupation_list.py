"""The assessed occupations, and apart from them the catalogue of the rest."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import Count, Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from evidence.models import Basis, Direction, Edition
from evidence.reading.positions import current_positions
from occupations.models import Group, Occupation, Task
from volo.pages.paging import page_of
from volo.parameters import NamesField, read

PAGE_SIZE = 48
CATALOGUE_PAGE_SIZE = 150
# By the name that each has in an address.
_GROUPS = {**{group.value: (group.value, group.label) for group in Group}, "other": ("", _("Other"))}


@dataclass(frozen=True)
class Card:
    occupation: Occupation
    # Each task's direction and basis, or two empty strings where it has not been judged.
    tasks: list[tuple[str, str]]
    under_review: int
    records: int

    @property
    def directions(self) -> list[tuple[Direction, int]]:
        counts = Counter(direction for direction, _basis in self.tasks)
        return [(direction, counts[direction]) for direction in Direction if counts[direction]]

    @property
    def evidenced(self) -> int:
        return sum(basis == Basis.EVIDENCED for _direction, basis in self.tasks)


@require_safe
def occupations(request: HttpRequest) -> HttpResponse:
    catalogue = Occupation.objects.catalogue_only().only("title", "slug")
    if groups := dict(read(request.GET, "catalogue", NamesField(look_up=lambda names: _GROUPS, required=False))):
        page = page_of(request, catalogue.filter(group__in=groups), CATALOGUE_PAGE_SIZE)
        return render(request, "occupations/catalogue.html", {"page": page, "groups": groups.values()})

    page = page_of(request, Occupation.objects.assessed().only("title", "slug"), PAGE_SIZE)
    sizes = dict(catalogue.order_by().values_list("group").annotate(Count("pk")))
    context = {
        "page": page,
        "cards": _cards(list(page)),
        "groups": [(name, label, sizes[group]) for name, (group, label) in _GROUPS.items() if group in sizes],
        "catalogue_size": sum(sizes.values()),
    }
    return render(request, "occupations/list.html", context)


def _cards(shown: list[Occupation]) -> list[Card]:
    occupation_of = dict(Task.objects.current().filter(occupation__in=shown).values_list("pk", "occupation"))
    positions = current_positions(occupation_of).values()
    judged = {each.task_id: (each.direction.value, each.basis.value, each.under_review) for each in positions}
    tasks, under_review = defaultdict(list), Counter[int]()
    for task, occupation in occupation_of.items():
        direction, basis, is_flagged = judged.get(task, ("", "", False))
        tasks[occupation].append((direction, basis))
        under_review[occupation] += is_flagged

    is_live = Exists(Edition.objects.live().filter(pk=OuterRef("edition")))
    links = Edition.occupations.through.objects.filter(is_live, occupation__in=shown)
    records = Counter(dict(links.values_list("occupation").annotate(Count("pk"))))
    order = [*Direction.values, ""]
    return [
        Card(
            occupation=each,
            tasks=sorted(tasks[each.pk], key=lambda task: (order.index(task[0]), task[1])),
            under_review=under_review[each.pk],
            records=records[each.pk],
        )
        for each in shown
    ]
