"""Rule 4: whether a record can carry a judgement. The acts and the record's page both ask here."""

from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from evidence.models import Direction, Edition, Effect, Judgement, Stance, stance
from evidence.models.edition import eligibility
from occupations.models import Task


@dataclass(frozen=True)
class Eligibility:
    """How an edition answers each condition of `eligibility`, all of which it must meet."""

    stage: str
    can_move: bool
    has_source: bool
    is_unreversed: bool

    def bar(self) -> str | None:
        """Why it can carry no judgement at all, or None."""
        if not self.can_move:
            return _("%(stage)s evidence cannot move a judgement") % {"stage": self.stage}
        if not self.has_source:
            return _("it has no verified source that is not retracted")
        return None if self.is_unreversed else _("a later record reverses it")


def bearing_obstacle(effect: str | None, direction: str) -> str | None:
    """Why that bearing on a task, or the lack of one, cannot carry that direction, or None."""
    if effect is None:
        return "it does not bear on this task"
    match stance(direction, effect):
        case Stance.UNTESTED:
            return "it does not test this task"
        case Stance.AGAINST:
            return f"it {Effect(effect).label.lower()}, which opposes “{Direction(direction).label}”"
    return None


def obstacle(edition: Edition, task: Task, direction: str) -> str | None:
    """Why this live edition does not stand for that direction on that task, or None when it does."""
    facts: dict[str, Any] = dict(Edition.objects.values("stage__name", **eligibility()).get(pk=edition.pk))
    effect = edition.bearings.filter(task=task).values_list("effect", flat=True).first()
    return Eligibility(facts.pop("stage__name"), **facts).bar() or bearing_obstacle(effect, direction)


def live_grounds(judgement: Judgement) -> list[Edition]:
    """Today's editions of the records that the judgement cites."""
    return list(Edition.objects.live().filter(record__in=judgement.editions.values("record")).order_by("pk"))


def weigh(judgement: Judgement, cited: list[Edition]) -> list[Edition]:
    """Hold an unsaved judgement to rule 4. Returns those of the cited editions that stand."""
    previous = judgement.previous
    if not cited and not judgement.withdrawal_reason and previous and _still_stands(previous):
        raise ValidationError(
            "The current judgement’s evidence still stands. Cite evidence, or give a public reason for withdrawing it."
        )
    return _standing_among(cited, judgement) if cited else []


def _standing_among(cited: list[Edition], judgement: Judgement) -> list[Edition]:
    live = set(Edition.objects.live().filter(pk__in=[edition.pk for edition in cited]).values_list("pk", flat=True))
    if stale := [edition for edition in cited if edition.pk not in live]:
        raise ValidationError(
            [f"“{edition}” is not a live edition. Cite only what readers can see now." for edition in stale]
        )
    obstacles = {edition: obstacle(edition, judgement.task, judgement.direction) for edition in cited}
    standing = [edition for edition, why in obstacles.items() if why is None]
    if not standing:
        raise ValidationError(
            [
                *(f"“{edition}” cannot carry this judgement: {why}." for edition, why in obstacles.items()),
                "Cite a record that stands, or cite nothing to record a platform inference.",
            ]
        )
    return standing


def _still_stands(judgement: Judgement) -> bool:
    return any(obstacle(edition, judgement.task, judgement.direction) is None for edition in live_grounds(judgement))
