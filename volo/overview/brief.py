"""What the register did in one publication period: by default, this quarter."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from evidence import public
from evidence.dates import PartialDate
from evidence.models import Change
from evidence.public.counts.quarters import Quarter
from evidence.public.counts.record_counts import Bits
from volo.overview.charts import Number
from volo.overview.filtered_register import FilteredRegister

QUARTERS_OFFERED = 4


@dataclass(frozen=True)
class Section:
    key: str
    label: str
    number: Number
    # Reads that slice of it: a Line for each record published, or else a ChangeReading.
    read: Callable[[int, int], list[public.Line] | list[public.ChangeReading]]


class Brief:
    def __init__(self, register: FilteredRegister) -> None:
        self._register = register
        self.start: PartialDate | None = register.chosen["published_from"] or None
        self.end: PartialDate | None = register.chosen["published_to"] or None
        self.is_chosen = bool(self.start or self.end)
        if not self.is_chosen:
            self.start, self.end = Quarter.of(register.day).months
        activity = register.counts.activity(self.start, self.end, register.moment)
        # What was published in the period stays in its brief, though it has since been replaced or retracted.
        ever = register.facets.ever_matching()
        judged = [
            each
            for each in activity.judgements
            if each.occupation_id in register.occupations
            and (not register.task_ids or each.task_id in register.task_ids)
        ]
        self.sections = [
            self._records("published", _("Records published"), activity.first_editions & ever),
            self._judgements("moved", _("Judgements moved"), [j.change_id for j in judged if not j.is_first]),
            self._records("corrected", _("Corrections"), activity.corrections & ever, Change.Kind.CORRECTION),
            self._records("retracted", _("Retractions"), activity.retractions & ever, Change.Kind.RETRACTION),
            self._judgements("judged", _("Tasks first judged"), [j.change_id for j in judged if j.is_first]),
        ]

    @property
    def period(self) -> str:
        if not (self.start and self.end):
            return _("from %s") % self.start.label if self.start else _("to %s") % (self.end and self.end.label)
        if self.start == self.end:
            return self.start.label
        return _("%(start)s to %(end)s") % {"start": self.start.label, "end": self.end.label}

    def quarters(self) -> list[tuple[Quarter, str, bool]]:
        """The latest few, each with the address of its brief and whether this is it."""
        quarter, found = Quarter.of(self._register.day_asked), []
        for _each in range(QUARTERS_OFFERED):
            start, end = quarter.months
            url = self._register.asked.link({"published_from": start, "published_to": end})
            found.append((quarter, url, self.is_chosen and (start, end) == (self.start, self.end)))
            quarter = quarter.previous()
        return found

    def _number(self, key: str, count: int) -> Number:
        url = self._register.link("overview-period", key, published_from=self.start, published_to=self.end)
        return Number(count, url if count else "")

    def _judgements(self, key: str, label: str, ids: list[int]) -> Section:
        def read(start: int, stop: int) -> list[public.ChangeReading]:
            return public.read_changes(ids[start:stop], self._register.moment)

        return Section(key, label, self._number(key, len(ids)), read)

    def _records(self, key: str, label: str, editions: Bits, kind: Change.Kind | None = None) -> Section:
        def read(start: int, stop: int) -> list[public.Line] | list[public.ChangeReading]:
            ids, moment = self._register.facets.record_counts.newest(editions, start, stop), self._register.moment
            if not kind:
                return list(public.lines(ids, moment).values())
            changes = Change.objects.filter(kind=kind, edition__in=ids).values_list("pk", flat=True)
            return public.read_changes(list(changes), moment)

        return Section(key, label, self._number(key, editions.bit_count()), read)
