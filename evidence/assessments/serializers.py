"""The one serializer of an assessment draft, whether it comes from the API, a file, the starter or the admin.

This checks types and sizes, and asks the database nothing. `checks.py` says whether the draft could be published.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from rest_framework import serializers
from rest_framework.settings import api_settings

from common.prose import PROSE_LIMIT, tidy
from common.slugs import SLUG_LENGTH, validate_slug
from evidence.models import Direction
from occupations.models import Fit, Group, OccupationCode
from occupations.models.task import MOST_TASKS

# Only a bound on size, with room for retired tasks. `checks.py` counts the current ones.
MOST_LISTED_TASKS = 10 * MOST_TASKS
MOST_JOB_TITLES = 100
MOST_STATEMENTS = 200
MOST_CITES = 50
MOST_FIELDS = 50
TITLE_LIMIT = 200
DESCRIPTION_LIMIT = 500
ANSWER_LIMIT = 1000

Content = dict[str, Any]


class Paragraphs(serializers.CharField):
    def __init__(self, max_length: int = PROSE_LIMIT, **kwargs: Any) -> None:
        super().__init__(**{"allow_blank": True, "required": False, "max_length": max_length, **kwargs})

    def to_internal_value(self, data: Any) -> str:
        return tidy(super().to_internal_value(data))


class Words(Paragraphs):
    def to_internal_value(self, data: Any) -> str:
        return " ".join(super().to_internal_value(data).split())


class Address(serializers.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=SLUG_LENGTH, validators=[validate_slug], **kwargs)


class Counted(serializers.ListField):
    def to_internal_value(self, data: Any) -> list[Any]:
        # ListField itself counts only after it has validated every item.
        if isinstance(data, list) and self.max_length and len(data) > self.max_length:
            self.fail("max_length", max_length=self.max_length)
        return super().to_internal_value(data)


class DistinctList(Counted):
    def to_internal_value(self, data: Any) -> list[Any]:
        return list(dict.fromkeys(super().to_internal_value(data)))


class DrawsOn(DistinctList):
    def __init__(self, unstated: str) -> None:
        help_text = (
            "Slugs of the published records that its words speak of, so that a correction to one reaches it. "
            f"An empty list means none. Null means not stated: {unstated}."
        )
        super().__init__(child=Address(), required=False, allow_null=True, max_length=MOST_CITES, help_text=help_text)

    def to_internal_value(self, data: Any) -> list[Any]:
        return sorted(super().to_internal_value(data))


class KnownFieldsOnly(serializers.Serializer[Any]):
    """Refuses a field that it does not know, so that a misspelt one is not silently lost."""

    def to_internal_value(self, data: Any) -> Any:
        unknown = sorted(data.keys() - self.fields.keys())[:MOST_FIELDS] if isinstance(data, Mapping) else []
        errors: dict[str, Any] = {name[:SLUG_LENGTH]: ["There is no such field."] for name in unknown}
        try:
            values = super().to_internal_value(data)
        except serializers.ValidationError as error:
            errors |= serializers.as_serializer_error(error)
        if errors:
            raise serializers.ValidationError(errors)
        return values


class DraftJudgement(KnownFieldsOnly):
    """A task's first judgement needs `direction`, `reason` and `would_change`."""

    direction = serializers.ChoiceField(
        Direction.choices,
        required=False,
        allow_blank=True,
        error_messages={
            "invalid_choice": f"“{{input}}” is not a direction. Choose from: {', '.join(Direction.values)}."
        },
    )
    reason = Paragraphs(help_text="Why, in words that somebody who does this task can follow.")
    limits = Paragraphs(help_text="What this judgement does not establish.")
    would_change = Paragraphs(help_text="The evidence that would make you judge otherwise.")
    cites = DistinctList(
        child=Address(),
        required=False,
        max_length=MOST_CITES,
        help_text="Slugs of published records. With none it is a platform inference.",
    )
    draws_on = DrawsOn("an inference then draws on every record of its task")
    withdrawal_reason = Paragraphs(help_text="Why earlier evidence that still stands is no longer cited. Public.")


class DraftTask(KnownFieldsOnly):
    """Known by its slug, or else its title. A new task needs `title` and `description`."""

    slug = Address(required=False, allow_blank=True)
    title = Words(TITLE_LIMIT, help_text="Short and plain: “Cleaning teeth”.")
    description = Words(DESCRIPTION_LIMIT, help_text="One sentence on what the work is.")
    statements = DistinctList(
        child=serializers.IntegerField(min_value=1, max_value=999_999_999),
        required=False,
        max_length=MOST_STATEMENTS,
        help_text="The ids of the O*NET task statements that it covers.",
    )
    retired = serializers.BooleanField(required=False, help_text="No longer part of the job.")
    judgement = DraftJudgement(required=False)


class AssessmentSerializer(KnownFieldsOnly):
    """`slug` or `onet_code` names the occupation. What is left out stays as it is."""

    slug = Address(required=False, allow_blank=True)
    title = Words(TITLE_LIMIT, help_text="As people say it, in the singular: “Truck driver”.")
    summary = Paragraphs(help_text="One or two sentences on what the job is.")
    group = Words(2, help_text="The SOC major group, such as 29. A new occupation takes it from its code.")
    onet_code = serializers.RegexField(
        f"^{OccupationCode.ONET_PATTERN.pattern}$",
        required=False,
        allow_blank=True,
        error_messages={"invalid": "An O*NET code looks like 15-1252.00."},
    )
    onet_fit = serializers.ChoiceField(
        Fit.choices, required=False, help_text="Exact, the default, only where the code means this very job."
    )
    job_titles = DistinctList(
        child=Words(TITLE_LIMIT, allow_blank=False, required=True),
        required=False,
        max_length=MOST_JOB_TITLES,
        help_text="What people would type to find it. The list replaces the present one.",
    )
    answer = Paragraphs(ANSWER_LIMIT, help_text="Two plain sentences on what is happening to the job.")
    check = Paragraphs(ANSWER_LIMIT, help_text="One thing that a reader can check in their own work.")
    draws_on = DrawsOn("the answer then draws on every record of the occupation")
    tasks: "serializers.ListSerializer[Any]" = serializers.ListSerializer(
        child=DraftTask(),
        required=False,
        max_length=MOST_LISTED_TASKS,
        help_text=f"Five to eight describe a job; {MOST_TASKS} is the most. Listing all sets their order.",
    )

    def validate_group(self, group: str) -> str:
        if group and group not in Group.values:
            raise serializers.ValidationError(f"“{group}” is not one of {', '.join(Group.values)}.")
        return group


# One for every draft, since building its fields takes longer than checking them. It keeps nothing between calls.
_SERIALIZER = AssessmentSerializer()


def clean_content(data: Any) -> Content:
    """The draft, tidied. Errors are keyed by their field's path, such as `tasks.0.judgement.reason`."""
    if not isinstance(data, Mapping):
        raise ValidationError("An assessment draft is an object, with fields such as slug, title and tasks.")
    try:
        return dict(_SERIALIZER.run_validation(data))
    except serializers.ValidationError as refusal:
        errors: dict[str, list[str]] = {}
        for path, message in _flatten(refusal.detail, ()):
            errors.setdefault(".".join(path) or NON_FIELD_ERRORS, []).append(message)
        raise ValidationError(errors) from None


def _flatten(errors: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    if isinstance(errors, str):
        yield path, str(errors)
        return
    for key, inner in errors.items() if isinstance(errors, Mapping) else enumerate(errors):
        is_step = key != api_settings.NON_FIELD_ERRORS_KEY and not isinstance(inner, str)
        yield from _flatten(inner, (*path, str(key)) if is_step else path)
