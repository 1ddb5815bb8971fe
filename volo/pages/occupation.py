"""An occupation's page, the second page that holds its detail, and its citation."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from common.addresses import path_of
from evidence import public
from evidence.dates import PartialDate
from evidence.models import Direction
from evidence.public.notes import notes_about
from evidence.public.occupations.borrowed import borrowed
from evidence.public.occupations.evidence_on_file import TaskEvidence
from evidence.public.occupations.functions import listed_functions
from evidence.public.occupations.moves import read_moves
from evidence.public.occupations.similar_work import read_similar_work
from evidence.public.occupations.statements import covered_statements
from occupations.catalogue.classifications import ESCO_CREDIT
from occupations.catalogue.moves import shared_activities
from occupations.catalogue.queries import degrees_leading_to, profiles
from occupations.models import Occupation
from occupations.models.degree import DEGREE_CREDIT
from volo.pages import structured_data
from volo.pages.cards.wording import occupation_card
from volo.pages.citing import Reference
from volo.pages.estimates import Estimates
from volo.pages.evidence_countries import CountryField, Origins
from volo.pages.evidence_map import EvidenceMap
from volo.pages.moves import published_cost
from volo.pages.occupation_details import sections_of
from volo.pages.summary import Summary
from volo.pages.timeline import Timeline
from volo.web.addresses import dated, moved, with_query
from volo.web.parameters import read, read_as_of
from volo.web.routes import takes


@require_safe
@takes("as_of", "country")
def occupation(request: HttpRequest, slug: str) -> HttpResponse:
    found = _find(slug)
    if found.slug != slug:
        return moved(request, found.get_absolute_url())
    as_of, country = read_as_of(request.GET), read(request.GET, "country", CountryField(required=False))
    context = _on_both_pages(found, as_of)
    job, on_file, tasks = context["job"], context["on_file"], context["tasks"]
    context |= {
        "ways": _by_direction(tasks),
        "summary": Summary([each.judged for each in tasks]),
        "origins": Origins(on_file.by_country, on_file.by_stage.total(), country),
        "published_cost": published_cost,
        "notes": notes_about(job.id, job.as_of),
        "reference": Reference.to_occupation(request, job, as_of),
        "changes_url": with_query(path_of("changes"), {"occupation": job.slug, "as_of": as_of}),
        "csv": with_query(path_of("records-csv"), {"occupation": job.slug, "as_of": as_of}),
        "structured_data": structured_data.occupation(request, job, [each.judged.task for each in tasks]),
        "share_card": None if as_of else occupation_card(job),
    }
    if context["profiles"] and not tasks:
        context["estimates"] = Estimates(context["profiles"][0].figures)
    return render(request, "occupations/occupation.html", context)


@require_safe
@takes("as_of")
def details(request: HttpRequest, slug: str) -> HttpResponse:
    found = _find(slug)
    if found.slug != slug:
        return moved(request, path_of("occupation-details", found.slug))
    as_of = read_as_of(request.GET)
    context = _on_both_pages(found, as_of)
    job, on_file, moves = context["job"], context["on_file"], context["moves"]
    context |= {
        "map": EvidenceMap(job, on_file, as_of),
        "timeline": Timeline(on_file.stages, *on_file.marks) if on_file.events else None,
        "shared": shared_activities(job.id, [move.to.id for move in moves]) if moves and not as_of else {},
        "broad_url": lambda **chosen: with_query(path_of("records"), {**chosen, "as_of": as_of}),
        "esco_credit": ESCO_CREDIT,
        "degree_credit": DEGREE_CREDIT,
    }
    return render(request, "occupations/details.html", context)


@require_safe
@takes("as_of")
def citation(request: HttpRequest, slug: str, extension: str) -> HttpResponse:
    found, as_of = _find(slug), read_as_of(request.GET)
    job = public.read_occupations([found.pk], public.end_of(as_of))[found.pk]
    if not job.existed:
        raise Http404
    return Reference.to_occupation(request, job, as_of).download(extension)


def _find(slug: str) -> Occupation:
    if found := public.find_occupation(slug):
        return found
    raise Http404


def _on_both_pages(found: Occupation, as_of: PartialDate | None) -> dict[str, Any]:
    moment = public.end_of(as_of)
    job = public.read_occupations([found.pk], moment)[found.pk]
    on_file = public.read_on_file(job)
    # The catalogue keeps no history, so a dated page leaves it out.
    in_catalogue = bool(job.onet_code and not as_of)
    described = profiles(found) if in_catalogue else []
    context = {
        "job": job,
        "occupation": found,
        "as_of": as_of,
        "on_file": on_file,
        "tasks": [each for each in on_file.tasks if not each.judged.task.retired],
        "retired": [each for each in on_file.tasks if each.judged.task.retired],
        "record_count": on_file.by_stage.total(),
        "moves": read_moves(job, moment),
        "functions": [each for each in listed_functions(moment) if job.id in each.members],
        "borrowed": borrowed(job, moment) if job.existed else None,
        "profiles": described,
        "degrees": degrees_leading_to(found) if in_catalogue else [],
        "covered": covered_statements([row.task.id for row in job.tasks]) if in_catalogue and job.is_assessed else {},
        # Only a job with assessed tasks and records of its own has no need to borrow.
        "similar": read_similar_work(job.id) if described and not (job.is_assessed and on_file.by_stage) else [],
        "page_url": dated(job.get_absolute_url(), as_of),
        "details_url": dated(path_of("occupation-details", job.slug), as_of),
        "records_url": with_query(path_of("records"), {"occupation": job.slug, "as_of": as_of}),
    }
    return context | {"sections": sections_of(context)}


def _by_direction(tasks: list[TaskEvidence]) -> list[tuple[Direction | None, list[TaskEvidence]]]:
    """Those that have not been judged come last."""
    ways: dict[Direction | None, list[TaskEvidence]] = {direction: [] for direction in (*Direction, None)}
    for each in tasks:
        ways[each.judged.judgement.direction if each.judged.judgement else None].append(each)
    return [(direction, listed) for direction, listed in ways.items() if listed]
