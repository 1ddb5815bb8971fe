"""A record: never without its limits, its provenance and its computed assessment."""

from rest_framework import serializers

from evidence.models import Change, EditionCitation, EditionMeasure, Effect, Opened, Source
from evidence.numbers.values import FIGURES
from evidence.records.plain_fields import LATER_FIELDS, LOOKED_UP, MEASURE
from volo.api.serializers.common import (
    DRAFTING,
    Drafted,
    EditionLink,
    Fields,
    OccupationLink,
    Position,
    ReadSerializer,
    Signer,
    StageSerializer,
    TaskLink,
    TechnologySerializer,
    reviewed_field,
)
from volo.api.serializers.json_writer import PageURL

ENTERED = "Who put that name to these words, where its owner did not sign them. Null in editions that predate this."


class SourceSerializer(ReadSerializer):
    authors = serializers.ListField(child=serializers.CharField(), help_text="As printed. Empty means not stated.")

    class Meta:
        model = Source
        fields = Source.DETAILS


class MeasureSerializer(ReadSerializer):
    number = serializers.FloatField(allow_null=True, help_text=FIGURES["number"])
    unit = serializers.CharField(allow_null=True, help_text=FIGURES["unit"])
    lookup = serializers.CharField(allow_null=True, help_text=LOOKED_UP["lookup"])
    found_url = serializers.CharField(allow_null=True, help_text=LOOKED_UP["found_url"])
    found_on = serializers.DateField(allow_null=True, help_text=LOOKED_UP["found_on"])

    class Meta:
        model = EditionMeasure
        fields = [*MEASURE, *LOOKED_UP]
        ref_name = "RecordMeasure"


class FindingSerializer(Fields):
    occupation = serializers.CharField(source="occupation.slug")
    text = serializers.CharField()


class ArchivedSerializer(Fields):
    url = serializers.CharField()
    captured_on = serializers.DateField()
    accepted_at = serializers.DateTimeField()


class CitationSerializer(ReadSerializer):
    source = SourceSerializer(source="document")  # type: ignore[assignment]
    source_retracted_at = serializers.DateTimeField(source="retracted_at", allow_null=True)
    source_retraction_note = serializers.CharField(source="retraction_note")
    verified_by = Signer(allow_null=True)
    verification_entered_by = Signer(allow_null=True, help_text=ENTERED)
    opened = serializers.ChoiceField(Opened.choices, allow_blank=True, help_text="Empty means not stated.")
    measures = MeasureSerializer(many=True)
    archived = ArchivedSerializer(allow_null=True, help_text="A copy of its address that an editor accepted later.")

    class Meta:
        model = EditionCitation
        fields = [
            *("source", "source_retracted_at", "source_retraction_note"),
            *("tier", "verified_by", "verified_on", "verification_entered_by"),
            *("read", "opened", "measures", "archived"),
        ]


class BearingSerializer(Fields):
    task = TaskLink()
    effect = serializers.ChoiceField(Effect.choices)
    judgement = Position(allow_null=True, help_text="The task’s current judgement, which may rest on other records.")


class AssessmentSerializer(Fields):
    """The computed answer to “Does it change the assessment?”."""

    changed = serializers.BooleanField()
    code = serializers.CharField()
    text = serializers.CharField()


class NoticeSerializer(ReadSerializer):
    by = Signer(allow_null=True, help_text="Null for a warning that follows from a retracted source.")

    class Meta:
        model = Change
        fields = ["kind", "note", "at", "by"]


class HistoryEntry(EditionLink):
    class Meta(EditionLink.Meta):
        fields = ["edition", "status", "kind", "note", "published_at", "url"]


class LaterRecord(EditionLink):
    class Meta(EditionLink.Meta):
        fields = [*EditionLink.Meta.fields, "relation"]


class RecordSerializer(EditionLink, Drafted):
    id = serializers.IntegerField(source="record_id", help_text="Never changes, though the slug may.")
    url = PageURL()
    edition_url = PageURL("permalink", help_text="This very edition, for ever. Cite this.")
    notices = NoticeSerializer(many=True, help_text="Warnings to show with it, a retraction among them.")
    stage = StageSerializer()
    technology = TechnologySerializer()
    occupations = OccupationLink(many=True)
    bearings = BearingSerializer(many=True)
    findings = FindingSerializer(many=True)
    countries = serializers.ListField(child=serializers.CharField(), help_text="ISO 3166-1 alpha-2 codes.")
    groups = serializers.ListField(child=serializers.CharField(), help_text="SOC major groups, for that scope.")
    assessment = AssessmentSerializer()
    citations = CitationSerializer(many=True)
    interpreted_by = Signer()
    interpretation_entered_by = Signer(allow_null=True, help_text=ENTERED)
    cosigned_by = Signer(allow_null=True)
    follows = EditionLink(source="earlier", allow_null=True)
    relation = serializers.CharField(
        source="public_relation", allow_null=True, help_text="Whether it updates, reverses or contradicts `follows`."
    )
    followed_by = LaterRecord(many=True, source="later")
    editions = HistoryEntry(many=True, source="history")
    reviewed = reviewed_field()
    reviewer_read_sources = serializers.BooleanField(
        source="reviewed.read_sources",
        allow_null=True,
        help_text="Whether that person said they read its sources.",
    )

    class Meta(EditionLink.Meta):
        fields = [
            *("id", "slug", "url", "headline", "status", "notices", "edition", "edition_url", "published_at"),
            *("stage", "technology", "event_date", "event_end", "reported_date", "countries", "region"),
            *("interested_party", "scope", "groups", "occupations", "findings"),
            *("bearings", "applies", "means", "not_shown", "check", "assessment"),
            *("tier", "citations", "interpreted_by", "interpreted_on", "interpretation_entered_by"),
            *("cosigned_by", "cosigned_at"),
            *("follows", "relation", "followed_by", "editions", *DRAFTING, *LATER_FIELDS),
            *("reviewed", "reviewer_read_sources"),
        ]
        extra_kwargs = {"check": {"source": "to_check"}}


class RecordSummary(RecordSerializer):
    """Enough to choose among records, and still no headline without its limits."""

    class Meta(RecordSerializer.Meta):
        fields = [
            *("slug", "url", "headline", "notices", "followed_by", "stage", "event_date", "event_end", "countries"),
            *("scope", "groups", "occupations", "findings"),
            *("interested_party", "applies", "not_shown", "assessment", "tier", "interpreted_by"),
            *("interpretation_entered_by", *DRAFTING, *LATER_FIELDS, "reviewed"),
        ]
