"""The computed answer to “Does it change the assessment?”."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.dateformat import format as format_date
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from common.db.prepared import prepared
from evidence.models import Edition, EditionState, Effect, Ground, Judgement, Record


@dataclass(frozen=True)
class Assessment:
    """`text` opens with Yes or No. `moves` are the judgements that the record moved or first set, oldest first."""

    code: str
    text: str
    moves: tuple[Judgement, ...] = ()

    @property
    def changed(self) -> bool:
        return bool(self.moves)


def assess(version: Edition | Record) -> Assessment:
    return assess_all([version])[0]


def assess_all(versions: Sequence[Edition | Record]) -> list[Assessment]:
    """Assess editions (or working copies, for a preview) in at most two queries, given their stages and bearings."""
    record_ids = [version.record_id if isinstance(version, Edition) else version.pk for version in versions]
    carried: dict[int, list[Judgement]] = {record_id: [] for record_id in record_ids}
    for ground in _grounds_that_stood(record_ids):
        carried[ground.edition.record_id].append(ground.judgement)

    cannot_move = [version for version in versions if version.stage and not version.stage.can_move]
    task_ids = {bearing.task_id for version in cannot_move for bearing in version.bearings.all()}
    judged = {judgement.task_id: judgement.under_review for judgement in current_judgements(list(task_ids))}
    return [_assess(version, carried[pk], judged) for version, pk in zip(versions, record_ids, strict=True)]


@prepared
def current_judgements(task_ids: list[int]) -> QuerySet[Judgement]:
    return Judgement.objects.as_of(None).filter(task__in=task_ids).order_by()


@prepared
def _grounds_that_stood(record_ids: list[int]) -> QuerySet[Ground]:
    grounds = Ground.objects.filter(edition__record__in=record_ids, stood=True)
    return grounds.select_related("edition", "judgement__previous", "judgement__task__occupation")


def _assess(version: Edition | Record, carried: list[Judgement], under_review: dict[int, bool]) -> Assessment:
    bearings = version.bearings.all()
    if isinstance(version, Edition) and version.state == EditionState.RETRACTED:
        return Assessment("retracted", _("No. This record was retracted, and counts for nothing."))
    if moves := tuple(judgement for judgement in carried if judgement.moved):
        return Assessment("moved", "\n\n".join([_("Yes.") + " " + _move(moves[0]), *map(_move, moves[1:])]), moves)
    if carried:
        return Assessment("confirms", _("No. It confirms a judgement that was already evidenced."))
    if bearings and version.stage and not version.stage.can_move:
        flags = [under_review[bearing.task_id] for bearing in bearings if bearing.task_id in under_review]
        return Assessment("stage-cannot-move", _cannot_move(version.stage.name, flags))
    if all(bearing.effect == Effect.UNTESTED for bearing in bearings):
        return Assessment("no-task", _("No. It bears on no single task, and judgements are made task by task."))
    return Assessment(
        "not-moved", _("No. Evidence of this stage could move a judgement, and no editor has moved one on it.")
    )


def _cannot_move(stage: str, under_review: list[bool]) -> str:
    if not under_review:
        text = _("No. %(stage)s evidence cannot move a judgement on its own, and no linked task has been judged.")
    else:
        text = ngettext(
            "No. %(stage)s evidence cannot move a judgement on its own, and the %(count)d linked judgement stands.",
            "No. %(stage)s evidence cannot move a judgement on its own, and the %(count)d linked judgements stand.",
            len(under_review),
        )
    if any(under_review):
        text += " " + _("Under review for other reasons: %(flagged)d.")
    return text % {"stage": stage, "count": len(under_review), "flagged": sum(under_review)}


def _move(judgement: Judgement) -> str:
    if judgement.previous:
        text = _("On %(day)s it moved “%(task)s” (%(occupation)s) from %(before)s to %(after)s. Why: %(reason)s")
    else:
        text = _("On %(day)s it first set “%(task)s” (%(occupation)s) to %(after)s. Why: %(reason)s")
    if judgement.replaced_at:
        text += " " + _("The task has been judged again since.")
    return text % {
        "day": format_date(judgement.made_at, "j F Y"),
        "task": judgement.task.title,
        "occupation": judgement.task.occupation,
        "before": judgement.previous and _position(judgement.previous),
        "after": _position(judgement),
        "reason": judgement.reason,
    }


def _position(judgement: Judgement) -> str:
    return f"{judgement.get_direction_display()} ({judgement.get_basis_display()})"
