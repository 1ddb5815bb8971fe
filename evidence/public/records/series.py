"""Measures, each beside its record. Those that share a series can be compared over time."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from evidence.models import Edition, EditionMeasure
from evidence.public.records.links import CitationReading, MeasureReading
from evidence.public.records.lists import Line, lines
from evidence.public.records.record import RecordReading, read_records


@dataclass(frozen=True)
class Point:
    measure: MeasureReading
    citation: CitationReading
    record: RecordReading
    line: Line


def read_series(slug: str, moment: datetime | None) -> list[Point]:
    """Those of the records that were live, oldest event first."""
    measured = EditionMeasure.objects.filter(series=slug).values("edition")
    editions = Edition.objects.as_of(moment).filter(pk__in=measured).order_by("event_date", "pk")
    points = read_points(list(editions.values_list("pk", flat=True)), moment)
    return [point for point in points if point.measure.series == slug]


def read_points(ids: Sequence[int], moment: datetime | None) -> list[Point]:
    """Every measure of those editions, in their order."""
    line = lines(ids, moment)
    return [
        Point(measure, citation, record, line[record.id])
        for record in read_records(ids, moment)
        for citation in record.citations
        for measure in citation.measures
    ]
