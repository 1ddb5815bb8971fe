"""The tools. An assistant chooses among them by their docstrings, and fills them in by their annotations."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any

from django.conf import settings
from django.core.paginator import Paginator
from django.http import Http404
from django.urls import reverse
from pydantic import Field

from common.slugs import SLUG_PATTERN
from evidence import public
from evidence.filters.parameters import AsOfField
from evidence.models import Change, Stage, Technology
from evidence.models.content import Design
from evidence.public.notes import listed_notes, read_note
from evidence.public.reviews import reviewed_notes
from volo.api.serializers.common import Extended, Fields, StageSerializer, TechnologySerializer
from volo.api.serializers.judgements import ChangeSerializer
from volo.api.serializers.notes import NoteSerializer, NoteSummary
from volo.api.serializers.occupations import (
    CoverageSerializer,
    JudgedOccupation,
    ResolutionSerializer,
    with_judged_tasks,
)
from volo.api.serializers.records import RecordSerializer, RecordSummary
from volo.filters.filtersets import ChangeFilter, SortedRecordFilter
from volo.search.job_titles.resolving import resolve
from volo.search.words import MAX_QUERY_LENGTH
from volo.web.parameters import read

PAGE_SIZE = 10
# There is no request to take an address from, so without the setting links go where `volo serve` listens.
DEFAULT_ORIGIN = "http://127.0.0.1:8000"

Answer = dict[str, Any]
Slug = Annotated[str, Field(pattern=f"^{SLUG_PATTERN}$", max_length=100, description="A slug from an earlier answer.")]
Slugs = Annotated[list[str] | None, Field(description="Slugs. Any one of them may match.")]
Day = Annotated[str | None, Field(description="2024, 2024-03 or 2024-03-15.")]
PageNumber = Annotated[int, Field(ge=1, description=f"Each page holds {PAGE_SIZE} results.")]


def resolve_job_title(title: Annotated[str, Field(pattern=r"^[^\x00]+$", max_length=MAX_QUERY_LENGTH)]) -> Answer:
    """Find the occupations that somebody's job title may mean, best first. Start here when asked about a job.

    If `match` is "approximate", confirm the occupation with the user. If it is "none", do not guess one.
    """
    return serialized(ResolutionSerializer, resolve(title))


def get_occupation(slug: Slug, as_of: Day = None) -> Answer:
    """Get an occupation's tasks, and the judgement on each: automating, augmented, human-led or new.

    Give every judgement with its basis, weight and date, and whether it is under review. `as_of` shows an earlier day.
    """
    moment = public.end_of(read({"as_of": as_of}, "as_of", AsOfField()))
    occupation = public.find_occupation(slug)
    if judged := occupation and with_judged_tasks(occupation, moment):
        return serialized(JudgedOccupation, judged)
    raise Http404(f"No occupation is, or then was, called “{slug}”. Use resolve_job_title to find a slug.")


def find_evidence(
    q: Annotated[str | None, Field(description="Words or quoted phrases that the record must hold.")] = None,
    occupation: Slugs = None,
    task: Annotated[list[str] | None, Field(description="Task references: occupation-slug/task-slug.")] = None,
    stage: Slugs = None,
    technology: Slugs = None,
    date_from: Day = None,
    date_to: Day = None,
    page: PageNumber = 1,
    within: Annotated[bool, Field(description="Only events that lie wholly inside those dates.")] = False,
    country: Annotated[list[str] | None, Field(description="Two-letter ISO codes, such as IE.")] = None,
    group: Annotated[list[str] | None, Field(description="SOC major groups, such as 43.")] = None,
    scope: Annotated[list[str] | None, Field(description="Any of: occupations, groups, all.")] = None,
    published_from: Day = None,
    published_to: Day = None,
    function: Annotated[list[str] | None, Field(description="Business functions, such as finance.")] = None,
    reviewed: Annotated[bool | None, Field(description="Whether a person has approved or signed it off.")] = None,
    sort: Annotated[str | None, Field(description="Newest first by “event”, or by when it was “published”.")] = None,
    design: Annotated[list[str] | None, Field(description=f"Any of: {', '.join(Design.values)}.")] = None,
) -> Answer:
    """Find published records of dated events, newest first, or best match first with `q`. Every filter is optional.

    Quote a record with its stage and `not_shown`. Use get_record for its sources. `synonyms`, if given, says what
    else the words of `q` found. Records that hold only those come last.
    """
    chosen = {
        "q": q,
        "occupation": occupation,
        "task": task,
        "stage": stage,
        "technology": technology,
        "design": design,
    }
    chosen["reviewed"] = None if reviewed is None else str(reviewed)
    where = {"country": country, "group": group, "scope": scope, "function": function}
    when = {"from": date_from, "to": date_to, "within": within}
    published = {"published_from": published_from, "published_to": published_to}
    filters = SortedRecordFilter({**chosen, **where, **when, **published, "sort": sort})
    return (
        paged(RecordSummary, filters.qs.values_list("pk", flat=True), page, public.read_records) | filters.explained()
    )


def get_record(slug: Slug) -> Answer:
    """Get one record in full: its limits, the tasks that it bears on, its sources, who checked them, and whether it
    changes the assessment. If `status` is "retracted", it counts for nothing: say so."""
    if edition := public.read_record(slug):
        return serialized(RecordSerializer, edition)
    raise Http404("No published record has that slug. Use find_evidence to find one.")


def list_changes(
    occupation: Slugs = None,
    kind: Annotated[list[str] | None, Field(description=f"Any of: {', '.join(Change.Kind.values)}.")] = None,
    page: PageNumber = 1,
    date_from: Day = None,
    date_to: Day = None,
) -> Answer:
    """List what has changed, newest first: new judgements, corrections, retractions and notices."""
    changes = ChangeFilter({"occupation": occupation, "kind": kind, "from": date_from, "to": date_to}).qs
    return paged(ChangeSerializer, changes.values_list("pk", flat=True), page, public.read_changes)


def list_notes() -> Answer:
    """List the notes: long answers to questions about the whole picture. Read one with get_note before you quote it."""
    reviews = reviewed_notes(None)
    notes = (Extended(each.name, reviewed=reviews.get(each.name.id)) for each in listed_notes(None))
    return {"results": [serialized(NoteSummary, note) for note in notes]}


def get_note(slug: Slug) -> Answer:
    """Get one note, with the editions that each section cites. Quote it with `not_shown`, and say if it is
    `under_review`, retracted, or `reviewed` by nobody."""
    if note := read_note(slug):
        return serialized(NoteSerializer, note)
    raise Http404("No published note has that slug. Use list_notes to find one.")


def describe_register() -> Answer:
    """Describe the evidence stages, the technologies, and how much the register does and does not cover."""
    return {
        "stages": [serialized(StageSerializer, stage) for stage in Stage.objects.all()],
        "technologies": [serialized(TechnologySerializer, technology) for technology in Technology.objects.all()],
        "coverage": serialized(CoverageSerializer, public.coverage()),
        "licence": settings.DATA_LICENCE,
        "url": _origin() + reverse("method"),
    }


TOOLS: list[Callable[..., Answer]] = [
    resolve_job_title,
    get_occupation,
    find_evidence,
    get_record,
    list_changes,
    list_notes,
    get_note,
    describe_register,
]


def _origin() -> str:
    return str(settings.SITE_URL or DEFAULT_ORIGIN)


def serialized(serializer: type[Fields], subject: object) -> Answer:
    return dict(serializer(subject, context={"origin": _origin()}).data)


def paged(serializer: type[Fields], rows: Any, number: int, load: Callable[[Any], Iterable[object]] = list) -> Answer:
    """`load` gets the rest for one page, where `rows` has only ids."""
    page = Paginator(rows, PAGE_SIZE).page(number)
    return {
        "count": page.paginator.count,
        "next_page": page.next_page_number() if page.has_next() else None,
        "results": [serialized(serializer, row) for row in load(list(page))],
    }
