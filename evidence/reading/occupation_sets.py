"""A business function or a degree: the occupations that it holds, and their latest evidence."""

from dataclasses import dataclass

from evidence.models import Edition
from evidence.reading.headings import Heading
from evidence.reading.lists import Line, lines
from evidence.reading.occupation import OccupationReading, read_occupations
from occupations.models import BusinessFunction, Degree

LATEST = 5


@dataclass(frozen=True)
class OccupationSet:
    subject: BusinessFunction | Degree
    # Assessed ones first, then by title: the order says nothing of what is happening to them.
    occupations: tuple[OccupationReading, ...]
    # Only records that name one of them (rule 12).
    latest: tuple[Line, ...]
    record_count: int

    @property
    def latest_editions(self) -> list[Heading]:
        return [line.edition for line in self.latest]


def read_set(subject: BusinessFunction | Degree) -> OccupationSet:
    ids = set(subject.occupations.values_list("pk", flat=True))
    occupations = sorted(read_occupations(ids).values(), key=lambda each: (not each.is_assessed, each.title, each.id))
    links = Edition.occupations.through.objects.filter(occupation__in=ids)
    editions = Edition.objects.live().filter(pk__in=links.values("edition")).order_by("-event_date", "-pk")
    latest = lines(list(editions.values_list("pk", flat=True)[:LATEST]))
    return OccupationSet(subject, tuple(occupations), tuple(latest.values()), editions.count())
