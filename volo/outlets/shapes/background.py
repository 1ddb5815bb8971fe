"""What others have published about an occupation. It is kept apart because it is never evidence."""

from typing import Any

from rest_framework import serializers

from occupations.catalogue.showing import Profile, profiles
from occupations.models import Dataset, Figure, Measure, Occupation, Statement
from volo.outlets.credits import onet_credit
from volo.outlets.shapes.common import Extended, Fields, Shape
from volo.outlets.shapes.occupations import CodeShape

NOT_EVIDENCE = (
    "These are their publishers’ figures and estimates, each on its own scale. None is evidence of change or a chance "
    "of losing the job. Where a code’s fit is “nearest”, they describe a similar job, not this one."
)


class DatasetShape(Shape):
    class Meta:
        model = Dataset
        fields = ["title", "publisher", "date", "licence", "url"]


class MeasureShape(Shape):
    dataset = DatasetShape()

    class Meta:
        model = Measure
        fields = ["name", "meaning", "unit", "dataset"]


class FigureShape(Shape):
    measure = MeasureShape()

    class Meta:
        model = Figure
        fields = ["value", "label", "measure"]
        extra_kwargs = {"value": {"help_text": "Null is not zero: `label` says what stands in its place."}}


class OccupationFigure(FigureShape):
    broader = serializers.BooleanField(help_text="Whether `subject` takes in other occupations too.")

    class Meta(FigureShape.Meta):
        fields = ["subject", "subject_title", "broader", *FigureShape.Meta.fields]


class StatementShape(Shape):
    figures = FigureShape(many=True)

    class Meta:
        model = Statement
        fields = ["id", "text", "kind", "figures"]


class ProfileShape(Fields):
    code = CodeShape()
    title = serializers.CharField(source="entry.title", allow_null=True)
    figures = OccupationFigure(many=True)
    statements = StatementShape(many=True)


class BackgroundShape(Fields):
    caveat = serializers.CharField()
    credit = serializers.CharField()
    profiles = ProfileShape(many=True, help_text="One for each O*NET code about which something was imported.")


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
