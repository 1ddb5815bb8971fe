"""Measures that share a series, and so can be compared over time."""

from dataclasses import dataclass

from common.db.rows import rows
from evidence.models import EditionState
from evidence.reading.links import CitationReading, MeasureReading
from evidence.reading.lists import Line, lines
from evidence.reading.record import RecordReading, read_records


@dataclass(frozen=True)
class Point:
    measure: MeasureReading
    citation: CitationReading
    record: RecordReading
    line: Line


_EDITIONS = f"""
    SELECT id FROM evidence_edition
    WHERE id IN (SELECT edition_id FROM evidence_editionmeasure WHERE series = %s) AND state = '{EditionState.LIVE}'
    ORDER BY event_date, id"""


def read_series(slug: str) -> list[Point]:
    """Those of live records, oldest event first."""
    ids = [row["id"] for row in rows(_EDITIONS, slug)]
    line = lines(ids)
    return [
        Point(measure, citation, record, line[record.id])
        for record in read_records(ids)
        for citation in record.citations
        for measure in citation.measures
        if measure.series == slug
    ]
