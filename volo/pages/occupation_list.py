"""The assessed occupations, and apart from them the catalogue of the rest."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from evidence.filters.parameters import NamesField
from evidence.filters.reviewed import REVIEWED, is_wanted
from evidence.models import Basis, Direction, Edition
from evidence.public import end_of
from evidence.public.counts.coverage import ListedOccupation, listed_occupations
from evidence.public.counts.overview_counts import task_states
from evidence.public.occupations.positions import positions
from evidence.public.reviews import reviewed_occupations
from occupations.models import Group
from volo.web.paging import page_of
from volo.web.parameters import read, read_as_of
from volo.web.routes import takes

PAGE_SIZE = 48
CATALOGUE_PAGE_SIZE = 150
# By the name that each has in an address.
_GROUPS = {**{group.value: (group.value, group.label) for group in Group}, "other": ("", _("Other"))}


@dataclass(frozen=True)
class Card:
    occupation: ListedOccupation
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
@takes("as_of", "catalogue", "reviewed")
def occupations(request: HttpRequest) -> HttpResponse:
    as_of = read_as_of(request.GET)
    chosen, reviews = read(request.GET, "reviewed", REVIEWED), reviewed_occupations(end_of(as_of))
    every = listed_occupations(end_of(as_of))
    listed = [each for each in every if is_wanted(chosen, review=reviews.get(each.id))]
    catalogue = [each for each in listed if not each.is_assessed]
    if groups := dict(read(request.GET, "catalogue", NamesField(look_up=lambda names: _GROUPS))):
        page = page_of(request, [each for each in catalogue if each.group in groups], CATALOGUE_PAGE_SIZE)
        return render(request, "occupations/catalogue.html", {"page": page, "groups": groups.values(), "as_of": as_of})

    page = page_of(request, [each for each in listed if each.is_assessed], PAGE_SIZE)
    sizes = Counter(each.group for each in catalogue)
    context = {
        "as_of": as_of,
        "page": page,
        "cards": _cards(list(page), end_of(as_of)),
        "groups": [(name, label, sizes[group]) for name, (group, label) in _GROUPS.items() if group in sizes],
        "catalogue_size": len(catalogue),
        "chosen": chosen,
        "reviews": reviews,
        "total": sum(each.is_assessed for each in every),
    }
    return render(request, "occupations/list.html", context)


def _cards(shown: list[ListedOccupation], moment: datetime | None) -> list[Card]:
    ids = {each.pk for each in shown}
    states = [task for task in task_states(moment) if task.occupation_id in ids]
    judged = positions([task.judgement_id for task in states if task.judgement_id], moment)
    tasks, under_review = defaultdict(list), Counter[int]()
    for task in states:
        tasks[task.occupation_id].append((task.direction, task.basis) if task.judgement_id else ("", ""))
        under_review[task.occupation_id] += bool(task.judgement_id and judged[task.judgement_id].is_flagged)

    is_live = Exists(Edition.objects.as_of(moment).filter(pk=OuterRef("edition")))
    links = Edition.occupations.through.objects.filter(is_live, occupation__in=ids)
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
