"""What a proposal may say. It has the shape of a published record, less what only an editor can add."""

from collections.abc import Callable, Mapping
from typing import Any

from django.db import models
from django.utils import timezone
from rest_framework import serializers

from common.db.codes import CodesField
from common.prose import PROSE_LIMIT, ProseField
from evidence.assessments.serializers import AssessmentSerializer, Counted, KnownFieldsOnly
from evidence.authors import NAME_LIMIT
from evidence.dates import PartialDate, PartialDateField
from evidence.models import Bearing, Citation, Finding, Lead, Measure, Opened, Record, Scope, Source, Stage, Technology
from evidence.records.plain_fields import LOOKED_UP, MEASURE, RECORD_FIELDS
from occupations.models import Occupation, Task

MOST_LINKS = 50
MOST_MEASURES = 20
MOST_CODES = 250
MOST_AUTHORS = 5000
# The register decides these, whatever a proposal says. Honouring a slug would show which drafts exist.
OVERRULED = {"slug", "interpreted_by", "verified_by", *LOOKED_UP}
# In a serializer's context: the sender's `UnpublishedNames`.
UNPUBLISHED = "unpublished"


class PartialDateText(serializers.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**{**kwargs, "max_length": 60})

    def to_internal_value(self, data: Any) -> str:
        return PartialDate.parse(super().to_internal_value(data))


class Prose(serializers.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**{**kwargs, "max_length": PROSE_LIMIT})


class Reference(serializers.CharField):
    """Names something public. A draft gets the same answer as a name that nobody has used."""

    def __init__(self, noun: str, find: Callable[[str], models.QuerySet[Any]], **kwargs: Any) -> None:
        super().__init__(max_length=250, **kwargs)
        self.noun, self.find = noun, find

    def run_validation(self, data: Any = serializers.empty) -> Any:
        name = super().run_validation(data)
        if name is None or (found := self.find(name).first() or self.find_unpublished(name)):
            return name and found
        raise serializers.ValidationError(f"There is no {self.noun} “{name}”.")

    def find_unpublished(self, name: str) -> object:
        return None


class OccupationReference(Reference):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__("occupation", _occupations_called, **kwargs)

    def find_unpublished(self, name: str) -> object:
        return (own := self.context.get(UNPUBLISHED)) and own.occupation(name)


class TaskReference(Reference):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__("current task", _tasks_called, **kwargs)

    def find_unpublished(self, name: str) -> object:
        return (own := self.context.get(UNPUBLISHED)) and own.task(name)


def _occupations_called(slug: str) -> models.QuerySet[Occupation]:
    return Occupation.objects.filter(slugs__slug=slug)


def _published_as(slug: str) -> models.QuerySet[Record]:
    return Record.objects.filter(slugs__slug=slug)


def _tasks_called(reference: str) -> models.QuerySet[Task]:
    occupation, _, slug = reference.partition("/")
    return Task.objects.current().filter(occupation__slugs__slug=occupation, slug=slug)


class Codes(Counted):
    def __init__(self, field: CodesField, **kwargs: Any) -> None:
        options: dict[str, Any] = {"max_length": MOST_CODES, "default": tuple, **kwargs}
        super().__init__(child=serializers.CharField(max_length=40), **options)
        self.model_field = field

    def to_internal_value(self, data: Any) -> Any:
        return self.model_field.clean(super().to_internal_value(data), None)


class Strict(KnownFieldsOnly, serializers.ModelSerializer[Any]):
    serializer_field_mapping = {
        **serializers.ModelSerializer.serializer_field_mapping,
        PartialDateField: PartialDateText,
        ProseField: Prose,
    }

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping):
            data = {name: value for name, value in data.items() if name not in OVERRULED}
        return super().to_internal_value(data)


REQUIRED = {"required": True, "allow_blank": False}
TODAY_BY_DEFAULT = {"default": timezone.localdate, "allow_null": False}


class ProposedSource(Strict):
    """A document already on file, known by its identifier or address, is cited as it stands there."""

    authors = Counted(
        child=serializers.CharField(max_length=NAME_LIMIT),
        required=False,
        allow_null=True,
        max_length=MOST_AUTHORS,
        help_text="The names of people or bodies, as printed.",
    )

    class Meta:
        model = Source
        fields = Source.DETAILS

    def validate_authors(self, names: list[str] | None) -> Any:
        return Source._meta.get_field("authors").clean(names, None)


class ProposedMeasure(Strict):
    """A number as the source gives it. Every number in the headline should be the `value` of one."""

    class Meta:
        model = Measure
        fields = MEASURE
        extra_kwargs = {"unit": {"allow_null": True}}

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        measure = Measure(**attrs | {"unit": attrs.get("unit") or ""})
        measure.clean()
        return {name: getattr(measure, name) for name in attrs}


class ProposedCitation(Strict):
    """It is signed as verified by you, unless `opened` is "no"."""

    source = ProposedSource()  # type: ignore[assignment]
    measures = Counted(child=ProposedMeasure(), default=list, max_length=MOST_MEASURES)

    class Meta:
        model = Citation
        fields = ["source", "tier", "read", "opened", "verified_on", "measures"]
        extra_kwargs = {"verified_on": TODAY_BY_DEFAULT}

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not attrs.get("read") and attrs.get("opened") != Opened.NO:
            raise serializers.ValidationError({"read": ["Say exactly what you read, or that it was not opened."]})
        return attrs


class ProposedFinding(Strict):
    """One line on what the record says of one of its occupations, where they differ."""

    occupation = OccupationReference()

    class Meta:
        model = Finding
        fields = ["occupation", "text"]


class ProposedBearing(Strict):
    task = TaskReference(help_text="`occupation-slug/task-slug`, published or in a pending assessment of your own.")

    class Meta:
        model = Bearing
        fields = ["task", "effect"]


class ProposedRecord(Strict):
    stage = Reference("stage", lambda slug: Stage.objects.filter(slug=slug), help_text="A slug from `stages/`.")
    technology = Reference(
        "technology", lambda slug: Technology.objects.filter(slug=slug), help_text="A slug from `technologies/`."
    )
    occupations = Counted(
        child=OccupationReference(),
        default=list,
        max_length=MOST_LINKS,
        help_text="Slugs. At least one, unless the scope is groups or all.",
    )
    countries = Codes(Record.countries.field, help_text="ISO 3166-1 alpha-2 codes, such as IE.")
    groups = Codes(Record.groups.field, help_text="SOC major groups, such as 43, for a scope of groups.")
    findings = Counted(child=ProposedFinding(), default=list, max_length=MOST_LINKS)
    corrects = Reference(
        "published record",
        _published_as,
        required=False,
        allow_null=True,
        help_text="The slug of a published record that is wrong. Send the whole record as it should read.",
    )
    public_note = Prose(required=False, allow_blank=True, help_text="With `corrects`: what was wrong, for readers.")
    follows = Reference(
        "published record",
        _published_as,
        required=False,
        allow_null=True,
        help_text="The slug of a published record that this one updates, reverses or contradicts.",
    )
    citations = Counted(child=ProposedCitation(), min_length=1, max_length=MOST_LINKS)
    bearings = Counted(child=ProposedBearing(), default=list, max_length=MOST_LINKS)
    lead = serializers.IntegerField(
        required=False,
        allow_null=True,
        min_value=1,
        max_value=10**18,
        help_text="The id of the lead that it comes from.",
    )

    class Meta:
        model = Record
        fields = [
            *(*RECORD_FIELDS, "stage", "technology", "occupations", "findings", "citations", "bearings"),
            *("interpreted_on", "follows", "relation", "corrects", "public_note", "lead"),
        ]
        extra_kwargs = {
            **dict.fromkeys(("event_date", "applies", "means", "not_shown"), REQUIRED),
            "check": {**REQUIRED, "source": "to_check"},
            "interpreted_on": TODAY_BY_DEFAULT,
        }

    def get_fields(self) -> dict[str, Any]:
        fields: dict[str, Any] = super().get_fields()
        data = getattr(self, "initial_data", None)
        # Here rather than in `validate`, so that it is named at once with whatever else is missing.
        if isinstance(data, Mapping) and data.get("scope", Scope.OCCUPATIONS) == Scope.OCCUPATIONS:
            fields["occupations"].required, fields["occupations"].allow_empty = True, False
            fields["occupations"].default = serializers.empty
        return fields

    def validate_lead(self, pk: int | None) -> Lead | None:
        if pk is None:
            return None
        if lead := Lead.objects.filter(pk=pk).first():
            return lead
        raise serializers.ValidationError(f"There is no lead {pk}. It may have been merged into another.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        errors = {}
        if attrs.get("scope") == Scope.GROUPS and not attrs["groups"]:
            errors["groups"] = ["Give the groups that it is about."]
        if attrs.get("public_note") and not attrs.get("corrects"):
            errors["public_note"] = ["This goes with corrects."]
        found = [finding["occupation"] for finding in attrs["findings"]]
        if len(set(found)) < len(found) or not set(found) <= set(attrs["occupations"]):
            errors["findings"] = ["Give at most one for each of the record’s occupations, and none for any other."]
        if bool(attrs.get("follows")) != bool(attrs.get("relation")):
            errors["relation" if attrs.get("follows") else "follows"] = ["Give both follows and relation, or neither."]
        tasks = [bearing["task"] for bearing in attrs["bearings"]]
        if strays := [task.reference for task in tasks if task.occupation not in attrs["occupations"]]:
            errors["occupations"] = [f"Add the occupation of “{reference}”." for reference in strays]
        if len(set(tasks)) < len(tasks):
            errors["bearings"] = ["Give each task once."]
        if errors:
            raise serializers.ValidationError(errors)
        return attrs


class ProposedAssessment(AssessmentSerializer):
    """`slug` or `onet_code` names the occupation. What is left out stays as it is."""
