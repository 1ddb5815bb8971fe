"""Finding the records, published or draft, that a new one may repeat."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet
from rapidfuzz import fuzz, process, utils

from evidence.dates import PartialDate, overlapping
from evidence.models import Contributor, Edition, Record

# Out of 100, whatever the order of the words. In a few words, one that differs is the whole story.
ALIKE, FEWEST_WORDS = 88, 4
MOST_COMPARED, MOST_NAMED, SOURCES_AT_ONCE = 2000, 3, 500
Row = tuple[Any, ...]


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
        self._on_file: list[QuerySet[Any]] = [Edition.objects.live(), drafts]
        self._drafts = _keyed(_latest(drafts))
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
        if (year := event.day[:4]) not in self._by_year:
            self._by_year[year] = self._of_year(PartialDate(year))
        least = ALIKE if len(key.split()) >= FEWEST_WORDS else 100
        # A draft's year may be its mistake, so the very same words count in any.
        for (keys, others), cutoff in (self._by_year[year], least), (self._drafts, 100):
            found += [others[at] for _, _, at in process.extract(key, keys, scorer=fuzz.ratio, score_cutoff=cutoff)]
        return list(dict.fromkeys(other.headline for other in found if event.is_apart_from(other)))[:MOST_NAMED]

    def _of_year(self, year: PartialDate) -> tuple[list[str], list[Event]]:
        if len(self._drafts[0]) == MOST_COMPARED:
            return _keyed(self._rows(_in_or_undated(year)))
        # Every draft is to hand already.
        keys, events = _keyed(_latest(Edition.objects.live().filter(_in_or_undated(year))))
        for key, draft in zip(*self._drafts, strict=True):
            if not year or draft.day[:4] in (year, ""):
                keys.append(key)
                events.append(draft)
        return keys, events

    def _rows(self, condition: Q, *also: str) -> Iterator[Row]:
        for versions in self._on_file:
            yield from _latest(versions.filter(condition), *also)


def _latest(versions: QuerySet[Any], *also: str) -> Iterable[Row]:
    record = "record" if versions.model is Edition else "pk"
    rows = versions.order_by("-pk").values_list(record, "headline", "event_date", "stage", "follows", *also)
    return rows[:MOST_COMPARED]


def _in_or_undated(year: PartialDate) -> Q:
    return overlapping("event_date", year, year) | Q(event_date="") if year else Q()


def _keyed(rows: Iterable[Row]) -> tuple[list[str], list[Event]]:
    events = [Event(*row) for row in rows]
    return [_key(event.headline) for event in events], events


def _key(headline: str) -> str:
    return " ".join(sorted(utils.default_process(headline).split()))
