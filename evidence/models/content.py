"""What a record says. The working copy and its frozen editions share these fields, so one template shows both."""

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.db.models.functions import Length, Substr
from django.utils.translation import gettext_lazy as _
from django_countries import countries as all_countries

from common.db.codes import CodesField
from common.db.constraints import filled, one_of, together
from common.prose import ProseField
from evidence.dates import PartialDateField, validate_not_future, well_formed
from evidence.models.contributor import Contributor
from evidence.models.source import Source
from occupations.models import Group, Occupation, Task

PROSE_SECTIONS = ("applies", "means", "not_shown", "to_check")


class Relation(models.TextChoices):
    UPDATES = "updates", _("updates")
    REVERSES = "reverses", _("reverses")
    CONTRADICTS = "contradicts", _("contradicts")


class EditionKind(models.TextChoices):
    FIRST = "first", _("First publication")
    TYPO = "typo", _("Typo fix")
    UPDATE = "update", _("Update")
    CORRECTION = "correction", _("Correction")


class Tier(models.TextChoices):
    PRIMARY = "primary", _("Primary")
    SECONDARY = "secondary", _("Secondary")


class Opened(models.TextChoices):
    """How much of a cited source was seen. Empty means not stated."""

    WHOLE = "whole", _("All of it")
    PART = "part", _("Part of it")
    NO = "no", _("Not opened")


class Scope(models.TextChoices):
    OCCUPATIONS = "occupations", _("Named occupations")
    GROUPS = "groups", _("Whole groups of occupations")
    ALL = "all", _("All work")


class Design(models.TextChoices):
    """How it was found out. Empty means not stated."""

    RANDOMISED = "randomised", _("Randomised")
    QUASI_EXPERIMENTAL = "quasi-experimental", _("Quasi-experimental")
    OBSERVATIONAL = "observational", _("Observational")
    SURVEY = "survey", _("Survey")
    SELF_REPORT = "self-report", _("Self-report")


class Effect(models.TextChoices):
    AUTOMATION = "automation", _("Points to automation")
    AUGMENTATION = "augmentation", _("Points to augmentation")
    AGAINST = "against", _("Cuts against automation")
    MIXED = "mixed", _("Mixed")
    UNTESTED = "untested", _("Does not test this task")


def _entered_by() -> "models.ForeignKey[Contributor | None, Contributor | None]":
    """Who put another's name to these words. Empty for a person's own signature, and where it was never recorded."""
    return models.ForeignKey(Contributor, models.PROTECT, null=True, editable=False, related_name="+", db_index=False)


def _entered_for_another(name: str, entered_by: str) -> models.CheckConstraint:
    another = Q(**{f"{name}__isnull": False}) & ~Q(**{entered_by: models.F(name)})
    return models.CheckConstraint(name="%(class)s_entered_for_another", condition=Q(**{entered_by: None}) | another)


class RecordContent(models.Model):
    headline = models.CharField(max_length=300, help_text="What happened, in one line that the source supports.")
    event_date = PartialDateField(
        blank=True,
        validators=[validate_not_future],
        help_text="When it happened, no more exactly than you know: 2024, 2024-03 or 2024-03-15.",
    )
    event_end = PartialDateField(
        "end date", blank=True, validators=[validate_not_future], help_text="When it ended, if it ran for a period."
    )
    reported_date = PartialDateField(
        blank=True, validators=[validate_not_future], help_text="When it became public, if that was another day."
    )
    countries = CodesField(options=lambda: all_countries, help_text="Where it happened or was measured.")
    region = models.CharField(max_length=200, blank=True, help_text="A state, city or other finer detail.")
    scope = models.CharField(
        max_length=12,
        choices=Scope,
        default=Scope.OCCUPATIONS,
        help_text="Whom it is about. It counts only for the occupations that it names, and is shown as borrowed on "
        "the rest.",
    )
    groups = CodesField(options=lambda: Group.choices)
    interested_party = models.CharField(
        max_length=500,
        blank=True,
        help_text="Who gains if the claim is believed, such as a vendor testing its product.",
    )
    design = models.CharField(
        max_length=20, choices=Design, blank=True, help_text="How it was found out. Empty means not stated."
    )
    applies = ProseField(
        "where this applies",
        blank=True,
        help_text="What was measured, on whom, its limits, and who gains from the claim. Say if a figure is "
        "self-reported.",
    )
    means = ProseField(
        "what this means",
        blank=True,
        help_text="What somebody in this job should take from it, and no more than the source supports.",
    )
    not_shown = ProseField(
        "what it does not yet show",
        blank=True,
        help_text="The conclusion that a hurried reader would wrongly draw. Exposure, postings and workload "
        "equivalents are not jobs lost.",
    )
    # "check" in files and the API. Django's models already have a method of that name.
    to_check = ProseField(
        "what you can check",
        blank=True,
        help_text="One concrete thing that a reader can test against their own work. It is also shown alone, on "
        "the occupation’s page.",
    )
    interpreted_on = models.DateField(null=True, blank=True, validators=[validate_not_future])
    interpretation_entered_by = _entered_by()
    relation = models.CharField(
        max_length=20,
        choices=Relation,
        blank=True,
        help_text="Once this is published, a record that it reverses no longer stands as evidence.",
    )

    class Meta:
        abstract = True
        constraints = [
            well_formed("event_date"),
            well_formed("event_end"),
            well_formed("reported_date"),
            one_of("scope", Scope),
            one_of("design", Design, blank=True),
            _entered_for_another("interpreted_by", "interpretation_entered_by"),
            models.CheckConstraint(
                name="%(class)s_ends_after_it_starts",
                condition=Q(event_end="")
                | (~Q(event_date="") & Q(event_end__gte=Substr("event_date", 1, Length("event_end")))),
            ),
            models.CheckConstraint(name="%(class)s_groups_suit_scope", condition=Q(groups="") | Q(scope=Scope.GROUPS)),
            one_of("relation", Relation, blank=True),
            models.CheckConstraint(
                name="%(class)s_link_is_complete",
                condition=Q(follows=None, relation="") | (Q(follows__isnull=False) & ~Q(relation="")),
                violation_error_message="To link an earlier record, choose both the record and the relation.",
            ),
        ]

    def clean(self) -> None:
        """The same as two of the constraints, but told at the field."""
        errors = {}
        if self.event_end and not self.event_date:
            errors["event_end"] = "There is an end but no start. Give the event date too."
        elif self.event_end and self.event_end < self.event_date[: len(self.event_end)]:
            errors["event_end"] = f"It cannot end before it starts, in {self.event_date}."
        if self.groups and self.scope != Scope.GROUPS:
            errors["groups"] = "Groups go with a scope of whole groups. Change the scope, or take the groups off."
        if errors:
            raise ValidationError(errors)


class CitationContent(models.Model):
    source = models.ForeignKey(Source, models.PROTECT)
    tier = models.CharField(
        max_length=10,
        choices=Tier,
        help_text="Primary: from the party that acted, or the authority of record. Anything else is secondary.",
    )
    verified_by = models.ForeignKey(
        Contributor,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="Who opened the source and checked the record against it. Readers are told who entered any "
        "name but their own.",
    )
    verified_on = models.DateField(null=True, blank=True, validators=[validate_not_future])
    verification_entered_by = _entered_by()
    read = ProseField(
        "what was read", blank=True, help_text="Exactly what: “the abstract and table 2”, “the full ruling”."
    )
    opened = models.CharField(max_length=5, choices=Opened, blank=True, help_text="How much of the source was seen.")

    class Meta:
        abstract = True
        ordering = ["tier", "pk"]
        constraints = [
            one_of("tier", Tier),
            one_of("opened", Opened, blank=True),
            together("verified_by", "verified_on"),
            _entered_for_another("verified_by", "verification_entered_by"),
            models.CheckConstraint(
                name="%(class)s_was_opened_if_verified",
                condition=Q(verified_by=None) | ~Q(opened=Opened.NO),
                violation_error_message="A source that was not opened is not verified. Take the verification off.",
            ),
            models.CheckConstraint(
                name="%(class)s_says_what_was_read",
                condition=Q(verified_by=None) | ~Q(read=""),
                violation_error_message="Say what was read when the source was verified.",
            ),
        ]

    def __str__(self) -> str:
        return str(self.source)


class BearingContent(models.Model):
    task = models.ForeignKey(Task, models.PROTECT)
    effect = models.CharField("bearing", max_length=20, choices=Effect)

    class Meta:
        abstract = True
        ordering = ["pk"]
        constraints = [one_of("effect", Effect)]

    def __str__(self) -> str:
        return str(self.task)


class FindingContent(models.Model):
    """What the record says about one of its occupations, where they differ."""

    occupation = models.ForeignKey(Occupation, models.PROTECT, related_name="+")
    text = models.CharField("finding", max_length=300)

    class Meta:
        abstract = True
        ordering = ["pk"]
        constraints = [filled("text")]

    def __str__(self) -> str:
        return self.text
