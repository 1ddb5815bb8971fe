from django.utils import timezone

from common.db.locking import register_lock
from evidence.acts.history import log
from evidence.assessments.flags import raise_flags
from evidence.models import Cause, Contributor, Stage


@register_lock()
def revise_stage(*, stage: Stage, by: Contributor) -> None:
    """Save an edited stage. If it can no longer move a judgement, what rests on its records goes under review."""
    demoted = not stage.can_move and Stage.objects.filter(pk=stage.pk, can_move=True).exists()
    stage.save()
    if demoted:
        raise_flags(stage.editions.live().values("record"), Cause.STAGE_DEMOTED, timezone.now())
    log("revised", f"stage {stage.pk}", by)
