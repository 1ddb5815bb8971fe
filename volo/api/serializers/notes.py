"""Notes: never without their status and review flag."""

from rest_framework import serializers

from evidence.models import Change, NoteFlag, NoteVersion, NoteVersionSection
from volo.api.serializers.common import (
    CREDIT,
    Credited,
    EditionLink,
    ReadSerializer,
    Signer,
    newer_field,
    reviewed_field,
)
from volo.api.serializers.json_writer import PageURL


class NoteLink(ReadSerializer):
    version = serializers.IntegerField(source="number")
    status = serializers.ChoiceField(["live", "superseded", "retracted"], source="state")
    under_review = serializers.BooleanField(help_text="A record that it cites has changed or fallen since.")
    url = PageURL()
    version_url = PageURL("permalink")

    class Meta:
        model = NoteVersion
        fields = ["slug", "question", "version", "status", "under_review", "url", "version_url"]


class NoteSummary(NoteLink):
    reviewed = reviewed_field()

    class Meta(NoteLink.Meta):
        fields = [*NoteLink.Meta.fields, "published_at", "answer", "reviewed"]


class NoteSectionSerializer(ReadSerializer):
    cites = EditionLink(many=True, source="editions")

    class Meta:
        model = NoteVersionSection
        fields = ["heading", "text", "cites"]


class NoteFlagSerializer(ReadSerializer):
    explanation = serializers.CharField(source="cause.label")

    class Meta:
        model = NoteFlag
        fields = ["cause", "explanation", "raised_at"]


class NoteChangeSerializer(ReadSerializer):
    by = Signer()
    version = serializers.IntegerField(source="version.number")

    class Meta:
        model = Change
        fields = ["kind", "at", "by", "note", "version"]


class NoteSerializer(Credited, NoteSummary):
    sections = NoteSectionSerializer(many=True)
    review_flags = NoteFlagSerializer(many=True, source="flags")
    changes = NoteChangeSerializer(many=True, help_text="Of every version, newest first.")
    newer_records = newer_field()

    class Meta(NoteSummary.Meta):
        fields = [
            *NoteSummary.Meta.fields,
            "sections",
            "not_shown",
            "review_flags",
            *CREDIT,
            "changes",
            "newer_records",
        ]
