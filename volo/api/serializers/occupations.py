"""An occupation, its tasks and their judgements; and what the register covers."""

from datetime import datetime

from django.utils import timezone
from rest_framework import serializers

from evidence import public
from evidence.models import Answer, EmptySearch, Scope
from evidence.public.occupations.borrowed import borrowed
from occupations.catalogue.classifications import ESCO_CREDIT
from occupations.models import Fit, Occupation, OccupationCode
from volo.api.serializers.common import (
    CREDIT,
    Credited,
    EditionLink,
    Extended,
    Fields,
    OccupationLink,
    ReadSerializer,
    Signer,
    StageSerializer,
    TaskLink,
    newer_field,
    reviewed_field,
)
from volo.api.serializers.judgements import CurrentJudgement, DrawsOnField, JudgementSerializer
from volo.search.job_titles.matcher import Match

NO_EVIDENCE_IS_NOT_SAFETY = (
    "Tasks are judged, never whole jobs. Where an occupation has no tasks, or a task no judgement, nothing is on "
    "file. That is not a sign of safety."
)


class CodeSerializer(ReadSerializer):
    class Meta:
        model = OccupationCode
        fields = ["scheme", "edition", "code", "fit"]


class OccupationSerializer(OccupationLink):
    assessed = serializers.BooleanField(
        source="is_assessed", help_text="Whether an editor has split it into tasks. False does not mean safe."
    )
    onet_code = serializers.CharField(source="onet_code.code", allow_null=True)
    onet_fit = serializers.ChoiceField(Fit.choices, source="onet_code.fit", allow_null=True)
    codes = CodeSerializer(many=True)

    class Meta(OccupationLink.Meta):
        fields = ["id", *OccupationLink.Meta.fields, "summary", "group", "assessed", "onet_code", "onet_fit", "codes"]


class ListedOccupationSerializer(OccupationSerializer):
    reviewed = reviewed_field()

    class Meta(OccupationSerializer.Meta):
        fields = [*OccupationSerializer.Meta.fields, "reviewed"]


class EmptySearchSerializer(ReadSerializer):
    by = Signer()

    class Meta:
        model = EmptySearch
        fields = ["searched_on", "note", "by"]


class TaskSerializer(TaskLink):
    judgement = CurrentJudgement(allow_null=True)
    earlier_judgements = JudgementSerializer(many=True, help_text="Newest first.")
    empty_search = EmptySearchSerializer(allow_null=True, help_text="The latest search for evidence that found none.")

    class Meta(TaskLink.Meta):
        fields = [*TaskLink.Meta.fields, "judgement", "earlier_judgements", "empty_search"]


class AnswerCredit(Credited):
    class Meta:
        model = Answer
        fields = ["made_at", *CREDIT]


class ClassificationSerializer(CodeSerializer):
    title = serializers.CharField()
    uri = serializers.CharField()
    relation = serializers.CharField(help_text="How this code stands to `onet_code`.")
    onet_code = serializers.CharField()

    class Meta(CodeSerializer.Meta):
        fields = [*CodeSerializer.Meta.fields, "title", "uri", "relation", "onet_code"]


class BorrowedSerializer(Fields):
    record = EditionLink(source="edition")
    stage = StageSerializer(source="edition.stage")
    scope = serializers.ChoiceField(Scope.choices, source="edition.scope")
    cautions = serializers.ListField(child=serializers.CharField())


class JudgedOccupation(OccupationSerializer):
    as_of = serializers.DateTimeField(allow_null=True, help_text="The moment described. Null means now.")
    may_change = serializers.BooleanField(help_text="False only where `as_of` is a period that is over.")
    caveat = serializers.CharField(default=NO_EVIDENCE_IS_NOT_SAFETY)
    job_titles = serializers.ListField(child=serializers.CharField())
    classifications = ClassificationSerializer(
        many=True, help_text="ISCO and ESCO codes that follow from its O*NET codes."
    )
    classifications_credit = serializers.CharField(help_text="Show it wherever you show one of them.")
    answer = serializers.CharField(
        source="answer.text",
        allow_null=True,
        help_text="What is happening to the job. Null if there is none, or a judgement or record has changed under it.",
    )
    check = serializers.CharField(source="answer.to_check", allow_null=True, help_text="What a reader can check.")
    draws_on = DrawsOnField("the answer then draws on every record of the occupation", source="answer.draws_on")
    newer_records = newer_field(source="answer.newer_records")
    answer_credit = AnswerCredit(source="answer", allow_null=True)
    reviewed = reviewed_field()
    tasks = TaskSerializer(many=True, source="judged_tasks")
    borrowed = BorrowedSerializer(
        many=True,
        help_text="The newest records about its whole group, or all work, that do not name it. They are no evidence "
        "on this occupation, and are in none of its counts.",
    )

    class Meta(OccupationSerializer.Meta):
        fields = [
            *OccupationSerializer.Meta.fields,
            *("job_titles", "as_of", "may_change", "caveat", "answer", "check", "answer_credit", "tasks", "borrowed"),
            *("classifications", "classifications_credit", "draws_on", "reviewed", "newer_records"),
        ]


def with_judged_tasks(occupation: Occupation, moment: datetime | None) -> Extended | None:
    """None where the occupation had not yet been added."""
    job = public.read_occupations([occupation.pk], moment)[occupation.pk]
    if not job.existed:
        return None
    weights = public.read_weights(job.tasks, moment)
    tasks = [
        Extended(
            row.task,
            judgement=row.judgement and Extended(row.judgement, weight=weights[row.task.id]),
            earlier_judgements=row.earlier,
            empty_search=row.empty_search,
        )
        for row in job.tasks
    ]
    broad = [Extended(line, cautions=[words for _, words in line.tags]) for line in borrowed(job, moment).lines]
    may_change, credit = not moment or moment > timezone.now(), ESCO_CREDIT if job.classifications else ""
    return Extended(job, judged_tasks=tasks, borrowed=broad, may_change=may_change, classifications_credit=credit)


class ResolutionSerializer(Fields):
    match = serializers.ChoiceField([match.value for match in Match])
    results = OccupationSerializer(many=True, source="occupations", help_text="Best first.")


class CoverageSerializer(Fields):
    records = serializers.IntegerField()
    assessed_occupations = serializers.IntegerField()
    catalogue_only_occupations = serializers.IntegerField()
    tasks = serializers.IntegerField()
    evidenced_tasks = serializers.IntegerField()
    inferred_tasks = serializers.IntegerField()
    unjudged_tasks = serializers.IntegerField()
    reviewed_occupations = serializers.IntegerField()
    caveat = serializers.CharField(default=NO_EVIDENCE_IS_NOT_SAFETY)
