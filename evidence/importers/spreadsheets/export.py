"""Records as CSV: published editions for readers, working copies for staff."""

import csv
import json
from collections.abc import Generator, Iterable, Iterator, Sequence
from datetime import datetime
from itertools import islice
from numbers import Number
from typing import Any

from django.conf import settings
from django.db.models import QuerySet

from evidence.authors import as_text
from evidence.importers.spreadsheets.columns import (
    COLUMNS,
    LIST_SEPARATOR,
    RECORD_TEXT,
    SOURCE_TEXT,
    defuse,
    findings_cell,
    measures_cell,
)
from evidence.models import Edition, EditionState, Record
from evidence.models.edition import OPEN_STATES
from evidence.public.credits import Credit
from evidence.public.records.links import CitationReading
from evidence.public.records.record import RecordReading, read_records, read_versions
from evidence.public.sign_offs import Review

CHUNK = 500
# Without it, Excel takes UTF-8 for the local code page.
BYTE_ORDER_MARK = "\ufeff"

Cells = dict[str, Any]


def csv_lines(
    versions: QuerySet[Edition] | QuerySet[Record], *, site_url: str = "", worded_at: datetime | None = None
) -> Generator[str, None, None]:
    """The header, then a line for each, in the queryset's order. Memory use does not grow with their number.

    `site_url` makes page addresses absolute where the SITE_URL setting does not.
    """
    site_url = settings.SITE_URL or site_url.rstrip("/")

    def rows() -> Iterator[Cells]:
        ids = versions.values_list("pk", flat=True).iterator(CHUNK)
        while chunk := list(islice(ids, CHUNK)):
            if versions.model is Edition:
                yield from (_edition_row(record, site_url) for record in read_records(chunk, worded_at))
            else:
                yield from _working_rows(chunk)

    return lines_of(COLUMNS, rows())


def lines_of(columns: Sequence[str], rows: Iterable[Cells]) -> Generator[str, None, None]:
    writer = csv.writer(_Echo())
    yield BYTE_ORDER_MARK + writer.writerow(columns)
    for row in rows:
        # Most cells are empty or open with a letter or digit, and no formula does.
        cells = map(row.get, columns)
        yield writer.writerow([c if not c or (isinstance(c, str) and c[0].isalnum()) else _inert(c) for c in cells])


class _Echo:
    def write(self, line: str) -> str:
        return line


def _inert(cell: object) -> object:
    """A number is no formula, even with a minus sign."""
    return cell if isinstance(cell, Number) else defuse(str(cell))


def credit_cells(credit: Credit | None) -> Cells:
    if credit is None:
        return {}
    return {
        "drafted_by": LIST_SEPARATOR.join(map(str, credit.drafters)),
        "approved_by": credit.approved_by,
        "unreviewed": "yes" if credit.is_unreviewed else "no",
    }


def _review_cells(review: Review | None) -> Cells:
    if review is None:
        return {}
    read = "yes" if review.read_sources else "no"
    return {"reviewed": review.on, "reviewed_by": review.by, "reviewer_read_sources": read}


def _edition_row(record: RecordReading, site_url: str) -> Cells:
    return {
        **_content(record),
        **credit_cells(record.credit),
        **_review_cells(record.reviewed),
        "relation": record.public_relation,
        "earlier_record": record.earlier and record.earlier.slug,
        "cosigned_by": record.cosigned_by,
        "tier": record.tier,
        "assessment": record.assessment.text,
        "notices": "\n\n".join([notice.note for notice in record.notices]),
        "later_records": LIST_SEPARATOR.join([f"{each.slug} ({each.relation})" for each in record.later]),
        "status": record.state,
        "edition": record.number,
        "published_at": record.published_at and record.published_at.isoformat(timespec="seconds"),
        "url": site_url + record.get_absolute_url(),
    }


def _working_rows(ids: Sequence[int]) -> Iterator[Cells]:
    """A working copy may differ from what readers see, so it claims no edition, address or assessment."""
    by_id = Record.objects.select_related("follows").in_bulk(ids)
    waiting = dict(Edition.objects.filter(record__in=ids, state__in=OPEN_STATES).values_list("record", "state"))
    # A draft may be deleted while the download runs.
    for record in read_versions([by_id[pk] for pk in ids if pk in by_id]):
        follows = by_id[record.id].follows
        yield _content(record) | {
            "relation": record.relation,
            "earlier_record": follows and follows.slug,
            "status": _status(record.history[-1].state if record.history else None, waiting.get(record.id)),
        }


def _status(public: EditionState | None, waiting: str | None) -> str:
    """What readers see, then what awaits an editor: “live; pending” is not “pending”."""
    return LIST_SEPARATOR.join(filter(None, [public, waiting])) or "draft"


def _content(record: RecordReading) -> Cells:
    citations = [_citation(citation) for citation in record.citations]
    measures = [(place, each) for place, citation in enumerate(record.citations, 1) for each in citation.measures]
    return {
        **{column: getattr(record, field) for column, field in RECORD_TEXT.items()},
        "stage": record.stage and record.stage.slug,
        "technology": record.technology and record.technology.slug,
        "occupations": LIST_SEPARATOR.join([occupation.slug for occupation in record.occupations]),
        "tasks": LIST_SEPARATOR.join([bearing.task.reference for bearing in record.bearings]),
        "bearings": LIST_SEPARATOR.join([bearing.effect for bearing in record.bearings]),
        **(citations[0] if citations else {}),
        "more_sources": json.dumps(citations[1:], ensure_ascii=False) if citations[1:] else "",
        "interpreted_by": record.interpreted_by,
        "interpreted_on": record.interpreted_on,
        "interpretation_entered_by": record.interpretation_entered_by,
        "countries": LIST_SEPARATOR.join(record.countries),
        "groups": LIST_SEPARATOR.join(record.groups),
        "findings": findings_cell((each.occupation.slug, each.text) for each in record.findings),
        "measures": measures_cell(measures),
    }


def _citation(citation: CitationReading) -> dict[str, str]:
    cells = {
        **{column: getattr(citation.document, field) for column, field in SOURCE_TEXT.items()},
        "source_title_reconstructed": citation.document.title_reconstructed and "yes",
        "source_tier": citation.tier,
        "source_read": citation.read,
        "source_verified_by": citation.verified_by,
        "source_verified_on": citation.verified_on,
        "source_verification_entered_by": citation.verification_entered_by,
        "source_retraction": citation.retraction_note,
        "opened": citation.opened,
        "source_authors": citation.document.authors and as_text(citation.document.authors),
    }
    return {column: str(value) for column, value in cells.items() if value}
