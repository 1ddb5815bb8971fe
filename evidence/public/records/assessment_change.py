"""The computed answer to “Does it change the assessment?”."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common.db.rows import Row, grouped, rows
from evidence.assessments.standing import Eligibility, bearing_obstacle
from evidence.dates import day_label
from evidence.models import Basis, Change, Direction, Effect
from evidence.public.names import Names, TaskName
from evidence.public.records.links import BearingReading


@dataclass(frozen=True)
class AssessmentChange:
    """`text` opens with Yes or No. `moves` are the ids of the judgements for which it says Yes, oldest first."""

    code: str
    text: str
    moves: tuple[int, ...] = ()

    @property
    def changed(self) -> bool:
        return bool(self.moves)


@dataclass(frozen=True)
class Carried:
    """A judgement that the record carried when it was made."""

    id: int
    task: TaskName
    after: tuple[Direction, Basis]
    before: tuple[Direction, Basis] | None
    # The record came in as another went out.
    took_over: bool
    reason: str
    made_at: datetime
    replaced_at: datetime | None

    @property
    def is_news(self) -> bool:
        return self.took_over or self.before != self.after


@dataclass(frozen=True)
class Footing(Eligibility):
    """An edition as rule 4 would weigh it today."""

    bearings: tuple[BearingReading, ...]

    def obstacle(self, judgement: Carried) -> str:
        """Why it could not carry that judgement now, if it could not."""
        effect = next((each.effect for each in self.bearings if each.task.id == judgement.task.id), None)
        has_changed = bearing_obstacle(effect, judgement.after[0])
        return self.bar() or (_("its bearing on the task has changed") if has_changed else "")


_CARRIED = """
    SELECT e.record_id, j.id, j.task_id, j.direction, j.basis, j.reason, j.made_at, j.replaced_at,
        p.direction AS old_direction, p.basis AS old_basis, c.kind,
        EXISTS (
            SELECT 1 FROM evidence_ground old JOIN evidence_edition cited ON cited.id = old.edition_id
            WHERE old.judgement_id = p.id AND old.stood AND cited.record_id = e.record_id
        ) AS stood_before
    FROM evidence_edition e
    JOIN evidence_ground g ON g.edition_id = e.id AND g.stood
    JOIN evidence_judgement j ON j.id = g.judgement_id
    LEFT JOIN evidence_judgement p ON p.id = j.previous_id
    LEFT JOIN evidence_change c ON c.judgement_id = j.id
    WHERE e.record_id IN (%s) ORDER BY g.id"""


def carried_rows(record_ids: Collection[int]) -> defaultdict[int, list[Row]]:
    return grouped(rows(_CARRIED, record_ids), "record_id")


def carried(found: Iterable[Row], names: Names) -> list[Carried]:
    return [
        Carried(
            id=row["id"],
            task=names.tasks[row["task_id"]],
            after=(Direction(row["direction"]), Basis(row["basis"])),
            before=(Direction(row["old_direction"]), Basis(row["old_basis"])) if row["old_direction"] else None,
            took_over=row["kind"] == Change.Kind.REPLACEMENT and not row["stood_before"],
            reason=row["reason"],
            made_at=row["made_at"],
            replaced_at=row["replaced_at"],
        )
        for row in found
    ]


def retracted() -> AssessmentChange:
    return AssessmentChange("retracted", _("No. This record was retracted, and counts for nothing."))


def of_cited(judgements: list[Carried], today: Footing) -> AssessmentChange:
    """For a record that has carried a judgement. Whichever edition is read, it answers for the latest."""
    news = [each for each in judgements if each.is_news]
    if moves := [each for each in news if not today.obstacle(each)]:
        code = "replaced" if all(each.before == each.after for each in moves) else "moved"
        told = [f"{_story(each, today)} {_no_longer(today.obstacle(each))}".strip() for each in news]
        return AssessmentChange(code, _("Yes.") + " " + "\n\n".join(told), tuple(each.id for each in moves))
    if news:
        text = _("No. It once did, and no longer can: %(why)s.") % {"why": today.obstacle(news[0])}
        return AssessmentChange("no-longer", "\n\n".join([text, *(_story(each, today) for each in news)]))
    if all(map(today.obstacle, judgements)):
        text = _("No. It once confirmed a judgement, and no longer can: %(why)s.")
        return AssessmentChange("no-longer", text % {"why": today.obstacle(judgements[0])})
    return AssessmentChange("confirms", _("No. It confirms a judgement that was already evidenced."))


def of_uncited(footing: Footing) -> AssessmentChange:
    if footing.bearings and not footing.can_move:
        flags = [bearing.judgement.under_review for bearing in footing.bearings if bearing.judgement]
        return AssessmentChange("stage-cannot-move", _cannot_move(footing.stage, flags))
    if all(bearing.effect == Effect.UNTESTED for bearing in footing.bearings):
        return AssessmentChange("no-task", _("No. It bears on no single task, and judgements are made task by task."))
    text = _("No. Evidence of this stage could move a judgement, and no editor has moved one on it.")
    return AssessmentChange("not-moved", text)


def _no_longer(why: str) -> str:
    return why and _("It can no longer carry that judgement: %(why)s.") % {"why": why}


def _cannot_move(stage: str, under_review: list[bool]) -> str:
    if not under_review:
        text = _("No. %(stage)s evidence cannot move a judgement on its own, and no linked task has been judged.")
    elif any(under_review):
        # Perhaps because of this very record, if an inference draws on it.
        text = ngettext(
            "No. %(stage)s evidence cannot move a judgement on its own. %(flagged)d linked judgement is under review.",
            "No. %(stage)s evidence cannot move a judgement on its own. "
            "%(flagged)d linked judgements are under review.",
            sum(under_review),
        )
    else:
        text = ngettext(
            "No. %(stage)s evidence cannot move a judgement on its own, and the %(count)d linked judgement stands.",
            "No. %(stage)s evidence cannot move a judgement on its own, and the %(count)d linked judgements stand.",
            len(under_review),
        )
    return text % {"stage": stage, "count": len(under_review), "flagged": sum(under_review)}


def _story(judgement: Carried, today: Footing) -> str:
    if judgement.before == judgement.after:
        text = _(
            "On %(day)s it replaced the evidence for “%(task)s” (%(occupation)s), which stayed %(after)s. "
            "Why: %(reason)s"
        )
    elif judgement.before:
        text = _("On %(day)s it moved “%(task)s” (%(occupation)s) from %(before)s to %(after)s. Why: %(reason)s")
    else:
        text = _("On %(day)s it first set “%(task)s” (%(occupation)s) to %(after)s. Why: %(reason)s")
    if judgement.replaced_at:
        text += " " + _("The task has been judged again since.")
    elif any(
        each.judgement and each.judgement.under_review for each in today.bearings if each.task.id == judgement.task.id
    ):
        text += " " + _("That judgement is now under review.")
    return text % {
        "day": day_label(judgement.made_at.date().isoformat()),
        "task": judgement.task.title,
        "occupation": judgement.task.occupation,
        "before": judgement.before and _position(*judgement.before),
        "after": _position(*judgement.after),
        "reason": judgement.reason,
    }


def _position(direction: Direction, basis: Basis) -> str:
    return f"{direction.label} ({basis.label})"
