"""The lists that the overview's numbers open, where the list of records will not do."""

from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from evidence.filters.parameters import NamesField
from evidence.models import Basis, Direction
from evidence.public.counts.overview_counts import UNJUDGED
from evidence.public.names import Names
from evidence.public.occupations.positions import positions
from volo.filters.filtersets import RecordFilter
from volo.filters.selection import Selection
from volo.overview import employment
from volo.overview.brief import Brief
from volo.overview.filtered_register import FilteredRegister
from volo.web.paging import page_of
from volo.web.parameters import read
from volo.web.routes import takes

PAGE_SIZE = 50
_DIRECTIONS = {**{each.value: each for each in Direction}, UNJUDGED: UNJUDGED}
_DIRECTION = NamesField(look_up=lambda names: _DIRECTIONS)
_BASIS = NamesField(look_up=lambda names: {each.value: each for each in Basis})


@require_safe
@takes(*RecordFilter.base_filters, "direction", "basis")
def tasks(request: HttpRequest) -> HttpResponse:
    register = FilteredRegister(RecordFilter(request.GET))
    directions, bases = read(request.GET, "direction", _DIRECTION), read(request.GET, "basis", _BASIS)
    found = [
        task
        for task in register.tasks
        if (not directions or task.direction in directions) and (not bases or task.basis in bases)
    ]
    page = page_of(request, found, PAGE_SIZE)
    names = Names(register.moment, tasks=[task.id for task in page]).tasks
    stood = positions([task.judgement_id for task in page if task.judgement_id], register.moment)
    # One that has been retired since was still reviewed then.
    judged = {pk: replace(each, is_retired=False) for pk, each in stood.items()}
    context = {
        "register": register,
        "selection": Selection(request.path, {**register.of_tasks.chosen, "direction": directions, "basis": bases}),
        "page": page,
        "rows": [(names[task.id], judged.get(task.judgement_id or 0)) for task in page],
    }
    return render(request, "overview/tasks.html", context)


@require_safe
@takes(*RecordFilter.base_filters)
def jobs(request: HttpRequest, assessed: bool = False) -> HttpResponse:
    register = FilteredRegister(RecordFilter(request.GET), request.path)
    codes = employment.assessed(register) if assessed else employment.named(register, register.facets.matches)
    # By code, so that it ranks nothing.
    page = page_of(request, sorted(codes), PAGE_SIZE)
    names = Names(register.moment, occupations=(pk for code in page for pk in codes[code]))
    context = {
        "register": register,
        "selection": Selection(request.path, register.of_tasks.chosen) if assessed else register.asked,
        "heading": _("Jobs in assessed occupations") if assessed else _("Jobs in occupations with evidence"),
        "assessed": assessed,
        "total": employment.jobs_in(register, codes),
        "page": page,
        "rows": [(code, names.by_title(codes[code]), register.counts.employment.jobs[code]) for code in page],
    }
    return render(request, "overview/jobs.html", context)


@require_safe
@takes(*RecordFilter.base_filters)
def period(request: HttpRequest, key: str) -> HttpResponse:
    register = FilteredRegister(RecordFilter(request.GET), request.path)
    brief = Brief(register)
    if not (section := next((each for each in brief.sections if each.key == key), None)):
        raise Http404
    page = page_of(request, range(section.number.count), PAGE_SIZE)
    context = {
        "register": register,
        "selection": register.asked,
        "brief": brief,
        "section": section,
        "page": page,
        "found": section.read((page.number - 1) * PAGE_SIZE, page.number * PAGE_SIZE),
    }
    return render(request, "overview/period.html", context)
