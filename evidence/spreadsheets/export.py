"""Records as CSV: published editions for readers, working copies for staff."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from django.conf import settings
from django.db.models import OuterRef, Prefetch, QuerySet, Subquery

from evidence.models import Bearing, Citation, Edition, EditionCitation, EditionState, Record
from evidence.reading.records import assessments, earlier_editions, later_editions, notices
from evidence.spreadsheets.columns import COLUMNS, LIST_SEPARATOR, RECORD_TEXT, SOURCE_TEXT, defuse

CHUNK = 500
# Without it, Excel takes UTF-8 for the local code page.
BYTE_ORDER_MARK = "\ufeff"

Cells = dict[str, Any]


def csv_lines(versions: QuerySet[Edition] | QuerySet[Record], *, site_url: str = "") -> Iterator[str]:
    """The header, then a line for each, in the queryset's order. Memory use does not grow with their number.

    `site_url` makes page addresses absolute where the SITE_URL setting does not.
    """
    site_url = settings.SITE_URL or site_url.rstrip("/")
    yield BYTE_ORDER_MARK + _line(COLUMNS)
    ids = versions.values_list("pk", flat=True).iterator(CHUNK)
    while chunk := list(islice(ids, CHUNK)):
        for row in _edition_rows(chunk, site_url) if versions.model is Edition else _working_rows(chunk):
            yield _line(row.get(column) or "" for column in COLUMNS)


def _line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(defuse(str(cell)) for cell in cells)
    return line.getvalue()


def _edition_rows(ids: Sequence[int], site_url: str) -> Iterator[Cells]:
    by_id = Edition.objects.with_details().in_bulk(ids)
    editions = [by_id[pk] for pk in ids]
    earlier, warnings = earlier_editions(editions), notices(editions)
    later = later_editions([edition.record_id for edition in editions])
    for edition, assessment in zip(editions, assessments(editions), strict=True):
        followed = earlier.get(edition.follows_id or 0)
        yield {
            **_content(edition),
            **({"relation": edition.relation, "earlier_record": followed.slug} if followed else {}),
            "cosigned_by": edition.cosigned_by,
            "tier": edition.tier,
            "assessment": assessment.text,
            "notices": "\n\n".join(change.note for change in warnings.get(edition.pk, [])),
            "later_records": LIST_SEPARATOR.join(
                f"{each.slug} ({each.relation})" for each in later.get(edition.record_id, [])
            ),
            "status": edition.state,
            "edition": edition.number,
            "published_at": edition.published_at and edition.published_at.isoformat(timespec="seconds"),
            "url": site_url + edition.get_absolute_url(),
        }


def _working_rows(ids: Sequence[int]) -> Iterator[Cells]:
    """A working copy may differ from what readers see, so it claims no edition, address or assessment."""
    latest = Edition.objects.filter(record=OuterRef("pk")).exclude(state=EditionState.VOID).order_by("-pk")
    by_id = (
        Record.objects.select_related("stage", "technology", "interpreted_by", "follows")
        .prefetch_related(
            "occupations",
            Prefetch("citations", Citation.objects.select_related("source", "verified_by")),
            Prefetch("bearings", Bearing.objects.select_related("task__occupation")),
        )
        .annotate(latest_state=Subquery(latest.values("state")[:1]))
        .in_bulk(ids)
    )
    # A draft may be deleted while the download runs.
    for record in (by_id[pk] for pk in ids if pk in by_id):
        yield {
            **_content(record),
            "relation": record.relation,
            "earlier_record": record.follows and record.follows.slug,
            "status": record.latest_state or "draft",
        }


def _content(version: Edition | Record) -> Cells:
    citations = [_citation(citation) for citation in version.citations.all()]
    bearings = version.bearings.all()
    return {
        **{column: getattr(version, field) for column, field in RECORD_TEXT.items()},
        "stage": version.stage and version.stage.slug,
        "technology": version.technology and version.technology.slug,
        "occupations": LIST_SEPARATOR.join(occupation.slug for occupation in version.occupations.all()),
        "tasks": LIST_SEPARATOR.join(bearing.task.reference for bearing in bearings),
        "bearings": LIST_SEPARATOR.join(bearing.effect for bearing in bearings),
        **(citations[0] if citations else {}),
        "more_sources": citations[1:] and json.dumps(citations[1:], ensure_ascii=False),
        "interpreted_by": version.interpreted_by,
        "interpreted_on": version.interpreted_on,
    }


def _citation(citation: Citation | EditionCitation) -> dict[str, str]:
    cells = {
        **{column: getattr(citation.document, field) for column, field in SOURCE_TEXT.items()},
        "source_title_reconstructed": citation.document.title_reconstructed and "yes",
        "source_tier": citation.tier,
        "source_read": citation.read,
        "source_verified_by": citation.verified_by,
        "source_verified_on": citation.verified_on,
        "source_retraction": citation.source.retraction_note,
    }
    return {column: str(value) for column, value in cells.items() if value}
