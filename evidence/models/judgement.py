from datetime import datetime
from enum import StrEnum
from typing import Self

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from common.db.constraints import filled, one_of
from common.db.declarations import Declaration, Frozen
from common.prose import ProseField
from evidence.dates import validate_not_future
from evidence.models.content import Effect
from evidence.models.contributor import Contributor
from evidence.models.credit import Credited
from evidence.models.edition import Edition
from evidence.models.newer import JUDGEMENT
from evidence.models.resting import DrawsOn, Flag, Links, Records, RestingQuerySet
from occupations.models import Task


class Direction(models.TextChoices):
    AUTOMATING = "automating", _("Automating")
    AUGMENTED = "augmented", _("Being augmented")
    HUMAN_LED = "human-led", _("Still human-led")
    NEW = "new", _("New task")


class Basis(models.TextChoices):
    EVIDENCED = "evidenced", _("Evidenced")
    INFERENCE = "inference", _("≈ Platform inference")


class Stance(StrEnum):
    """How a record's bearing on a task relates to a direction. Only FOR and NEUTRAL can carry a judgement."""

    FOR = "for"
    AGAINST = "against"
    NEUTRAL = "neutral"
    UNTESTED = "untested"


_SUPPORTING = {
    (Direction.AUTOMATING, Effect.AUTOMATION),
    (Direction.AUGMENTED, Effect.AUGMENTATION),
    (Direction.HUMAN_LED, Effect.AGAINST),
}
_OPPOSING = {
    (Direction.AUTOMATING, Effect.AGAINST),
    # A tool that helps a person do the task is evidence that the person still does it.
    (Direction.AUTOMATING, Effect.AUGMENTATION),
    (Direction.AUGMENTED, Effect.AUTOMATION),
    (Direction.HUMAN_LED, Effect.AUTOMATION),
}


def stance(direction: str, effect: str) -> Stance:
    if effect == Effect.UNTESTED:
        return Stance.UNTESTED
    if (direction, effect) in _SUPPORTING:
        return Stance.FOR
    return Stance.AGAINST if (direction, effect) in _OPPOSING else Stance.NEUTRAL


class JudgementQuerySet(RestingQuerySet["Judgement"]):
    prose = JUDGEMENT

    def as_of(self, moment: datetime | None) -> Self:
        """The judgements in force at that moment (None means now), each with `under_review` as it then was."""
        if moment is None:
            return self.current().with_review_flag()
        in_force = self.filter(Q(replaced_at=None) | Q(replaced_at__gt=moment), made_at__lte=moment)
        return in_force.with_review_flag(moment)

    def moves(self) -> Self:
        """Those of which `Judgement.moved` is true."""
        return self.filter(Q(previous=None) | ~Q(previous__direction=F("direction")) | ~Q(previous__basis=F("basis")))

    def overdue(self) -> Self:
        return self.current().filter(review_on__lt=timezone.localdate(), task__retired=False)

    def links(self, records: Records) -> Links:
        drawn_on = self._drawn_on(records, by_default="task__editionbearing__edition", where=Q(basis=Basis.INFERENCE))
        return drawn_on | self._through("grounds__edition__record", records)


# Nothing joins a judgement that has been announced.
_ANNOUNCED = "EXISTS (SELECT 1 FROM evidence_change WHERE judgement_id = NEW.judgement_id)"
_part_of_judgement = Declaration(public=True, frozen=Frozen(no_insert=_ANNOUNCED))


@Declaration(public=True, frozen=Frozen(set_once=("replaced_at",)), links={"draws_on": _part_of_judgement})
class Judgement(Credited, DrawsOn):
    """A dated entry on a task. Append-only: replacing or reaffirming one adds another."""

    task = models.ForeignKey(Task, models.PROTECT, related_name="judgements")
    direction = models.CharField(max_length=12, choices=Direction)
    basis = models.CharField(max_length=12, choices=Basis)
    reason = ProseField(help_text="Why, in words that somebody who does this task can follow. Shown to readers.")
    would_change = ProseField("what would change it", help_text="The evidence that would make you judge otherwise.")
    limits = ProseField(blank=True, help_text="What this judgement does not establish. Shown to readers.")
    withdrawal_reason = ProseField(
        blank=True,
        help_text="Needed only when you cite nothing although the current judgement’s evidence still stands. "
        "Tell readers why it no longer persuades you.",
    )
    editions = models.ManyToManyField(Edition, through="Ground", related_name="judgements")
    made_at = models.DateTimeField()
    review_on = models.DateField("review date", help_text="After this day the desk asks for another look.")
    previous = models.OneToOneField("self", models.PROTECT, null=True, related_name="next")
    replaced_at = models.DateTimeField(null=True)

    objects = JudgementQuerySet.as_manager()
    under_review: bool  # From `as_of` and `with_review_flag`.

    class Meta:
        ordering = ["-made_at", "-pk"]
        default_permissions = ("add", "view")
        indexes = [models.Index(fields=["made_at", "id"], name="judgement_by_time")]
        constraints = [
            filled("reason", "would_change"),
            one_of("direction", Direction),
            one_of("basis", Basis),
            models.UniqueConstraint(fields=["task"], condition=Q(replaced_at=None), name="one_current_judgement"),
        ]

    def __str__(self) -> str:
        return f"{self.task} ({self.get_direction_display()})"

    @property
    def moved(self) -> bool:
        """Whether it first set, or changed, the task's direction or basis."""
        previous = self.previous
        return previous is None or (previous.direction, previous.basis) != (self.direction, self.basis)


class TaskToJudge(Task):
    """A task seen from the side of its judgement, which the occupations app knows nothing of."""

    class Meta:
        proxy = True
        default_permissions = ("view",)
        verbose_name = "task to judge"
        verbose_name_plural = "tasks to judge"


@_part_of_judgement
class Ground(models.Model):
    """An edition that a judgement cites."""

    judgement = models.ForeignKey(Judgement, models.CASCADE, related_name="grounds")
    edition = models.ForeignKey(Edition, models.PROTECT, related_name="grounds")
    # False for a record cited as context, which could not have carried the judgement under rule 4.
    stood = models.BooleanField()

    class Meta:
        ordering = ["pk"]
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["judgement", "edition"], name="judgement_cites_edition_once")]

    def __str__(self) -> str:
        return str(self.edition)


@Declaration(public=True, frozen=True)
class ReviewFlag(Flag):
    """Puts a judgement under review, until it is reaffirmed or replaced."""

    judgement = models.ForeignKey(Judgement, models.PROTECT, related_name="flags")

    def is_cited(self) -> bool:
        return self.judgement.editions.filter(record=self.record_id).exists()


@Declaration(public=True, frozen=False)
class EmptySearch(models.Model):
    """An editor looked for evidence on a task and found none, which is not the same as nobody having looked."""

    task = models.ForeignKey(Task, models.PROTECT, related_name="empty_searches")
    searched_on = models.DateField(default=timezone.localdate, validators=[validate_not_future])
    note = ProseField("where you looked", blank=True, help_text="Shown to readers.")
    by = models.ForeignKey(Contributor, models.PROTECT, related_name="+")
    noted_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-searched_on", "-pk"]
        default_permissions = ("add", "view")
        verbose_name = "search that found nothing"
        verbose_name_plural = "searches that found nothing"

    def __str__(self) -> str:
        return f"{self.task}, {self.searched_on}"
