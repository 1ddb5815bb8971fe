"""Notes: never without their status and review flag."""

from rest_framework import serializers

from evidence.models import Change, NoteFlag, NoteVersion, NoteVersionSection
from volo.outlets.shapes.common import CREDIT, Credited, EditionLink, Shape, Signer
from volo.outlets.shapes.writing import PageURL


class NoteLink(Shape):
    version = serializers.IntegerField(source="number")
    status = serializers.ChoiceField(["live", "superseded", "retracted"], source="state")
    under_review = serializers.BooleanField(help_text="A record that it cites has changed or fallen since.")
    url = PageURL()
    version_url = PageURL("permalink")

    class Meta:
        model = NoteVersion
        fields = ["slug", "question", "version", "status", "under_review", "url", "version_url"]


class NoteSummary(NoteLink):
    class Meta(NoteLink.Meta):
        fields = [*NoteLink.Meta.fields, "published_at", "answer"]


class NoteSectionShape(Shape):
    cites = EditionLink(many=True, source="editions")

    class Meta:
        model = NoteVersionSection
        fields = ["heading", "text", "cites"]


class NoteFlagShape(Shape):
    explanation = serializers.CharField(source="cause.label")

    class Meta:
        model = NoteFlag
        fields = ["cause", "explanation", "raised_at"]


class NoteChangeShape(Shape):
    by = Signer()
    version = serializers.IntegerField(source="version.number")

    class Meta:
        model = Change
        fields = ["kind", "at", "by", "note", "version"]


class NoteShape(Credited, NoteSummary):
    sections = NoteSectionShape(many=True)
    review_flags = NoteFlagShape(many=True, source="flags")
    changes = NoteChangeShape(many=True, help_text="Of every version, newest first.")

    class Meta(NoteSummary.Meta):
        fields = [*NoteSummary.Meta.fields, "sections", "not_shown", "review_flags", *CREDIT, "changes"]
