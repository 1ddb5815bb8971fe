"""Records as lines in a list."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import Enum

from django.utils.translation import gettext_lazy as _

from common.db.rows import Row, grouped, rows
from evidence.models import Change, EditionState, Relation
from evidence.public.records.headings import Family, Heading, family_rows, heading_rows, headings
from evidence.public.vocabulary import vocabulary


class Caution(Enum):
    """Gravest first: its colour, its words, and its words on a dated page where it came after that day."""

    RETRACTED = "rose", _("Since retracted"), _("Since retracted")
    SUPERSEDED = "", _("An earlier edition"), _("Since replaced")
    SOURCE_RETRACTED = "rose", _("Source retracted"), _("Source since retracted")
    REVERSED = "rose", _("Later reversed"), _("Since reversed")
    CONTRADICTED = "ochre", _("Later contradicted"), _("Since contradicted")
    UPDATED = "", _("Later updated"), _("Since updated")
    NOTICE = "ochre", _("Carries a notice"), _("Notice added since")


@dataclass(frozen=True)
class Line:
    """An edition without its prose, and with the cautions that must travel with its headline."""

    edition: Heading
    url: str
    later: list[Heading]
    # Each caution's colour and words.
    tags: tuple[tuple[str, str], ...] = ()
    # The time and the words of the newest that it carries.
    notice: tuple[datetime, str] | None = None

    @property
    def is_reversed(self) -> bool:
        return any(edition.relation == Relation.REVERSES for edition in self.later)

    @property
    def needs_caution(self) -> bool:
        return bool(self.tags)


_FOLLOWED = {
    Relation.REVERSES: Caution.REVERSED,
    Relation.CONTRADICTS: Caution.CONTRADICTED,
    Relation.UPDATES: Caution.UPDATED,
}
_WARNINGS = f"""
    SELECT edition_id, at, 'NOTICE' AS caution, note FROM evidence_change
    WHERE edition_id IN (%s) AND kind = '{Change.Kind.NOTICE}'
    UNION ALL
    SELECT c.edition_id, s.retracted_at, 'SOURCE_RETRACTED', ''
    FROM evidence_editioncitation c JOIN evidence_source s ON s.id = c.source_id
    WHERE c.edition_id IN (%s) AND s.retracted_at IS NOT NULL"""


def lines(edition_ids: Sequence[int], moment: datetime | None = None) -> dict[int, Line]:
    """By id, in the order given. On a dated page each links to the very edition that readers saw."""
    found = heading_rows(edition_ids)
    ended = {row["record_id"] for row in found if row["ended_at"]}
    relatives = family_rows(ended, {row["record_id"] for row in found})
    warnings = grouped(rows(_WARNINGS, edition_ids, edition_ids), "edition_id")
    terms = vocabulary(moment)
    editions, family = headings(found, terms), Family(relatives, terms)
    return {pk: _line(editions[pk], family, warnings[pk], moment) for pk in edition_ids}


def followed_by(later: Iterable[Heading]) -> Caution | None:
    """The gravest thing that later records do to one."""
    relations = {each.relation for each in later}
    return next((caution for relation, caution in _FOLLOWED.items() if relation in relations), None)


def _line(edition: Heading, family: Family, warnings: list[Row], moment: datetime | None) -> Line:
    today = _cautions(edition, family, warnings, None)
    then = _cautions(edition, family, warnings, moment) if moment else today
    shown = [each for each in Caution if each in then or each in today] if then or today else []
    return Line(
        edition=edition,
        url=edition.permalink if moment or edition.state != EditionState.LIVE else edition.get_absolute_url(),
        later=list(family.later(edition.record_id, moment)),
        tags=tuple((each.value[0], str(each.value[1 if each in then else 2])) for each in shown),
        notice=max(((row["at"], row["note"]) for row in warnings if row["note"] and _by(row, moment)), default=None),
    )


def _by(warning: Row, moment: datetime | None) -> bool:
    return not moment or warning["at"] <= moment


def _cautions(edition: Heading, family: Family, warnings: Iterable[Row], moment: datetime | None) -> list[Caution]:
    cautions = [Caution[row["caution"]] for row in warnings if _by(row, moment)]
    if followed := followed_by(family.later(edition.record_id, moment)):
        cautions.append(followed)
    if not edition.was_live(moment):
        retracted = family.retracted(edition.record_id, edition.id)
        cautions.append(Caution.RETRACTED if retracted else Caution.SUPERSEDED)
    return cautions
