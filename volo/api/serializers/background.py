"""What others have published about an occupation. It is kept apart because it is never evidence."""

from typing import Any

from rest_framework import serializers

from occupations.catalogue.queries import Profile, profiles
from occupations.models import Dataset, Figure, Measure, Occupation, Statement
from volo.api.serializers.common import Extended, Fields, ReadSerializer
from volo.api.serializers.occupations import CodeSerializer
from volo.exports.onet_credit import onet_credit

NOT_EVIDENCE = (
    "These are their publishers’ figures and estimates, each on its own scale. None is evidence of change or a chance "
    "of losing the job. Where a code’s fit is “nearest”, they describe a similar job, not this one."
)


class DatasetSerializer(ReadSerializer):
    class Meta:
        model = Dataset
        fields = ["title", "publisher", "date", "licence", "url"]


class MeasureSerializer(ReadSerializer):
    dataset = DatasetSerializer()

    class Meta:
        model = Measure
        fields = ["name", "meaning", "unit", "dataset"]


class FigureSerializer(ReadSerializer):
    measure = MeasureSerializer()

    class Meta:
        model = Figure
        fields = ["value", "label", "measure"]
        extra_kwargs = {"value": {"help_text": "Null is not zero: `label` says what stands in its place."}}


class OccupationFigure(FigureSerializer):
    broader = serializers.BooleanField(help_text="Whether `subject` takes in other occupations too.")

    class Meta(FigureSerializer.Meta):
        fields = ["subject", "subject_title", "broader", *FigureSerializer.Meta.fields]


class StatementSerializer(ReadSerializer):
    figures = FigureSerializer(many=True)

    class Meta:
        model = Statement
        fields = ["id", "text", "kind", "figures"]


class ProfileSerializer(Fields):
    code = CodeSerializer()
    title = serializers.CharField(source="entry.title", allow_null=True)
    figures = OccupationFigure(many=True)
    statements = StatementSerializer(many=True)


class BackgroundSerializer(Fields):
    caveat = serializers.CharField()
    credit = serializers.CharField()
    profiles = ProfileSerializer(many=True, help_text="One for each O*NET code about which something was imported.")


def background(occupation: Occupation) -> dict[str, Any]:
    return {"caveat": NOT_EVIDENCE, "credit": onet_credit(), "profiles": map(_flattened, profiles(occupation))}


def _flattened(profile: Profile) -> Extended:
    found = profile.figures
    figures = [*found.amounts, *(position.figure for position in found.positions), *found.unplaced, *found.outlook]
    return Extended(
        profile,
        figures=[Extended(figure, broader=figure.subject in found.broader) for figure in figures],
        statements=[Extended(statement, figures=its) for statement, its in profile.statements],
    )
