"""The changes, the measures, and one series of them, as spreadsheets."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from common.downloads import CsvDownload
from evidence import public
from evidence.authors import as_text
from evidence.importers.spreadsheets.columns import LIST_SEPARATOR
from evidence.importers.spreadsheets.export import CHUNK, Cells, credit_cells, lines_of
from evidence.models import EditionMeasure
from evidence.public.records.series import Point, read_points, read_series
from volo.filters.filtersets import ChangeFilter, SortedRecordFilter
from volo.web.addresses import origin_of
from volo.web.files import attachment
from volo.web.parameters import read_moment
from volo.web.routes import takes

CHANGE_COLUMNS = (
    *("id", "at", "kind", "by", "note", "url", "record", "edition", "headline", "status", "task", "task_title"),
    *("direction", "basis", "previous_direction", "previous_basis", "under_review", "drafted_by", "approved_by"),
    "unreviewed",
    *("draws_on", "draws_on_stated"),
)
SERIES_COLUMNS = (
    *("series", "event_date", "event_end", "value", "number", "unit", "of", "where", "sample", "quote", "stage"),
    *("countries", "record", "headline", "cautions", "url", "source_title", "source_url", "low", "high"),
    *("source_authors", "design", "number_note"),
)
MEASURE_COLUMNS = (
    *("record", "edition", "value", "number", "unit", "low", "high", "of", "sample", "design", "stage", "technology"),
    *("event_date", "event_end", "countries", "occupations", "scope", "groups", "series", "headline", "cautions"),
    *("interested_party", "where", "quote", "source_title", "source_authors", "source_url", "source_identifier"),
    *("source_tier", "source_verified_by", "lookup", "found_url", "found_on", "drafted_by", "approved_by"),
    *("unreviewed", "url", "number_note"),
)
# In each row, because a spreadsheet travels without its manual.
NUMBER_NOTE = "The sign comes from “value” alone, unless an editor corrected it. Read “of” before adding numbers up."


@require_safe
@takes(*ChangeFilter.base_filters)
def changes(request: HttpRequest) -> CsvDownload:
    filters, origin = ChangeFilter(request.GET), origin_of(request)
    rows = (_change(each, origin) for ids in _chunks(filters.qs) for each in public.read_changes(ids, filters.moment))
    return CsvDownload(lines_of(CHANGE_COLUMNS, rows), "changes.csv")


@require_safe
@takes(*SortedRecordFilter.base_filters)
def measures(request: HttpRequest) -> CsvDownload:
    filters, origin = SortedRecordFilter(request.GET), origin_of(request)
    chosen = filters.qs.filter(pk__in=EditionMeasure.objects.values("edition"))
    rows = (_point(each, origin) for ids in _chunks(chosen) for each in read_points(ids, filters.moment))
    return CsvDownload(lines_of(MEASURE_COLUMNS, rows), "measures.csv")


@require_safe
@takes("as_of")
def series(request: HttpRequest, slug: str) -> HttpResponse:
    if not (points := read_series(slug, read_moment(request.GET))):
        raise Http404
    rows = (_point(point, origin_of(request)) for point in points)
    return attachment(lines_of(SERIES_COLUMNS, rows), "text/csv", f"{slug}.csv")


def _chunks(chosen: QuerySet[Any]) -> Iterator[list[int]]:
    ids = chosen.values_list("pk", flat=True).iterator(CHUNK)
    while chunk := list(islice(ids, CHUNK)):
        yield chunk


def _change(change: public.ChangeReading, origin: str) -> Cells:
    cells = {**vars(change), "at": change.at.isoformat(timespec="seconds"), "edition": None}
    if edition := change.edition:
        subject = {"record": edition.slug, "edition": edition.number, "headline": edition.headline}
        return cells | subject | {"status": edition.state, "url": origin + edition.permalink}
    if version := change.note_version:
        subject = {"headline": version.question, "under_review": "yes" if version.under_review else "no"}
        return cells | subject | {"status": version.state, "url": origin + version.permalink}
    judgement = change.judgement
    assert judgement
    return cells | {
        "url": origin + judgement.task.get_absolute_url(),
        "status": "replaced" if judgement.replaced_at else "current",
        "task": judgement.task.reference,
        "task_title": judgement.task.title,
        "direction": judgement.direction,
        "basis": judgement.basis,
        "previous_direction": judgement.previous and judgement.previous.direction,
        "previous_basis": judgement.previous and judgement.previous.basis,
        "under_review": "yes" if judgement.is_flagged else "no",
        **credit_cells(judgement.credit),
        "draws_on": LIST_SEPARATOR.join(edition.slug for edition in judgement.draws_on or ()),
        "draws_on_stated": "no" if judgement.draws_on is None else "yes",
    }


def _point(point: Point, origin: str) -> Cells:
    measure, record, document = point.measure, point.record, point.citation.document
    return vars(measure) | {
        "lookup": measure.lookup,
        "number_note": NUMBER_NOTE if (measure.number, measure.low, measure.high) != (None, None, None) else "",
        "edition": record.number,
        "design": record.design,
        "interested_party": record.interested_party,
        "technology": record.technology and record.technology.slug,
        "occupations": LIST_SEPARATOR.join(each.slug for each in record.occupations),
        "scope": record.scope,
        "groups": LIST_SEPARATOR.join(record.groups),
        "event_date": record.event_date,
        "event_end": record.event_end,
        "stage": record.stage and record.stage.slug,
        "countries": LIST_SEPARATOR.join(record.countries),
        "record": record.slug,
        "headline": record.headline,
        "cautions": LIST_SEPARATOR.join(words for _, words in point.line.tags),
        "url": origin + record.permalink,
        "source_title": document.title,
        "source_url": document.url,
        "source_identifier": document.identifier,
        "source_authors": as_text(document.authors),
        "source_tier": point.citation.tier,
        "source_verified_by": point.citation.verified_by,
        **credit_cells(record.credit),
    }
