"""Every published edition as one bit of a number, so that a list's many counts are each one AND.

Counting in SQL would visit every match once for each kind of count. `evidence.filters` says in SQL what each filter
means, and tests/volo/test_every_format.py holds the two to the same answers.
"""

import re
from array import array
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from functools import cache, cached_property, lru_cache
from itertools import accumulate, chain, islice
from operator import or_
from typing import Any

from common.db.freshness import cached_while_fresh
from evidence.dates import PartialDate
from evidence.models import Edition, EditionState
from evidence.public.as_of import occupation_groups
from evidence.public.counts.quarters import Quarter

# A set of editions. A newer event has a higher bit.
Bits = int
# Those that an edition's own row tells.
_OWN = ("stage", "technology", "country", "borrowed_by", "scope", "quarter", "design")
FACETS = (*_OWN, "names_group", "group")
_CHECKPOINTS = 64


def _bits(places: Iterable[int], size: int) -> Bits:
    field = bytearray(size // 8 + 1)
    for place in places:
        field[place >> 3] |= 1 << (place & 7)
    return int.from_bytes(field, "little")


def _places(bits: Bits) -> Iterator[int]:
    """Highest first."""
    digits = f"{bits:b}"
    return (len(digits) - one.end() for one in re.finditer("1", digits))


class _Calendar:
    """One day of each edition, as an ordinal."""

    def __init__(self, days: Sequence[int]) -> None:
        self.days, size = days, len(days)
        self._order = array("i", sorted(range(size), key=days.__getitem__))
        self._step = step = size // _CHECKPOINTS + 1
        stretches = (_bits(self._order[start : start + step], size) for start in range(0, size, step))
        self._checkpoints = list(accumulate(stretches, or_, initial=0))

    def until(self, day: int) -> Bits:
        """Those on or before it."""
        count = bisect_right(self._order, day, key=self.days.__getitem__)
        passed = count // self._step
        return self._checkpoints[passed] | _bits(self._order[passed * self._step : count], len(self.days))


class RecordCounts:
    def __init__(self) -> None:
        self._ids, firsts, lasts, live = array("q"), array("i"), array("i"), array("i")
        places: dict[str, dict[str | int, array[int]]] = {name: defaultdict(lambda: array("i")) for name in _OWN}
        days = cache(lambda period: (period.start.toordinal(), period.end.toordinal()))
        quarter = cache(lambda period: [Quarter.of(period).slug])
        editions = Edition.objects.filter(number__isnull=False).order_by("event_date", "pk")
        found = editions.values_list(
            "pk", "state", "event_date", "event_end", "stage", "technology", "scope", "countries", "groups", "design"
        )
        for place, row in enumerate(found.iterator()):
            pk, state, start, end, stage, technology, scope, countries, groups, design = row
            self._ids.append(pk)
            firsts.append(days(start)[0])
            lasts.append(days(end or start)[1])
            if state == EditionState.LIVE:
                live.append(place)
            designs = [design] if design else []
            own: tuple[Any, ...] = [stage], [technology], countries, groups, [scope], quarter(start), designs
            for name, values in zip(_OWN, own, strict=True):
                for value in values:
                    places[name][value].append(place)

        self._place_of = array("i", [-1]) * (max(self._ids, default=0) + 1)
        for place, pk in enumerate(self._ids):
            self._place_of[pk] = place
        self._file_under_occupations()
        self._firsts, self._lasts = _Calendar(firsts), _Calendar(lasts)
        self.live = self._bits(live)
        self._own = {name: {value: self._bits(each) for value, each in places[name].items()} for name in _OWN}
        self.facets = lru_cache(maxsize=4)(self._facets)

    def _facets(self, moment: datetime | None) -> dict[str, dict[str | int, Bits]]:
        """By facet and value, with each occupation in the group that it was then in."""
        members = defaultdict(list)
        for occupation, group in occupation_groups(moment).items():
            members[group].append(occupation)
        named: dict[str | int, Bits] = {code: self.filed_under(ids) for code, ids in members.items() if code}
        broad = self._own["borrowed_by"]
        # A group holds the editions that name one of its occupations, and borrows the others that name the group.
        return self._own | {
            "names_group": named,
            "group": {code: named.get(code, 0) | broad.get(code, 0) for code in {*named, *broad}},
            "borrowed_by": {code: bits & ~named.get(code, 0) for code, bits in broad.items()},
        }

    def _file_under_occupations(self) -> None:
        self._by_occupation: dict[int, array[int]] = defaultdict(lambda: array("i"))
        self._occupations: list[tuple[int, ...]] = [()] * len(self._ids)
        shared = cache(lambda ids: ids)  # Most editions are filed alike, and need no tuple of their own.
        for pk, occupation in Edition.occupations.through.objects.values_list("edition", "occupation").iterator():
            if pk < len(self._place_of) and (place := self._place_of[pk]) >= 0:
                self._by_occupation[occupation].append(place)
                self._occupations[place] = shared((*self._occupations[place], occupation))

    def of(self, edition_ids: Iterable[int]) -> Bits:
        """Any published since they were counted are left out."""
        return self._bits(self._placed(edition_ids))

    def _placed(self, edition_ids: Iterable[int]) -> Iterator[int]:
        places = (self._place_of[pk] for pk in edition_ids if pk < len(self._place_of))
        return (place for place in places if place >= 0)

    def filed_under(self, occupation_ids: Iterable[int]) -> Bits:
        return self._bits(chain.from_iterable(self._by_occupation.get(pk, ()) for pk in occupation_ids))

    def during(self, start: PartialDate | None, end: PartialDate | None, *, within: bool = False) -> Bits:
        """As `evidence.public.periods.during`. With neither date it is -1, which has every bit."""
        early, late = (self._firsts, self._lasts) if within else (self._lasts, self._firsts)
        too_early = early.until(start.start.toordinal() - 1) if start else 0
        return (late.until(end.end.toordinal()) if end else -1) & ~too_early

    def began(self, start: PartialDate | None, end: PartialDate | None) -> Bits:
        """As `evidence.public.periods.began`."""
        too_early = self._firsts.until(start.start.toordinal() - 1) if start else 0
        return (self._firsts.until(end.end.toordinal()) if end else -1) & ~too_early

    def years_begun(self, bits: Bits) -> tuple[int, int]:
        """Of the oldest and the newest."""
        oldest, newest = (bits & -bits).bit_length() - 1, bits.bit_length() - 1
        return date.fromordinal(self._firsts.days[oldest]).year, date.fromordinal(self._firsts.days[newest]).year

    def newest(self, bits: Bits, start: int, stop: int) -> list[int]:
        """That slice of their ids, newest event first."""
        return [self._ids[place] for place in islice(_places(bits), start, stop)]

    def last_published(self, bits: Bits, start: int, stop: int) -> list[int]:
        """That slice of their ids, latest publication first."""
        digits = f"{bits:0{len(self._ids)}b}"[::-1]
        matches = (place for place in self._by_publication if digits[place] == "1")
        return [self._ids[place] for place in islice(matches, start, min(stop, bits.bit_count()))]

    @cached_property
    def _by_publication(self) -> Sequence[int]:
        editions = Edition.objects.published().order_by("-published_at", "-pk")
        return array("i", self._placed(editions.values_list("pk", flat=True).iterator()))

    def by_occupation(self, bits: Bits) -> Counter[int]:
        return Counter(chain.from_iterable(map(self._occupations.__getitem__, _places(bits))))

    def _bits(self, places: Iterable[int]) -> Bits:
        return _bits(places, len(self._ids))


@cached_while_fresh()
def count_records() -> RecordCounts:
    return RecordCounts()
