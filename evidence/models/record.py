"""The working copy, which only staff see."""

import re

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import F, Q

from common.db.constraints import filled, together
from common.db.declarations import Declaration
from common.db.rows import rows
from common.prose import ProseField
from common.slugs import SLUG_LENGTH, SlugField, free_slug, slug_from
from evidence.models.content import (
    BearingContent,
    CitationContent,
    EditionKind,
    FindingContent,
    RecordContent,
)
from evidence.models.contributor import Contributor
from evidence.models.measure import MeasureContent
from evidence.models.source import Source
from evidence.models.vocabulary import Stage, Technology
from occupations.models import Occupation


@Declaration(public=False, frozen=False)
class Record(RecordContent):
    """One dated event. A draft needs only a headline; `acts.submit` asks for the rest."""

    slug = SlugField(
        unique=True,
        blank=True,
        help_text="The page’s address. Unless you type one, it follows the headline until first publication. Old "
        "addresses redirect.",
    )
    # The address last made from the headline. A slug that differs from it was typed.
    automatic_slug = models.CharField(max_length=SLUG_LENGTH, blank=True, editable=False)
    stage = models.ForeignKey(Stage, models.PROTECT, null=True, blank=True)
    technology = models.ForeignKey(Technology, models.PROTECT, null=True, blank=True)
    occupations = models.ManyToManyField(Occupation, blank=True, related_name="records")
    interpreted_by = models.ForeignKey(
        Contributor,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="Who answers for the reading given in the four sections.",
    )
    follows = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="+", verbose_name="earlier record"
    )
    # The label and note for the next edition of a published record, kept here until that edition is published.
    next_kind = models.CharField(
        "kind of change",
        max_length=12,
        choices=[choice for choice in EditionKind.choices if choice[0] != EditionKind.FIRST],
        blank=True,
        help_text="A typo fix leaves the meaning alone. An update adds what happened since. A correction mends "
        "something that was wrong.",
    )
    next_note = ProseField("public note", blank=True, help_text="Tell readers what changed and why.")
    look_for = ProseField(
        "where to look for a primary source",
        blank=True,
        help_text="A hint or a link for whoever reviews it. Readers never see it, and writing it signs nothing.",
    )
    # Everyone whose words may be in the text, and who therefore cannot co-sign it.
    writers = models.ManyToManyField(Contributor, editable=False, related_name="+")
    # Goes up with every saved change, so that a form opened earlier can be told it is stale.
    version = models.PositiveIntegerField(default=0, editable=False)

    class Meta(RecordContent.Meta):
        permissions = [
            ("submit_record", "Can submit a record"),
            ("cosign_record", "Can co-sign a record"),
            ("publish_record", "Can publish or send back a record"),
            ("retract_record", "Can retract a record or put a notice on it"),
        ]
        indexes = [
            models.Index(fields=["event_date", "id", "stage", "technology"], name="record_by_date"),
            # Every column that the admin's list counts by, so that counting reads none of the prose.
            models.Index(
                fields=["stage", "event_date", "event_end", "technology", "scope", "countries"], name="record_counts"
            ),
            models.Index(fields=["scope", "groups"], name="record_by_scope"),
        ]
        constraints = [
            *RecordContent.Meta.constraints,
            filled("headline", "slug"),
            together("interpreted_by", "interpreted_on"),
            models.CheckConstraint(
                name="record_follows_another",
                condition=~Q(follows=F("id")),
                violation_error_message="A record cannot follow itself. Choose an earlier one.",
            ),
        ]

    def __str__(self) -> str:
        return self.headline

    def clean(self) -> None:
        if is_made := not self.slug or (self.slug_follows_headline() and not self._slug_suits_headline()):
            self.slug = self.automatic_slug = free_slug(self.headline, is_taken=self.slug_is_taken)
        super().clean()
        if not is_made and self.slug_is_taken(self.slug):
            raise ValidationError({"slug": "Another record has, or once had, this address. Choose another."})

    def slug_follows_headline(self) -> bool:
        return self.slug == self.automatic_slug and not (self.pk and self.slugs.exists())

    def _slug_suits_headline(self) -> bool:
        return re.fullmatch(rf"{re.escape(slug_from(self.headline))}(-\d)?", self.slug) is not None

    def slug_is_taken(self, slug: str) -> bool:
        holders = rows(
            "SELECT id FROM evidence_record WHERE slug = %s"
            " UNION SELECT record_id FROM evidence_recordslug WHERE slug = %s",
            slug,
            slug,
        )
        return any(holder["id"] != self.pk for holder in holders)


@Declaration(public=True, frozen=True)
class RecordSlug(models.Model):
    """Every address at which a record has been published, so that old links redirect and are never handed on."""

    slug = SlugField(unique=True)
    record = models.ForeignKey(Record, models.PROTECT, related_name="slugs")

    def __str__(self) -> str:
        return self.slug


@Declaration(public=False, frozen=False)
class Citation(CitationContent):
    record = models.ForeignKey(Record, models.CASCADE, related_name="citations")

    class Meta(CitationContent.Meta):
        constraints = [
            *CitationContent.Meta.constraints,
            models.UniqueConstraint(fields=["record", "source"], name="record_cites_source_once"),
        ]

    @property
    def document(self) -> Source:
        return self.source


@Declaration(public=False, frozen=False)
class Bearing(BearingContent):
    record = models.ForeignKey(Record, models.CASCADE, related_name="bearings")

    class Meta(BearingContent.Meta):
        constraints = [
            *BearingContent.Meta.constraints,
            models.UniqueConstraint(fields=["record", "task"], name="record_bears_on_task_once"),
        ]


@Declaration(public=False, frozen=False)
class Finding(FindingContent):
    record = models.ForeignKey(Record, models.CASCADE, related_name="findings")

    class Meta(FindingContent.Meta):
        constraints = [
            *FindingContent.Meta.constraints,
            models.UniqueConstraint(fields=["record", "occupation"], name="record_finds_once_per_occupation"),
        ]


@Declaration(public=False, frozen=False)
class Measure(MeasureContent):
    """Record and source together name its citation. So one form can add a citation and its numbers at once."""

    record = models.ForeignKey(Record, models.CASCADE, related_name="measures")
    source = models.ForeignKey(Source, models.PROTECT)
