"""What a proposal may say. It has the shape of a published record, less what only an editor can add."""

from collections.abc import Callable, Mapping
from typing import Any

from django.db import models
from django.utils import timezone
from rest_framework import serializers

from common.prose import PROSE_LIMIT, ProseField
from evidence.dates import PartialDate, PartialDateField
from evidence.models import Bearing, Citation, Record, Source, Stage, Technology
from occupations.models import Occupation, Task

MOST_LINKS = 50
# The register decides these, whatever a proposal says. Honouring a slug would show which drafts exist.
OVERRULED = {"slug", "interpreted_by", "verified_by"}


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
        if name is None or (found := self.find(name).first()):
            return name and found
        raise serializers.ValidationError(f"There is no {self.noun} “{name}”.")


def _tasks_called(reference: str) -> models.QuerySet[Task]:
    occupation, _, slug = reference.partition("/")
    return Task.objects.current().filter(occupation__slugs__slug=occupation, slug=slug)


class Strict(serializers.ModelSerializer[Any]):
    """Refuses a field that it does not know, so that a misspelt one is not silently lost."""

    serializer_field_mapping = {
        **serializers.ModelSerializer.serializer_field_mapping,
        PartialDateField: PartialDateText,
        ProseField: Prose,
    }

    def to_internal_value(self, data: Any) -> Any:
        unknown = data.keys() - self.fields.keys() - OVERRULED if isinstance(data, Mapping) else ()
        errors: dict[str, Any] = {name: ["There is no such field."] for name in sorted(unknown)}
        try:
            values = super().to_internal_value(data)
        except serializers.ValidationError as error:
            errors |= serializers.as_serializer_error(error)
        if errors:
            raise serializers.ValidationError(errors)
        return values


REQUIRED = {"required": True, "allow_blank": False}
TODAY_BY_DEFAULT = {"default": timezone.localdate, "allow_null": False}


class ProposedSource(Strict):
    """A document already on file, known by its identifier or address, is cited as it stands there."""

    class Meta:
        model = Source
        fields = Source.DETAILS


class ProposedCitation(Strict):
    source = ProposedSource()  # type: ignore[assignment]

    class Meta:
        model = Citation
        fields = ["source", "tier", "read", "verified_on"]
        extra_kwargs = {"read": REQUIRED, "verified_on": TODAY_BY_DEFAULT}


class ProposedBearing(Strict):
    task = Reference("current task", _tasks_called, help_text="`occupation-slug/task-slug`")

    class Meta:
        model = Bearing
        fields = ["task", "effect"]


class ProposedRecord(Strict):
    stage = Reference("stage", lambda slug: Stage.objects.filter(slug=slug), help_text="A slug from `stages/`.")
    technology = Reference(
        "technology", lambda slug: Technology.objects.filter(slug=slug), help_text="A slug from `technologies/`."
    )
    occupations = serializers.ListField(
        child=Reference("occupation", lambda slug: Occupation.objects.filter(slugs__slug=slug)),
        min_length=1,
        max_length=MOST_LINKS,
    )
    follows = Reference(
        "published record",
        lambda slug: Record.objects.filter(slugs__slug=slug),
        required=False,
        allow_null=True,
        help_text="The slug of a published record that this one updates, reverses or contradicts.",
    )
    citations = serializers.ListField(child=ProposedCitation(), min_length=1, max_length=MOST_LINKS)
    bearings = serializers.ListField(child=ProposedBearing(), default=list, max_length=MOST_LINKS)

    class Meta:
        model = Record
        fields = [
            *("headline", "stage", "technology", "event_date", "reported_date", "region", "interested_party"),
            *("occupations", "applies", "means", "not_shown", "check", "interpreted_on", "follows", "relation"),
            *("citations", "bearings"),
        ]
        extra_kwargs = {
            **dict.fromkeys(("event_date", "applies", "means", "not_shown"), REQUIRED),
            "check": {**REQUIRED, "source": "to_check"},
            "interpreted_on": TODAY_BY_DEFAULT,
        }

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        errors = {}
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
