"""The home page and the method."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from common.db.tokens import held
from evidence import reading
from evidence.models import Change, Contributor, Direction, Edition, Effect, stance
from evidence.reading.notes import listed_notes
from evidence.reading.vocabulary import in_order, vocabulary
from evidence.starter import STARTER_AUTHOR
from occupations.figures.employment import Employment
from occupations.models import Occupation
from volo.filters import RecordFilter
from volo.overview.charts import CAVEAT, Chart
from volo.overview.subject import Subject
from volo.overview.task_charts import by_direction

LATEST_RECORDS = 5
LATEST_CHANGES = 4
EXAMPLES = 4


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    latest = list(Edition.objects.live().order_by("-event_date", "-pk").values_list("pk", flat=True)[:LATEST_RECORDS])
    examples = Occupation.objects.with_assessed().filter(editions__in=latest).distinct()
    context = {
        "chart": _leading_chart(),
        "notes": [each.name for each in listed_notes()[:1]],
        "caveat": CAVEAT,
        "lines": reading.lines(latest).values(),
        "examples": [each for each in examples if each.is_assessed][:EXAMPLES],
        "changes": reading.read_changes(list(Change.objects.values_list("pk", flat=True)[:LATEST_CHANGES])),
        "coverage": reading.coverage(),
        "has_starter": _has_starter(),
    }
    return render(request, "pages/home.html", context)


@require_safe
def method(request: HttpRequest) -> HttpResponse:
    terms = vocabulary()
    stages = in_order(terms.stages)
    context = {
        "stages": stages,
        "ladder": [stage.name for stage in stages if stage.on_ladder],
        "technologies": in_order(terms.technologies),
        "directions": list(Direction),
        "stances": [(effect.label, [stance(direction, effect) for direction in Direction]) for effect in Effect],
        "has_starter": _has_starter(),
        "assessed": Occupation.objects.assessed().count(),
        "employment": Employment.load(),
    }
    return render(request, "pages/method.html", context)


@held()
def _leading_chart() -> Chart:
    return by_direction(Subject(RecordFilter()))


def _has_starter() -> bool:
    """Asks the history, so that renaming the starter's author does not hide who wrote it."""
    return bool(Contributor.history.filter(name=STARTER_AUTHOR).exists())  # type: ignore[attr-defined]
