"""A judgement's weight: what the records that it cites amount to, in words. It is never a score."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import product

from django.contrib.humanize.templatetags.humanize import apnumber
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from common.db.freshness import cached_while_fresh
from common.db.rows import Row, grouped, rows
from evidence.models import Basis, Direction, Effect, Relation, Stance, stance
from evidence.models.content import Design
from evidence.public.as_of import live_at
from evidence.public.occupations.occupation import TaskReading
from evidence.public.vocabulary import vocabulary

# Strongest first, each as one and as several.
_DESIGNS = {
    Design.RANDOMISED: (gettext_lazy("a randomised trial"), gettext_lazy("randomised trials")),
    Design.QUASI_EXPERIMENTAL: (gettext_lazy("a quasi-experiment"), gettext_lazy("quasi-experiments")),
    Design.OBSERVATIONAL: (gettext_lazy("an observational study"), gettext_lazy("observational studies")),
    Design.SURVEY: (gettext_lazy("a survey"), gettext_lazy("surveys")),
    Design.SELF_REPORT: (gettext_lazy("self-reported"), gettext_lazy("self-reported")),
}
# A study is preferred to a record whose design is not stated. A self-report is not.
_STUDIES = list(_DESIGNS)[:-1]
# The field is free text, in which an editor may say that there is none.
_NO_INTEREST = re.compile(r"\W*((no|none|nobody|not|n/a)( (known|stated|declared|found|identified))?\W*)?", re.I)

# How both queries end: with a row for each source that counts, of each edition `e` that does. `_rows` fills it in.
_COUNTING = f"""
    JOIN evidence_editioncitation c ON c.edition_id = e.id AND c.verified_by_id IS NOT NULL
    JOIN evidence_source s ON s.id = c.source_id
    WHERE {{live}} AND {{unretracted}} AND NOT EXISTS (
        SELECT 1 FROM evidence_edition r
        WHERE r.follows_id = e.record_id AND r.relation = '{Relation.REVERSES}' AND {{reversing}}
    ) AND j.id IN (%s)"""
# The bearing is not joined, or the database would start from every record on the task.
_CITED = f"""
    SELECT j.id AS judgement, e.id, e.stage_id, e.design, e.interested_party, e.event_date, e.event_end, c.source_id,
        (SELECT effect FROM evidence_editionbearing WHERE edition_id = e.id AND task_id = j.task_id) AS effect
    FROM evidence_judgement j
    JOIN evidence_ground g ON g.judgement_id = j.id JOIN evidence_edition cited ON cited.id = g.edition_id
    JOIN evidence_edition e ON e.record_id = cited.record_id {_COUNTING}"""
_OPPOSED = ", ".join(f"'{a} {b}'" for a, b in product(Direction, Effect) if stance(a, b) == Stance.AGAINST)
_AGAINST = f"""
    SELECT j.id AS judgement, COUNT(DISTINCT e.id) AS records FROM evidence_judgement j
    JOIN evidence_editionbearing b ON b.task_id = j.task_id AND j.direction || ' ' || b.effect IN ({_OPPOSED})
    JOIN evidence_edition e ON e.id = b.edition_id {_COUNTING} GROUP BY j.id"""


@dataclass(frozen=True)
class Support:
    """A cited record that stands under rule 4, as its live edition has it."""

    edition_id: int
    is_for: bool
    design: str
    has_interest: bool
    # The end of its event, as far as that is known.
    date: str
    source_ids: frozenset[int]

    def rank(self) -> tuple[bool, int, bool, str, int]:
        """The greatest is the best."""
        design = _STUDIES.index(Design(self.design)) if self.design in _STUDIES else len(_STUDIES)
        return self.is_for, -design, not self.has_interest, self.date, self.edition_id


@dataclass(frozen=True)
class Weight:
    """`str()` gives the phrase, which has no full stop."""

    basis: Basis
    # The best first.
    records: tuple[Support, ...]
    against: int

    def __str__(self) -> str:
        if self.records:
            text = capfirst(", ".join(self._clauses()))
        elif self.basis == Basis.EVIDENCED:
            text = _("No record that it cites still stands")
        else:
            text = _("It cites no record")
        against = ngettext("%s record against", "%s records against", self.against) % apnumber(self.against)
        return f"{text}; {against}" if self.against else f"{text}"

    @property
    def best_id(self) -> int | None:
        """The edition to show first."""
        return self.records[0].edition_id if self.records else None

    def sources(self) -> list[list[Support]]:
        """Records that share a document are one source, and so is a record that cites several."""
        found: list[list[Support]] = []
        for record in self.records:
            sharing = [each for each in found if any(record.source_ids & other.source_ids for other in each)]
            found = [each for each in found if each not in sharing]
            found.append([record, *(other for each in sharing for other in each)])
        return found

    def _clauses(self) -> Iterable[str]:
        sources, is_alone = self.sources(), len(self.records) == 1
        if len(sources) > 1:
            yield _("%s sources") % apnumber(len(sources))
        else:
            yield _("one record") if is_alone else _("%s records from one source") % apnumber(len(self.records))
        for design, (one, several) in _DESIGNS.items():
            if count := sum(any(each.design == design for each in source) for source in sources):
                yield _share(count, len(sources), str(one if count == 1 else several))
                break
        if count := sum(any(each.has_interest for each in source) for source in sources):
            yield _share(count, len(sources), _("with an interested party"))
        year = max(each.date for each in self.records)[:4]
        yield year if is_alone else _("the newest from %s") % year


def read_weights(tasks: Iterable[TaskReading], moment: datetime | None = None) -> dict[int, Weight]:
    """By task, for the judgement that it then had, in at most two queries. One with no judgement is left out."""
    judged = tuple((each.id, each.task_id, each.direction, each.basis) for row in tasks if (each := row.judgement))
    return _weights(judged, moment) if judged else {}


# Counting what is against visits every record on the tasks, so the busiest occupations' weights are kept.
@cached_while_fresh(size=16)
def _weights(judged: tuple[tuple[int, int, Direction, Basis], ...], moment: datetime | None) -> dict[int, Weight]:
    evidenced = [pk for pk, _task, _direction, basis in judged if basis == Basis.EVIDENCED]
    cited = grouped(_rows(_CITED, evidenced, moment), "judgement")
    against = {row["judgement"]: row["records"] for row in _rows(_AGAINST, [each[0] for each in judged], moment)}
    return {
        task: Weight(basis, _standing(cited[pk], direction, moment), against.get(pk, 0))
        for pk, task, direction, basis in judged
    }


def _rows(query: str, judgement_ids: list[int], moment: datetime | None) -> list[Row]:
    """Of records that were then live and unreversed, with a verified source that had not been retracted."""
    (live, then), (reversing, _then) = live_at(moment), live_at(moment, "r")
    unretracted = "(s.retracted_at IS NULL OR s.retracted_at > %s)" if moment else "s.retracted_at IS NULL"
    sql = query.format(live=live, unretracted=unretracted, reversing=reversing)
    return rows(sql, *then, *then[:1], *then, judgement_ids) if judgement_ids else []


def _standing(cited: list[Row], direction: Direction, moment: datetime | None) -> tuple[Support, ...]:
    found = []
    for pk, citations in grouped(cited, "id").items():
        row = citations[0]
        side = stance(direction, row["effect"] or Effect.UNTESTED)
        if side in (Stance.FOR, Stance.NEUTRAL) and vocabulary(moment).stages[row["stage_id"]].can_move:
            support = Support(
                edition_id=pk,
                is_for=side == Stance.FOR,
                design=row["design"],
                has_interest=not _NO_INTEREST.fullmatch(row["interested_party"]),
                date=row["event_end"] or row["event_date"],
                source_ids=frozenset(each["source_id"] for each in citations),
            )
            found.append(support)
    return tuple(sorted(found, key=Support.rank, reverse=True))


def _share(count: int, total: int, words: str) -> str:
    """How many of the sources those words are true of."""
    if total == 1:
        return words
    whole = _("both") if total == 2 else _("all")
    return f"{whole if count == total else apnumber(count)} {words}"
