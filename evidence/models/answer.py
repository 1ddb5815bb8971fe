from datetime import datetime
from typing import Self

from django.db import models
from django.db.models import Exists, OuterRef, Q

from common.db.constraints import filled
from common.db.declarations import Declaration, Frozen
from common.prose import ProseField
from evidence.models.credit import Credited
from evidence.models.judgement import Judgement
from evidence.models.newer import ANSWER
from evidence.models.resting import DrawsOn, Flag, Links, Records, RestingQuerySet
from occupations.models import Occupation


class AnswerQuerySet(RestingQuerySet["Answer"]):
    prose = ANSWER

    def links(self, records: Records) -> Links:
        """It sums up its occupation's judgements, so it also rests on whatever they do (rule 13)."""
        judged = Judgement.objects.current().links(records)
        beneath = self.filter(occupation__tasks__judgements__in={pk for pk, _ in judged})
        answers = dict(beneath.values_list("occupation__tasks__judgements", "pk"))
        inherited = {(answers[pk], record) for pk, record in judged if pk in answers}
        return inherited | self._drawn_on(records, by_default="occupation__editions", where=Q())

    def as_of(self, moment: datetime | None) -> Self:
        """The answers on file at that moment (None means now), each with `has_given_way` as it then was."""
        on_file = self.current()
        moves = Judgement.objects.moves().filter(
            task__occupation=OuterRef("occupation"), made_at__gt=OuterRef("made_at")
        )
        if moment:
            on_file = self.filter(Q(replaced_at=None) | Q(replaced_at__gt=moment), made_at__lte=moment)
            moves = moves.filter(made_at__lte=moment)
        return on_file.annotate(has_given_way=Exists(moves) | self.has_flag(moment))

    def shown(self, moment: datetime | None = None) -> Self:
        """What readers are given. An occupation with none gets the computed summary (rule 13)."""
        return self.as_of(moment).filter(Q(has_given_way=False))

    def given_way(self) -> Self:
        return self.as_of(None).filter(Q(has_given_way=True))

    def to_confirm(self) -> Self:
        return self.as_of(None).filter(Q(has_given_way=True) | Q(pk__in=self.prose.dated()))


_UNSTATED = "NOT (SELECT draws_on_stated FROM evidence_answer WHERE id = NEW.answer_id)"


@Declaration(
    public=True,
    frozen=Frozen(set_once=("replaced_at",)),
    links={"draws_on": Declaration(public=True, frozen=Frozen(no_insert=_UNSTATED))},
)
class Answer(Credited, DrawsOn):
    """What is happening to an occupation. Append-only: rewriting or confirming one adds another."""

    occupation = models.ForeignKey(Occupation, models.PROTECT, related_name="answers")
    text = ProseField("answer", help_text="Two plain sentences on what is happening to this job.")
    to_check = ProseField("check", blank=True, help_text="One thing that a reader can check in their own work.")
    made_at = models.DateTimeField()
    replaced_at = models.DateTimeField(null=True, blank=True)

    objects = AnswerQuerySet.as_manager()
    has_given_way: bool  # From `as_of`.

    class Meta:
        ordering = ["-made_at", "-pk"]
        default_permissions = ("view",)
        constraints = [
            filled("text"),
            models.UniqueConstraint(fields=["occupation"], condition=Q(replaced_at=None), name="one_current_answer"),
        ]

    def __str__(self) -> str:
        return f"The answer for {self.occupation}"


@Declaration(public=True, frozen=True)
class AnswerFlag(Flag):
    """Makes an answer give way to the computed summary, until it is confirmed or rewritten."""

    answer = models.ForeignKey(Answer, models.PROTECT, related_name="flags")

    def is_cited(self) -> bool:
        return False
