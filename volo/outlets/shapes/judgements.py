"""Judgements and the changes to them: never without their basis, date and review flag."""

from collections.abc import Iterable

from rest_framework import serializers

from evidence.models import Change, Ground, ReviewFlag
from volo.outlets.shapes.common import EditionLink, Position, Shape, Signer, TaskLink


class GroundShape(Shape):
    record = EditionLink(source="edition")

    class Meta:
        model = Ground
        fields = ["record", "stood"]
        extra_kwargs = {"stood": {"help_text": "False for a record cited as context, which could not carry it."}}


class FlagShape(Shape):
    explanation = serializers.CharField(source="get_cause_display")

    class Meta:
        model = ReviewFlag
        fields = ["cause", "explanation", "raised_at"]


class JudgementShape(Position):
    author = Signer()
    cites = GroundShape(many=True, source="grounds")
    review_flags = FlagShape(many=True, source="flags")

    class Meta(Position.Meta):
        fields = [
            *Position.Meta.fields,
            *("review_flags", "reason", "would_change", "withdrawal_reason", "author", "cites"),
        ]


class ChangedJudgement(Position):
    task = TaskLink()
    previous = Position(allow_null=True)

    class Meta(Position.Meta):
        fields = [*Position.Meta.fields, "replaced_at", "task", "previous"]


class ChangeShape(Shape):
    """Has either a record or a judgement. Pass changes through `with_review_flags` first."""

    by = Signer()
    record = EditionLink(source="edition", allow_null=True)
    judgement = ChangedJudgement(allow_null=True)

    class Meta:
        model = Change
        fields = ["id", "kind", "at", "by", "note", "record", "judgement"]


def with_review_flags(changes: Iterable[Change]) -> list[Change]:
    changes = list(changes)
    made = [change.judgement for change in changes if change.judgement]
    judgements = [*made, *(judgement.previous for judgement in made if judgement.previous)]
    flagged = set(ReviewFlag.objects.filter(judgement__in=judgements).values_list("judgement", flat=True))
    for judgement in judgements:
        judgement.under_review = judgement.pk in flagged
    return changes
