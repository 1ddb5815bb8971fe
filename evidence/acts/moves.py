from django.core.exceptions import ValidationError
from django.utils import timezone

from common.db.locking import register_lock
from evidence.acts.history import log
from evidence.models import Contributor, Move


@register_lock()
def save_move(*, move: Move, by: Contributor) -> None:
    """Add, reword, withdraw or restore a move. Only new words are signed afresh."""
    move.full_clean(exclude=["author", "written_at"])
    stored = Move.objects.filter(pk=move.pk).first()
    if stored and (stored.occupation_id, stored.to_id) != (move.occupation_id, move.to_id):
        raise ValidationError("A move stays between its two occupations. Withdraw it, and add another.")
    if not stored or (stored.cost, stored.to_try) != (move.cost, move.to_try):
        move.author, move.written_at = by, timezone.now()
    elif stored.withdrawn == move.withdrawn:
        return
    move.save()
    log("saved", f"move {move.pk}", by)
