"""Rule 4: whether a record can carry a judgement."""

from django.core.exceptions import ValidationError

from evidence.models import Direction, Edition, Judgement, Stance, stance
from occupations.models import Task


def obstacle(edition: Edition, task: Task, direction: str) -> str | None:
    """Why this live edition does not stand for that direction on that task, or None when it does."""
    if not Edition.objects.standing().filter(pk=edition.pk).exists():
        edition = Edition.objects.with_details().get(pk=edition.pk)
        if not edition.stage.can_move:
            return f"{edition.stage} evidence cannot move a judgement"
        if not any(citation.counts for citation in edition.citations.all()):
            return "it has no verified source that is not retracted"
        return "a later record reverses it"

    bearing = edition.bearings.filter(task=task).first()
    if bearing is None:
        return "it does not bear on this task"
    match stance(direction, bearing.effect):
        case Stance.UNTESTED:
            return "it does not test this task"
        case Stance.AGAINST:
            return f"it {bearing.get_effect_display().lower()}, which opposes “{Direction(direction).label}”"
    return None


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
