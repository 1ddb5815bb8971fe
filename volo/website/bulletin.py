"""News in plain words, alike for a week's page, its feed and a digest. It must still make sense once it is pasted."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from evidence import public
from evidence.dates import day_label
from evidence.models import Basis, Change, EditionState
from evidence.public.names import Names
from evidence.public.news import News, Topic
from evidence.public.occupations.judgements import JudgementReading
from evidence.public.occupations.positions import Position
from evidence.public.records.lists import Caution
from evidence.public.weeks import Week
from volo.web.addresses import dated, with_query

# A section of up to so many is told whole. Of a longer one, only the first few are.
WHOLE, FIRST_FEW = 25, 10
REASON_WORDS = 60
COUNTRIES_NAMED = 3


@dataclass(frozen=True)
class Item:
    title: str
    path: str
    facts: str
    # Each warning's colour and words.
    tags: Sequence[tuple[str, str]] = ()
    note: str = ""
    has_inference: bool = False


@dataclass(frozen=True)
class Section:
    topic: Topic
    total: int
    items: list[Item]
    # Where the rest are, if some were left out.
    rest: str = ""


class Bulletin:
    """`as_of` is a day that was asked for, as it is written in an address, and `moment` is its end."""

    def __init__(self, news: News, as_of: str | None = None, moment: datetime | None = None) -> None:
        self._news, self._as_of, self._moment = news, as_of, moment

    @cached_property
    def totals(self) -> dict[Topic, int]:
        """Only of the topics that have any news."""
        counts = {topic: len(each) for topic, each in self._news.changes.items()}
        counts |= {Topic.RECORDS: self._news.record_count, Topic.JUDGED: len(self._newly_judged)}
        return {topic: counts[topic] for topic in Topic if counts.get(topic)}

    def sections(self, rest: Callable[[Topic], str], never_cut: Collection[Topic] = ()) -> list[Section]:
        """`rest` gives the path of a topic's whole list."""
        return [
            Section(topic, total, self.items(topic, 0, total))
            if total <= WHOLE or topic in never_cut
            else Section(topic, total, self.items(topic, 0, FIRST_FEW), rest(topic))
            for topic, total in self.totals.items()
        ]

    def sections_of(self, week: Week) -> list[Section]:
        return self.sections(lambda topic: with_query(week.get_absolute_url(), {"topic": topic, "as_of": self._as_of}))

    def items(self, topic: Topic, start: int, stop: int) -> list[Item]:
        if topic == Topic.RECORDS:
            ids = self._news.records(start, stop, self._moment)
            return [_record(line) for line in public.lines(ids, self._moment).values()]
        if topic == Topic.JUDGED:
            return self._jobs(self._newly_judged[start:stop])
        ids = [each.change_id for each in self._news.changes.get(topic, [])[start:stop]]
        changes = public.read_changes(ids, self._moment)
        lines = public.lines([each.edition.id for each in changes if each.edition], self._moment)
        return [self._change(each, lines) for each in changes]

    @cached_property
    def _newly_judged(self) -> list[tuple[int, int]]:
        """Occupations, each with its number of tasks: an assessment is one piece of news, not a dozen."""
        judged = self._news.changes.get(Topic.JUDGED, [])
        return list(Counter(each.occupation_id for each in judged if each.occupation_id).items())

    def _jobs(self, counts: list[tuple[int, int]]) -> list[Item]:
        names = Names(self._moment, occupations=dict(counts)).occupations
        return [
            Item(
                names[pk].title,
                dated(names[pk].get_absolute_url(), self._as_of),
                ngettext("%d task judged for the first time", "%d tasks judged for the first time", count) % count,
            )
            for pk, count in counts
        ]

    def _change(self, change: public.ChangeReading, lines: dict[int, public.Line]) -> Item:
        day = day_label(change.at.date().isoformat())
        if change.judgement:
            return self._move(change.judgement, day, change.note)
        item = _record(lines[change.edition.id]) if change.edition else self._note(change)
        if change.kind == Change.Kind.RETRACTION:
            # "Since retracted" would read as a second event.
            item = replace(item, tags=[(Caution.RETRACTED.value[0], _("Retracted"))])
        if change.kind == Change.Kind.NOTE:
            return item
        wording = _("%(kind)s, %(day)s: %(note)s")
        return replace(item, note=wording % {"kind": change.kind.label, "day": day, "note": change.note})

    def _note(self, change: public.ChangeReading) -> Item:
        note = change.note_version
        assert note
        tags = []
        if note.state == EditionState.RETRACTED:
            tags.append(("rose", _("Since retracted")))
        elif note.state == EditionState.SUPERSEDED:
            tags.append(("", _("Since replaced")))
        elif note.under_review:
            tags.append(("ochre", _("Now under review")))
        return Item(note.question, note.permalink if self._moment else note.get_absolute_url(), _("Note"), tags)

    def _move(self, judgement: JudgementReading, day: str, reason: str) -> Item:
        before, task = judgement.previous, judgement.task
        assert before
        tags = []
        if judgement.replaced_at:
            tags.append(("", _("Judged again since")))
        elif judgement.under_review:
            tags.append(("ochre", _("Now under review")))
        wording = _("From %(before)s to %(after)s, on %(day)s")
        return Item(
            str(task),
            f"{dated(task.occupation.get_absolute_url(), self._as_of)}#task-{task.slug}",
            wording % {"before": _verdict(before), "after": _verdict(judgement), "day": day},
            tags,
            Truncator(reason).words(REASON_WORDS),
            has_inference=Basis.INFERENCE in (before.basis, judgement.basis),
        )


def _record(line: public.Line) -> Item:
    edition, countries = line.edition, line.edition.country_names
    when = edition.event_date.label
    if edition.event_end:
        when = _("%(first)s to %(last)s") % {"first": when, "last": edition.event_end.label}
    where = ", ".join(countries) if len(countries) <= COUNTRIES_NAMED else _("%d countries") % len(countries)
    facts = [edition.stage.name if edition.stage else "", when, where]
    return Item(edition.headline, line.url, " · ".join(filter(None, facts)), line.tags)


def _verdict(position: Position) -> str:
    return f"{position.direction.label} ({position.basis.label})"
