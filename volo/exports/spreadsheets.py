"""The changes, and a series of measures, as spreadsheets."""

from collections.abc import Iterator
from itertools import islice

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from common.downloads import CsvDownload
from evidence import public
from evidence.authors import as_text
from evidence.importers.spreadsheets.columns import LIST_SEPARATOR
from evidence.importers.spreadsheets.export import CHUNK, Cells, credit_cells, lines_of
from evidence.public.records.series import Point, read_series
from volo.filters.filtersets import ChangeFilter
from volo.web.addresses import absolute, origin_of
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
    "source_authors",
)


@require_safe
@takes(*ChangeFilter.base_filters)
def changes(request: HttpRequest) -> CsvDownload:
    filters, origin = ChangeFilter(request.GET), origin_of(request)
    chosen = filters.qs.values_list("pk", flat=True)

    def rows() -> Iterator[Cells]:
        ids = chosen.iterator(CHUNK)
        while chunk := list(islice(ids, CHUNK)):
            yield from (_change(change, origin) for change in public.read_changes(chunk, filters.moment))

    return CsvDownload(lines_of(CHANGE_COLUMNS, rows()), "changes.csv")


@require_safe
@takes("as_of")
def series(request: HttpRequest, slug: str) -> HttpResponse:
    if not (points := read_series(slug, read_moment(request.GET))):
        raise Http404
    rows = (_point(point, absolute(request, point.record.permalink)) for point in points)
    return attachment(lines_of(SERIES_COLUMNS, rows), "text/csv", f"{slug}.csv")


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


def _point(point: Point, url: str) -> Cells:
    record = point.record
    return vars(point.measure) | {
        "event_date": record.event_date,
        "event_end": record.event_end,
        "stage": record.stage and record.stage.slug,
        "countries": LIST_SEPARATOR.join(record.countries),
        "record": record.slug,
        "headline": record.headline,
        "cautions": LIST_SEPARATOR.join(words for _, words in point.line.tags),
        "url": url,
        "source_title": point.citation.document.title,
        "source_url": point.citation.document.url,
        "source_authors": as_text(point.citation.document.authors),
    }
