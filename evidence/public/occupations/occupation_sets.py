"""A business function or a degree: the occupations that it holds, and their latest evidence."""

from dataclasses import dataclass
from datetime import datetime

from evidence.models import Edition
from evidence.public.occupations.functions import FunctionReading
from evidence.public.occupations.occupation import OccupationReading, read_occupations
from evidence.public.records.headings import Heading
from evidence.public.records.lists import Line, lines
from occupations.catalogue.queries import occupations_led_to
from occupations.models import Degree

LATEST = 5


@dataclass(frozen=True)
class OccupationSet:
    subject: FunctionReading | Degree
    # Assessed ones first, then by title: the order says nothing of what is happening to them.
    occupations: tuple[OccupationReading, ...]
    # Only records that name one of them (rule 12).
    latest: tuple[Line, ...]
    record_count: int

    @property
    def latest_editions(self) -> list[Heading]:
        return [line.edition for line in self.latest]


def read_set(subject: FunctionReading | Degree, moment: datetime | None = None) -> OccupationSet:
    ids = set(occupations_led_to(subject) if isinstance(subject, Degree) else subject.members)
    found = read_occupations(ids, moment).values()
    occupations = sorted(found, key=lambda each: (not each.is_assessed, each.title, each.id))
    links = Edition.occupations.through.objects.filter(occupation__in=ids)
    editions = Edition.objects.as_of(moment).filter(pk__in=links.values("edition")).order_by("-event_date", "-pk")
    latest = lines(list(editions.values_list("pk", flat=True)[:LATEST]), moment)
    return OccupationSet(subject, tuple(occupations), tuple(latest.values()), editions.count())
