"""Finding the records, published or draft, that a new one may repeat."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet
from rapidfuzz import fuzz, process, utils

from evidence.dates import PartialDate, overlapping
from evidence.models import Contributor, Edition, Record

# Out of 100, whatever the order of the words. In a few words, one that differs is the whole story.
ALIKE, FEWEST_WORDS = 88, 4
MOST_COMPARED, MOST_NAMED, SOURCES_AT_ONCE = 2000, 3, 500


class Event(NamedTuple):
    record: int | None
    headline: str
    day: PartialDate
    stage: int | None
    follows: int | None

    @classmethod
    def of(cls, version: Edition | Record) -> "Event":
        record = version.record_id if isinstance(version, Edition) else version.pk
        return cls(record, version.headline, PartialDate(version.event_date), version.stage_id, version.follows_id)

    def is_apart_from(self, other: "Event") -> bool:
        """An editor who linked two records has already said how they differ."""
        return other.record not in (self.record, self.follows) and (not self.record or other.follows != self.record)

    def could_be(self, other: "Event") -> bool:
        """A draft may not have its stage or date yet."""
        same_time = self.day.startswith(other.day) or other.day.startswith(self.day)
        return same_time and (self.stage == other.stage or None in (self.stage, other.stage))


class Repeats:
    """The records that cite any of those sources or have a like headline. A proposer is shown no draft of another's."""

    def __init__(self, sources: Collection[int], *, proposer: Contributor | None = None) -> None:
        drafts = Record.objects.filter(slugs=None)
        if proposer:
            drafts = drafts.filter(proposal__token__contributor=proposer, version=F("proposal__version"))
        self._on_file: dict[str, QuerySet[Any]] = {"record": Edition.objects.live(), "pk": drafts}
        self._by_year: dict[str, tuple[list[str], list[Event]]] = {}
        self._by_source: dict[int, list[Event]] = defaultdict(list)
        ids = list(sources)
        for start in range(0, len(ids), SOURCES_AT_ONCE):
            citing = Q(citations__source__in=ids[start : start + SOURCES_AT_ONCE])
            for *event, source in self._rows(citing, "citations__source"):
                self._by_source[source].append(Event(*event))

    def of(self, event: Event, sources: Sequence[int]) -> list[str]:
        """The headlines of those with a source, stage and date in common, or with nearly the same headline."""
        found = [other for source in sources for other in self._by_source[source] if event.could_be(other)]
        key = _key(event.headline)
        for year, least in (event.day[:4], ALIKE if len(key.split()) >= FEWEST_WORDS else 100), ("", 100):
            keys, others = self._of_year(year)
            found += [others[at] for _, _, at in process.extract(key, keys, scorer=fuzz.ratio, score_cutoff=least)]
        return list(dict.fromkeys(other.headline for other in found if event.is_apart_from(other)))[:MOST_NAMED]

    def _of_year(self, year: str) -> tuple[list[str], list[Event]]:
        """With those that have no date. No year means any."""
        if year not in self._by_year:
            near = overlapping("event_date", PartialDate(year), PartialDate(year)) | Q(event_date="") if year else Q()
            events = [Event(*row) for row in self._rows(near)]
            self._by_year[year] = [_key(event.headline) for event in events], events
        return self._by_year[year]

    def _rows(self, condition: Q, *also: str) -> Iterator[tuple[Any, ...]]:
        for record, versions in self._on_file.items():
            latest = versions.filter(condition).order_by("-pk")
            yield from latest.values_list(record, "headline", "event_date", "stage", "follows", *also)[:MOST_COMPARED]


def _key(headline: str) -> str:
    return " ".join(sorted(utils.default_process(headline).split()))
