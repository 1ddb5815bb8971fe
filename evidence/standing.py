"""Rule 4: whether a record can carry a judgement."""

from evidence.models import Direction, Edition, Stance, stance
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
