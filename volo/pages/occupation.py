from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from evidence import reading
from volo.pages import structured_data
from volo.pages.addresses import moved, with_query
from volo.pages.evidence_map import EvidenceMap
from volo.pages.summary import Summary
from volo.pages.timeline import Timeline
from volo.parameters import AsOfField, read


@require_safe
def occupation(request: HttpRequest, slug: str) -> HttpResponse:
    job = reading.find_occupation(slug)
    if job is None:
        raise Http404
    if job.slug != slug:
        return moved(request, job.get_absolute_url())

    as_of = read(request.GET, "as_of", AsOfField(required=False))
    moment = reading.end_of(as_of)
    reading.as_worded([job], moment)
    dossier = reading.dossier(job, reading.judged_tasks(job, moment), moment)
    tasks = [each for each in dossier.tasks if not each.judged.task.retired]
    scope = {"occupation": job.slug, "as_of": as_of}
    context = {
        "occupation": job,
        "as_of": as_of,
        "dossier": dossier,
        "tasks": tasks,
        "retired": [each for each in dossier.tasks if each.judged.task.retired],
        "summary": Summary([each.judged for each in tasks]),
        "map": EvidenceMap(job, dossier, as_of),
        "timeline": Timeline(dossier.stages, dossier.events) if dossier.events else None,
        "record_count": dossier.events.total(),
        "records_url": with_query(reverse("records"), scope),
        "changes_url": with_query(reverse("changes"), scope),
        "csv": with_query(reverse("records-csv"), scope),
        "structured_data": structured_data.occupation(request, job, [each.judged.task for each in tasks]),
    }
    return render(request, "occupations/occupation.html", context)
