from django.db.models import Q
from django.utils import timezone

from common.db.locking import register_lock
from evidence.acts.trail import flag_judgements, log
from evidence.models import Contributor, Ground, NoteVersion, Record, ReviewFlag, Stage


@register_lock()
def revise_stage(*, stage: Stage, by: Contributor) -> None:
    """Save an edited stage. If it can no longer move a judgement, those resting on its records go under review."""
    demoted = not stage.can_move and Stage.objects.filter(pk=stage.pk, can_move=True).exists()
    stage.save()
    if demoted:
        cited = Ground.objects.filter(judgement__replaced_at=None).values("edition__record")
        noted = NoteVersion.objects.live().values("sections__editions__record")
        records = Record.objects.filter(pk__in=stage.editions.live().values("record"))
        for record in records.filter(Q(pk__in=cited) | Q(pk__in=noted)):
            flag_judgements(record, ReviewFlag.Cause.STAGE_DEMOTED, timezone.now())
    log("revised", f"stage {stage.pk}", by)
