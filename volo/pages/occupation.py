from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from evidence import reading
from evidence.reading.borrowed import borrowed
from occupations.catalogue.classifications import ESCO_CREDIT
from volo.pages import structured_data
from volo.pages.addresses import moved, with_query
from volo.pages.evidence_map import EvidenceMap
from volo.pages.summary import Summary
from volo.pages.timeline import Timeline
from volo.parameters import AsOfField, read


@require_safe
def occupation(request: HttpRequest, slug: str) -> HttpResponse:
    found = reading.find_occupation(slug)
    if found is None:
        raise Http404
    if found.slug != slug:
        return moved(request, found.get_absolute_url())

    as_of = read(request.GET, "as_of", AsOfField(required=False))
    moment = reading.end_of(as_of)
    job = reading.read_occupations([found.pk], moment)[found.pk]
    dossier = reading.dossier(job, job.tasks, moment)
    tasks = [each for each in dossier.tasks if not each.judged.task.retired]
    scope = {"occupation": job.slug, "as_of": as_of}
    context = {
        "job": job,
        # The catalogue's templates ask the instance for what others have published.
        "occupation": found,
        "esco_credit": ESCO_CREDIT,
        "as_of": as_of,
        "dossier": dossier,
        "tasks": tasks,
        "retired": [each for each in dossier.tasks if each.judged.task.retired],
        "summary": Summary([each.judged for each in tasks]),
        "map": EvidenceMap(job, dossier, as_of),
        "timeline": Timeline(dossier.stages, *dossier.marks) if dossier.events else None,
        "record_count": dossier.by_stage.total(),
        "borrowed": borrowed(job, moment) if job.existed else None,
        "broad_url": lambda **chosen: with_query(reverse("records"), {**chosen, "as_of": as_of}),
        "records_url": with_query(reverse("records"), scope),
        "changes_url": with_query(reverse("changes"), scope),
        "csv": with_query(reverse("records-csv"), scope),
        "structured_data": structured_data.occupation(request, job, [each.judged.task for each in tasks]),
    }
    return render(request, "occupations/occupation.html", context)
