"""The home page and the method."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from common.db.freshness import cached_while_fresh
from evidence import public
from evidence.dates import PartialDate
from evidence.importers.starter import STARTER_AUTHOR
from evidence.models import Contributor, Direction, Edition, Effect, stance
from evidence.public.counts.coverage import listed_occupations
from evidence.public.news import published_last
from evidence.public.notes import listed_notes
from evidence.public.reviews import count_unreviewed
from evidence.public.vocabulary import in_order, vocabulary
from occupations.figures.employment import Employment
from occupations.models import Occupation
from volo.filters.filtersets import NewsFilter, RecordFilter
from volo.overview.charts import CAVEAT, Chart
from volo.overview.filtered_register import FilteredRegister
from volo.overview.task_charts import by_direction
from volo.web.parameters import read_as_of
from volo.web.routes import takes
from volo.website.models import PageKind, PageVersion

LATEST_RECORDS = 4
LATEST_CHANGES = 3
EXAMPLES = 4


@require_safe
@takes("as_of")
def home(request: HttpRequest) -> HttpResponse:
    as_of = read_as_of(request.GET)
    register, chart = _leading_chart(as_of)
    moment = register.moment
    starter = _starter_authors()
    latest = published_last(LATEST_RECORDS, moment, of_one_age=starter)
    named = set(Edition.occupations.through.objects.filter(edition__in=latest).values_list("occupation", flat=True))
    changes = NewsFilter({"as_of": as_of}).qs
    context = {
        "as_of": as_of,
        "register": register,
        "chart": chart,
        "notes": [each.name for each in listed_notes(moment)[:1]],
        "caveat": CAVEAT,
        "lines": public.lines(latest, moment).values(),
        "examples": [each for each in listed_occupations(moment) if each.id in named and each.is_assessed][:EXAMPLES],
        "changes": public.read_changes(list(changes.values_list("pk", flat=True)[:LATEST_CHANGES]), moment),
        "coverage": public.coverage(moment),
        "unreviewed": starter and count_unreviewed(moment),
    }
    return render(request, "pages/home.html", context)


@require_safe
def method(request: HttpRequest) -> HttpResponse:
    terms = vocabulary()
    stages = in_order(terms.stages)
    context = {
        "introduction": PageVersion.objects.live().filter(kind=PageKind.METHOD).first(),
        "stages": stages,
        "ladder": [stage.name for stage in stages if stage.on_ladder],
        "technologies": in_order(terms.technologies),
        "directions": list(Direction),
        "stances": [(effect.label, [stance(direction, effect) for direction in Direction]) for effect in Effect],
        "unreviewed": _starter_authors() and count_unreviewed(None),
        "assessed": Occupation.objects.assessed().count(),
        "employment": Employment.load(),
    }
    return render(request, "pages/method.html", context)


@cached_while_fresh(size=4)
def _leading_chart(as_of: PartialDate | None) -> tuple[FilteredRegister, Chart]:
    register = FilteredRegister(RecordFilter({"as_of": as_of}))
    return register, by_direction(register)


def _starter_authors() -> set[int]:
    """Asks the history, so that renaming the starter's author does not hide who wrote it."""
    named = Contributor.history.filter(name=STARTER_AUTHOR)  # type: ignore[attr-defined]
    return set(named.values_list("id", flat=True))
