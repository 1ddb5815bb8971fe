"""The small parts that larger serializers share."""

from typing import Any

from rest_framework import serializers

from evidence.models import Contributor, Edition, Judgement, Stage, Technology
from occupations.models import Occupation, Task
from volo.api.serializers.json_writer import PageURL, writer

Fields = serializers.Serializer[Any]


class Extended:
    """An object with some attributes added, for a serializer that says more than the model holds."""

    def __init__(self, original: object, **added: object) -> None:
        vars(self).update(added, _original=original)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._original, name)


class ReadSerializer(serializers.ModelSerializer[Any]):
    """Only ever read, so the schema promises that every field is present."""

    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        for field in fields.values():
            field.read_only = True
        return fields

    def to_representation(self, instance: Any) -> dict[str, Any]:
        return writer(type(self))(instance, self.context.get("origin", ""))


class Signer(ReadSerializer):
    class Meta:
        model = Contributor
        fields = ["name", "kind"]


class ReviewSerializer(Fields):
    by = Signer()
    on = serializers.DateField()


def reviewed_field() -> ReviewSerializer:
    return ReviewSerializer(allow_null=True, help_text="The person who approved or signed off this version, if any.")


class NewerRecordsSerializer(Fields):
    count = serializers.IntegerField()
    url = PageURL("path", help_text="The page that lists exactly them. The list of records here takes the same query.")


def newer_field(**options: Any) -> NewerRecordsSerializer:
    help_text = "Records that came after these words, which no editor has confirmed since. Null if there are none."
    return NewerRecordsSerializer(allow_null=True, help_text=help_text, **options)


DRAFTING = ("drafted_by", "approved_by", "unreviewed")
CREDIT = ("author", *DRAFTING)


class Drafted(ReadSerializer):
    drafted_by = Signer(many=True, source="credit.drafters", help_text="Everybody whose words these are.")
    approved_by = Signer(source="credit.approved_by", allow_null=True, help_text="Null where nobody else approved it.")
    unreviewed = serializers.BooleanField(
        source="credit.is_unreviewed",
        help_text="A model drafted it, and no person has approved it whole or signed it off.",
    )


class Credited(Drafted):
    author = Signer(source="credit.author")


class StageSerializer(ReadSerializer):
    class Meta:
        model = Stage
        fields = ["slug", "name", "definition", "can_move"]
        extra_kwargs = {"can_move": {"help_text": "Whether evidence of this stage can move a judgement."}}


class TechnologySerializer(ReadSerializer):
    class Meta:
        model = Technology
        fields = ["slug", "name", "definition"]


class OccupationLink(ReadSerializer):
    url = PageURL()

    class Meta:
        model = Occupation
        fields = ["slug", "title", "url"]


class TaskLink(ReadSerializer):
    reference = serializers.CharField(help_text="`occupation-slug/task-slug`, as filters and proposals name it.")
    url = PageURL()

    class Meta:
        model = Task
        fields = ["id", "reference", "title", "description", "retired", "url"]


class EditionLink(ReadSerializer):
    edition = serializers.IntegerField(source="number")
    status = serializers.ChoiceField(["live", "superseded", "retracted"], source="state")
    url = PageURL("permalink")

    class Meta:
        model = Edition
        fields = ["slug", "headline", "edition", "status", "url"]


class Position(ReadSerializer):
    """The least that is ever said of a judgement."""

    under_review = serializers.BooleanField(
        source="is_flagged", help_text="Its evidence has changed since it was made."
    )

    class Meta:
        model = Judgement
        fields = ["id", "direction", "basis", "made_at", "under_review"]
        extra_kwargs = {"basis": {"help_text": "An inference is the editors’ own reasoning, and cites no evidence."}}
