"""Judgements and the changes to them: never without their basis, date and review flag."""

from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from evidence.models import Change, Ground, ReviewFlag
from volo.api.serializers.common import (
    CREDIT,
    Credited,
    EditionLink,
    Position,
    ReadSerializer,
    Signer,
    TaskLink,
    newer_field,
)
from volo.api.serializers.notes import NoteLink

_OF_ITS_TASK = "an inference then draws on every record of its task"


@extend_schema_field(OpenApiTypes.STR)
class _Slug(serializers.ReadOnlyField):
    def to_representation(self, value: Any) -> str:
        return str(value.slug)


class DrawsOnField(serializers.ListField):
    def __init__(self, unstated: str, **kwargs: Any) -> None:
        help_text = f"Slugs of the records that it says it draws on. Null where that is not stated: {unstated}."
        super().__init__(child=_Slug(), allow_null=True, help_text=help_text, **kwargs)


class GroundSerializer(ReadSerializer):
    record = EditionLink(source="edition")

    class Meta:
        model = Ground
        fields = ["record", "stood"]
        extra_kwargs = {"stood": {"help_text": "False for a record cited as context, which could not carry it."}}


class FlagSerializer(ReadSerializer):
    explanation = serializers.CharField()
    record = serializers.CharField(help_text="The slug of the record that changed.")

    class Meta:
        model = ReviewFlag
        fields = ["cause", "explanation", "raised_at", "record"]


class JudgementSerializer(Credited, Position):
    cites = GroundSerializer(many=True, source="grounds")
    review_flags = FlagSerializer(many=True, source="flags")
    draws_on = DrawsOnField(_OF_ITS_TASK)

    class Meta(Position.Meta):
        fields = [
            *Position.Meta.fields,
            *("review_flags", "reason", "would_change", "limits", "withdrawal_reason", *CREDIT, "cites", "draws_on"),
        ]


class CurrentJudgement(JudgementSerializer):
    weight = serializers.CharField(help_text="What its evidence amounts to, in words. Quote it with the judgement.")
    newer_records = newer_field()

    class Meta(JudgementSerializer.Meta):
        fields = [*JudgementSerializer.Meta.fields, "weight", "newer_records"]


class ChangedJudgement(Credited, Position):
    task = TaskLink()
    previous = Position(allow_null=True)
    draws_on = DrawsOnField(_OF_ITS_TASK)

    class Meta(Position.Meta):
        fields = [*Position.Meta.fields, "replaced_at", "task", "previous", "limits", *CREDIT, "draws_on"]


class ChangeSerializer(ReadSerializer):
    """Has one of a record, a judgement and a version of a note."""

    by = Signer()
    record = EditionLink(source="edition", allow_null=True)
    judgement = ChangedJudgement(allow_null=True)
    note_version = NoteLink(allow_null=True)

    class Meta:
        model = Change
        fields = ["id", "kind", "at", "by", "note", "record", "judgement", "note_version"]
