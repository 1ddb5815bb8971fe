from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from common.addresses import path_of
from evidence import public
from evidence.models import Direction
from evidence.public.notes import notes_about
from evidence.public.occupations.borrowed import borrowed
from evidence.public.occupations.evidence_on_file import TaskEvidence
from evidence.public.occupations.functions import listed_functions
from evidence.public.occupations.moves import read_moves
from evidence.public.occupations.similar_work import read_similar_work
from evidence.public.occupations.statements import covered_statements
from occupations.catalogue.classifications import ESCO_CREDIT
from occupations.catalogue.queries import degrees_leading_to, profiles
from occupations.models import Occupation
from occupations.models.degree import DEGREE_CREDIT
from volo.pages import structured_data
from volo.pages.estimates import Estimates
from volo.pages.evidence_countries import CountryField, Origins
from volo.pages.evidence_map import EvidenceMap
from volo.pages.moves import published_cost
from volo.pages.summary import Summary
from volo.pages.timeline import Timeline
from volo.web.addresses import moved, with_query
from volo.web.parameters import read, read_as_of
from volo.web.routes import takes


@require_safe
@takes("as_of", "country")
def occupation(request: HttpRequest, slug: str) -> HttpResponse:
    found = public.find_occupation(slug)
    if found is None:
        raise Http404
    if found.slug != slug:
        return moved(request, found.get_absolute_url())

    as_of = read_as_of(request.GET)
    country = read(request.GET, "country", CountryField(required=False))
    moment = public.end_of(as_of)
    job = public.read_occupations([found.pk], moment)[found.pk]
    on_file = public.read_on_file(job, job.tasks, moment)
    tasks = [each for each in on_file.tasks if not each.judged.task.retired]
    scope = {"occupation": job.slug, "as_of": as_of}
    context = {
        "job": job,
        "occupation": found,
        "as_of": as_of,
        "on_file": on_file,
        "tasks": tasks,
        "ways": _by_direction(tasks),
        "retired": [each for each in on_file.tasks if each.judged.task.retired],
        "summary": Summary([each.judged for each in tasks]),
        "origins": Origins(on_file.by_country, on_file.by_stage.total(), country),
        "moves": [(move, published_cost(move)) for move in read_moves(job, moment)],
        "map": EvidenceMap(job, on_file, as_of),
        "timeline": Timeline(on_file.stages, *on_file.marks) if on_file.events else None,
        "record_count": on_file.by_stage.total(),
        "notes": notes_about(job.id, moment),
        "functions": [each for each in listed_functions(moment) if job.id in each.members],
        "borrowed": borrowed(job, moment) if job.existed else None,
        "broad_url": lambda **chosen: with_query(path_of("records"), {**chosen, "as_of": as_of}),
        "records_url": with_query(path_of("records"), scope),
        "changes_url": with_query(path_of("changes"), scope),
        "csv": with_query(path_of("records-csv"), scope),
        "structured_data": structured_data.occupation(request, job, [each.judged.task for each in tasks]),
    }
    # The catalogue keeps no history, so a dated page leaves it out.
    if job.onet_code and not as_of:
        context |= _from_the_catalogue(found, job, has_records=bool(on_file.by_stage))
    return render(request, "occupations/occupation.html", context)


def _by_direction(tasks: list[TaskEvidence]) -> list[tuple[Direction | None, list[TaskEvidence]]]:
    """Those that have not been judged come last."""
    ways: dict[Direction | None, list[TaskEvidence]] = {direction: [] for direction in (*Direction, None)}
    for each in tasks:
        ways[each.judged.judgement.direction if each.judged.judgement else None].append(each)
    return [(direction, listed) for direction, listed in ways.items() if listed]


def _from_the_catalogue(found: Occupation, job: public.OccupationReading, *, has_records: bool) -> dict[str, Any]:
    described = profiles(found)
    context: dict[str, Any] = {"profiles": described, "esco_credit": ESCO_CREDIT, "degree_credit": DEGREE_CREDIT}
    context["degrees"] = degrees_leading_to(found)
    if job.is_assessed:
        context["covered"] = covered_statements([each.task.id for each in job.tasks])
    elif described:
        context["estimates"] = Estimates(described[0].figures)
    # Only a job with assessed tasks and records of its own has no need to borrow.
    if described and not (job.is_assessed and has_records):
        context["similar"] = read_similar_work(job.id)
    return context
