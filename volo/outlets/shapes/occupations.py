"""An occupation, its tasks and their judgements; and what the register covers."""

from datetime import datetime

from rest_framework import serializers

from evidence import reading
from evidence.models import EmptySearch
from occupations.models import Fit, JobTitle, Occupation, OccupationCode
from volo.outlets.shapes.common import Extended, Fields, OccupationLink, Shape, Signer, TaskLink
from volo.outlets.shapes.judgements import JudgementShape
from volo.search.titles import Match

NO_EVIDENCE_IS_NOT_SAFETY = (
    "Tasks are judged, never whole jobs. Where an occupation has no tasks, or a task no judgement, nothing is on "
    "file. That is not a sign of safety."
)


class CodeShape(Shape):
    class Meta:
        model = OccupationCode
        fields = ["scheme", "edition", "code", "fit"]


class OccupationShape(OccupationLink):
    assessed = serializers.BooleanField(
        source="is_assessed", help_text="Whether an editor has split it into tasks. False does not mean safe."
    )
    onet_code = serializers.CharField(source="onet_code.code", allow_null=True)
    onet_fit = serializers.ChoiceField(Fit.choices, source="onet_code.fit", allow_null=True)
    codes = CodeShape(many=True)

    class Meta(OccupationLink.Meta):
        fields = ["id", *OccupationLink.Meta.fields, "summary", "group", "assessed", "onet_code", "onet_fit", "codes"]


class EmptySearchShape(Shape):
    by = Signer()

    class Meta:
        model = EmptySearch
        fields = ["searched_on", "note", "by"]


class TaskShape(TaskLink):
    judgement = JudgementShape(allow_null=True)
    earlier_judgements = JudgementShape(many=True, help_text="Newest first.")
    empty_search = EmptySearchShape(allow_null=True, help_text="The latest search for evidence that found none.")

    class Meta(TaskLink.Meta):
        fields = [*TaskLink.Meta.fields, "judgement", "earlier_judgements", "empty_search"]


class JudgedOccupation(OccupationShape):
    as_of = serializers.DateTimeField(allow_null=True, help_text="The moment described. Null means now.")
    caveat = serializers.CharField(default=NO_EVIDENCE_IS_NOT_SAFETY)
    job_titles = serializers.SlugRelatedField[JobTitle](slug_field="title", many=True, read_only=True)
    tasks = TaskShape(many=True, source="judged_tasks")

    class Meta(OccupationShape.Meta):
        fields = [*OccupationShape.Meta.fields, "job_titles", "as_of", "caveat", "tasks"]


def with_judged_tasks(occupation: Occupation, moment: datetime | None) -> Extended | None:
    """None where the occupation had not yet been added."""
    if not reading.as_worded([occupation], moment):
        return None
    tasks = [
        Extended(row.task, judgement=row.judgement, earlier_judgements=row.earlier, empty_search=row.empty_search)
        for row in reading.judged_tasks(occupation, moment)
    ]
    assessed = any(not task.retired for task in tasks)
    return Extended(occupation, as_of=moment, is_assessed=assessed, judged_tasks=tasks)


class ResolutionShape(Fields):
    match = serializers.ChoiceField([match.value for match in Match])
    results = OccupationShape(many=True, source="occupations", help_text="Best first.")


class CoverageShape(Fields):
    records = serializers.IntegerField()
    assessed_occupations = serializers.IntegerField()
    catalogue_only_occupations = serializers.IntegerField()
    tasks = serializers.IntegerField()
    evidenced_tasks = serializers.IntegerField()
    inferred_tasks = serializers.IntegerField()
    unjudged_tasks = serializers.IntegerField()
    caveat = serializers.CharField(default=NO_EVIDENCE_IS_NOT_SAFETY)
