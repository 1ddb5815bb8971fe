"""A record: never without its limits, its provenance and its computed assessment."""

from collections import defaultdict
from collections.abc import Iterable

from rest_framework import serializers

from evidence import reading
from evidence.models import Change, Edition, EditionCitation, Effect, Judgement, Source
from volo.outlets.shapes.common import (
    EditionLink,
    Extended,
    Fields,
    OccupationLink,
    PageURL,
    Position,
    Shape,
    Signer,
    StageShape,
    TaskLink,
    TechnologyShape,
)


def describe(editions: Iterable[Edition]) -> list[Extended]:
    """Adds what the rest of the register says of each edition today. Load them `with_details()`."""
    editions = list(editions)
    record_ids = [edition.record_id for edition in editions]
    earlier, later = reading.earlier_editions(editions), reading.later_editions(record_ids)
    history = defaultdict(list)
    for each in Edition.objects.published().filter(record__in=record_ids).order_by("number"):
        history[each.record_id].append(each)
    notices = reading.notices(editions)
    task_ids = {bearing.task_id for edition in editions for bearing in edition.bearings.all()}
    judgements = {each.task_id: each for each in Judgement.objects.as_of(None).filter(task__in=task_ids)}
    return [
        Extended(
            edition,
            assessment=assessment,
            notices=notices.get(edition.pk, []),
            history=history[edition.record_id],
            earlier=earlier.get(edition.follows_id or 0),
            relation=edition.relation if edition.follows_id in earlier else None,
            later=later.get(edition.record_id, []),
            judged_bearings=[
                {"task": bearing.task, "effect": bearing.effect, "judgement": judgements.get(bearing.task_id)}
                for bearing in edition.bearings.all()
            ],
        )
        for edition, assessment in zip(editions, reading.assessments(editions), strict=True)
    ]


class SourceShape(Shape):
    class Meta:
        model = Source
        fields = Source.DETAILS


class CitationShape(Shape):
    source = SourceShape(source="document")  # type: ignore[assignment]
    source_retracted_at = serializers.DateTimeField(source="source.retracted_at", allow_null=True)
    source_retraction_note = serializers.CharField(source="source.retraction_note")
    verified_by = Signer(allow_null=True)

    class Meta:
        model = EditionCitation
        fields = [
            *("source", "source_retracted_at", "source_retraction_note"),
            *("tier", "verified_by", "verified_on", "read"),
        ]


class BearingShape(Fields):
    task = TaskLink()
    effect = serializers.ChoiceField(Effect.choices)
    judgement = Position(allow_null=True, help_text="The task’s current judgement, which may rest on other records.")


class AssessmentShape(Fields):
    """The computed answer to “Does it change the assessment?”."""

    changed = serializers.BooleanField()
    code = serializers.CharField()
    text = serializers.CharField()


class NoticeShape(Shape):
    by = Signer()

    class Meta:
        model = Change
        fields = ["kind", "note", "at", "by"]


class HistoryEntry(EditionLink):
    class Meta(EditionLink.Meta):
        fields = ["edition", "status", "kind", "note", "published_at", "url"]


class LaterRecord(EditionLink):
    class Meta(EditionLink.Meta):
        fields = [*EditionLink.Meta.fields, "relation"]


class RecordShape(EditionLink):
    id = serializers.IntegerField(source="record_id", help_text="Never changes, though the slug may.")
    url = PageURL()
    edition_url = PageURL("permalink", help_text="This very edition, for ever. Cite this.")
    notices = NoticeShape(many=True, help_text="Warnings to show with it, a retraction among them.")
    stage = StageShape()
    technology = TechnologyShape()
    occupations = OccupationLink(many=True)
    bearings = BearingShape(many=True, source="judged_bearings")
    assessment = AssessmentShape()
    citations = CitationShape(many=True)
    interpreted_by = Signer()
    cosigned_by = Signer(allow_null=True)
    follows = EditionLink(source="earlier", allow_null=True)
    relation = serializers.CharField(
        allow_null=True, help_text="Whether it updates, reverses or contradicts `follows`."
    )
    followed_by = LaterRecord(many=True, source="later")
    editions = HistoryEntry(many=True, source="history")

    class Meta(EditionLink.Meta):
        fields = [
            *("id", "slug", "url", "headline", "status", "notices", "edition", "edition_url", "published_at"),
            *("stage", "technology", "event_date", "reported_date", "region", "interested_party"),
            *("occupations", "bearings", "applies", "means", "not_shown", "check", "assessment"),
            *("tier", "citations", "interpreted_by", "interpreted_on", "cosigned_by", "cosigned_at"),
            *("follows", "relation", "followed_by", "editions"),
        ]
        extra_kwargs = {"check": {"source": "to_check"}}


class RecordSummary(RecordShape):
    """Enough to choose among records, and still no headline without its limits."""

    class Meta(RecordShape.Meta):
        fields = [
            *("slug", "url", "headline", "notices", "followed_by", "stage", "event_date", "occupations"),
            *("interested_party", "applies", "not_shown", "assessment", "tier", "interpreted_by"),
        ]
