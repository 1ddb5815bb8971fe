"""A record frozen at submission. Everything public starts from `Edition.objects.live()` or `.published()`."""

from datetime import datetime
from functools import cached_property
from typing import Any, Self

from django.db import models
from django.db.models import Exists, F, Func, OuterRef, Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from common.db.constraints import filled, one_of, together
from common.db.declarations import Declaration, Frozen
from common.prose import ProseField
from common.slugs import SlugField
from evidence.dates import PartialDate
from evidence.models.content import (
    PROSE_SECTIONS,
    BearingContent,
    CitationContent,
    EditionKind,
    FindingContent,
    RecordContent,
    Relation,
    Scope,
    Tier,
)
from evidence.models.contributor import Contributor
from evidence.models.measure import MeasureContent
from evidence.models.record import Record
from evidence.models.source import Source
from evidence.models.vocabulary import Stage, Technology
from occupations.models import Occupation


class EditionState(models.TextChoices):
    PENDING = "pending", _("Submitted")
    SENT_BACK = "sent-back", _("Sent back")
    VOID = "void", _("Void")
    WITHDRAWN = "withdrawn", _("Withdrawn")
    DECLINED = "declined", _("Declined")
    LIVE = "live", _("Live")
    SUPERSEDED = "superseded", _("Superseded")
    RETRACTED = "retracted", _("Retracted")


OPEN_STATES = (EditionState.PENDING, EditionState.SENT_BACK)
DROPPED_STATES = (EditionState.VOID, EditionState.WITHDRAWN, EditionState.DECLINED)
ENDED_STATES = (EditionState.SUPERSEDED, EditionState.RETRACTED)
# Spelt without parameters, or a query's expression would not match the index's.
EVENT_YEAR = Func("event_date", template="SUBSTR(%(expressions)s, 1, 4)", output_field=models.CharField())


def _citations_that_count() -> models.QuerySet["EditionCitation"]:
    return EditionCitation.objects.filter(edition=OuterRef("pk"), verified_by__isnull=False, source__retracted_at=None)


def eligibility() -> dict[str, Any]:
    """All that rule 4 asks of an edition, whatever the task. `assessments.standing.Eligibility` words a failure."""
    reversals = Edition.objects.live().filter(follows=OuterRef("record"), relation=Relation.REVERSES)
    return {
        "has_source": Exists(_citations_that_count()),
        "is_unreversed": ~Exists(reversals),
        "can_move": Q(stage__can_move=True),
    }


class EditionQuerySet(models.QuerySet["Edition"]):
    def published(self) -> Self:
        """Every edition that readers have ever been shown, superseded and retracted ones included."""
        return self.filter(published_at__isnull=False)

    def last_published(self) -> "Edition | None":
        """Of one record's editions. It is live or retracted, unless these leave that one out."""
        return self.published().order_by("number").last()

    def live(self) -> Self:
        return self.filter(state=EditionState.LIVE)

    def as_of(self, moment: datetime | None) -> Self:
        """What was live at that moment, whenever the events themselves happened. None means now."""
        if moment is None:
            return self.live()
        return self.filter(Q(ended_at=None) | Q(ended_at__gt=moment), published_at__lte=moment)

    def standing(self) -> Self:
        """Those that are eligible under rule 4: they can carry a judgement that they bear on."""
        return self.live().filter(*eligibility().values())

    def pending(self) -> Self:
        return self.filter(state=EditionState.PENDING)

    def awaiting_cosignature(self) -> Self:
        return self.pending().filter(~Exists(_citations_that_count().filter(tier=Tier.PRIMARY)), cosigned_by=None)

    def ready(self) -> Self:
        has_primary = Exists(_citations_that_count().filter(tier=Tier.PRIMARY))
        return self.pending().filter(has_primary | Q(cosigned_by__isnull=False))

    def independent_of(self, contributor: Contributor) -> Self:
        """Editions that the contributor did not verify, interpret, write or submit (rule 3)."""
        names = contributor.signatures()
        return (
            self.exclude(citations__verified_by__in=names)
            .exclude(interpreted_by__in=names)
            .exclude(writers__in=names)
            .exclude(submitted_by__in=names)
        )

    def self_cosigned(self) -> Self:
        """Editions whose co-signer has since proved to be one person with somebody who had a hand in them."""
        twins = Contributor.objects.filter(same_as=OuterRef(OuterRef("cosigned_by")))
        by_a_twin = Q(citations__verified_by__in=twins) | Q(interpreted_by__in=twins)
        by_a_twin |= Q(writers__in=twins) | Q(submitted_by__in=twins)
        linked = Contributor.objects.filter(same_as__isnull=False).values("same_as")
        return self.filter(Exists(Edition.objects.filter(by_a_twin, pk=OuterRef("pk"))), cosigned_by__in=linked)

    def with_details(self) -> Self:
        """Loads all that a record page or an export shows, in a fixed number of queries."""
        citations = EditionCitation.objects.select_related("source", "verified_by")
        bearings = EditionBearing.objects.select_related("task__occupation")
        return self.select_related("stage", "technology", "interpreted_by", "cosigned_by").prefetch_related(
            "occupations", models.Prefetch("citations", citations), models.Prefetch("bearings", bearings)
        )


_OF_PUBLISHED = "EXISTS (SELECT 1 FROM evidence_edition WHERE id = {row}.edition_id AND published_at IS NOT NULL)"
_SIGNED = (
    "EXISTS (SELECT 1 FROM evidence_edition "
    "WHERE id = NEW.edition_id AND (published_at IS NOT NULL OR cosigned_at IS NOT NULL))"
)
# Nothing joins an edition that is signed.
_part_of_edition = Declaration(public=_OF_PUBLISHED, frozen=Frozen(no_insert=_SIGNED))


@Declaration(
    public="{row}.published_at IS NOT NULL",
    frozen=Frozen(
        set_once=("number", "cosigned_by", "cosigned_at", "published_by", "published_at", "ended_at"),
        changeable=("state",),
        no_update=(
            "OLD.ended_at IS NOT NULL AND OLD.state <> NEW.state",
            "OLD.published_at IS NULL AND NEW.published_at < OLD.submitted_at",
            "OLD.published_at IS NOT NULL AND OLD.cosigned_at IS NULL AND NEW.cosigned_at IS NOT NULL",
        ),
        no_insert="NEW.published_at IS NOT NULL",
    ),
    links={"occupations": _part_of_edition, "writers": _part_of_edition},
)
class Edition(RecordContent):
    record = models.ForeignKey(Record, models.PROTECT, related_name="editions")
    state = models.CharField(max_length=12, choices=EditionState, default=EditionState.PENDING)
    # Given at publication, so that readers see no gaps where a submission came to nothing.
    number = models.PositiveIntegerField(null=True)
    kind = models.CharField(max_length=12, choices=EditionKind)
    note = ProseField("public note", blank=True)

    slug = SlugField()
    stage = models.ForeignKey(Stage, models.PROTECT, related_name="editions")
    technology = models.ForeignKey(Technology, models.PROTECT, related_name="editions")
    occupations = models.ManyToManyField(Occupation, related_name="editions")
    interpreted_by = models.ForeignKey(Contributor, models.PROTECT, related_name="+")
    follows = models.ForeignKey(Record, models.PROTECT, null=True, related_name="followers")
    # Primary when it cites a verified primary source. `publish` also checks that the source is unretracted.
    tier = models.CharField(max_length=10, choices=Tier)

    writers = models.ManyToManyField(Contributor, related_name="+")
    submitted_by = models.ForeignKey(Contributor, models.PROTECT, related_name="+")
    submitted_at = models.DateTimeField()
    # Unindexed, or SQLite would look for editions awaiting a co-signature among all that have none.
    cosigned_by = models.ForeignKey(Contributor, models.PROTECT, null=True, related_name="+", db_index=False)
    cosigned_at = models.DateTimeField(null=True)
    published_by = models.ForeignKey(Contributor, models.PROTECT, null=True, related_name="+")
    published_at = models.DateTimeField(null=True)
    # When it stopped being live, by a later edition or a retraction.
    ended_at = models.DateTimeField(null=True)

    objects = EditionQuerySet.as_manager()

    class Meta(RecordContent.Meta):
        default_permissions = ()
        # No full index starts with `state`: SQLite would take "live" for a rare value, and read the table through it.
        indexes = [
            models.Index(fields=["event_date", "id", "state", "stage", "technology"], name="edition_by_date"),
            models.Index("stage", "technology", EVENT_YEAR, "event_date", "state", name="edition_facets"),
            models.Index(fields=["published_at", "id", "state"], name="edition_by_publication"),
            models.Index(fields=["record", "state"], name="edition_by_record"),
            models.Index(fields=["scope", "event_date"], name="edition_by_scope"),
            models.Index(fields=["cosigned_by"], condition=Q(cosigned_by__isnull=False), name="edition_by_cosigner"),
            models.Index(
                fields=["state"],
                condition=Q(state=EditionState.PENDING)
                | Q(state=EditionState.SENT_BACK)
                | Q(state=EditionState.RETRACTED),
                name="edition_queue",
            ),
        ]
        constraints = [
            *RecordContent.Meta.constraints,
            filled("headline", "slug", "event_date", *PROSE_SECTIONS),
            one_of("kind", EditionKind),
            models.CheckConstraint(name="edition_names_its_groups", condition=~Q(scope=Scope.GROUPS, groups="")),
            one_of("tier", Tier),
            together("cosigned_by", "cosigned_at"),
            together("published_by", "published_at", "number"),
            models.UniqueConstraint(fields=["record", "number"], name="edition_number_is_unique"),
            models.UniqueConstraint(fields=["record"], condition=Q(state=EditionState.LIVE), name="one_live_edition"),
            models.UniqueConstraint(fields=["record"], condition=Q(state__in=OPEN_STATES), name="one_open_edition"),
            models.CheckConstraint(
                name="edition_state_matches_its_times",
                condition=Q(state__in=(*OPEN_STATES, *DROPPED_STATES), published_at=None, ended_at=None)
                | Q(state=EditionState.LIVE, published_at__isnull=False, ended_at=None)
                | Q(state__in=ENDED_STATES, published_at__isnull=False, ended_at__isnull=False),
            ),
            models.CheckConstraint(
                name="later_edition_has_a_note",
                condition=(Q(kind=EditionKind.FIRST) & (Q(number=None) | Q(number=1)))
                | (~Q(kind=EditionKind.FIRST) & ~Q(note="")),
            ),
            models.CheckConstraint(
                name="secondary_edition_is_cosigned",
                condition=Q(published_at=None) | Q(tier=Tier.PRIMARY) | Q(cosigned_by__isnull=False),
            ),
            models.CheckConstraint(
                name="cosigner_is_another_person",
                condition=Q(cosigned_by=None)
                | ~(Q(cosigned_by=F("submitted_by")) | Q(cosigned_by=F("interpreted_by"))),
            ),
        ]

    def __str__(self) -> str:
        return self.headline

    def get_absolute_url(self) -> str:
        """The record's page. Use `permalink` for this very edition."""
        return reverse("record", args=[self.slug])

    @property
    def permalink(self) -> str:
        return reverse("edition", args=[self.slug, self.number])


# Merging two sources changes `source`. The edition keeps its own copy of the details.
@Declaration(public=_OF_PUBLISHED, frozen=Frozen(changeable=("source",), no_insert=_SIGNED))
class EditionCitation(CitationContent):
    edition = models.ForeignKey(Edition, models.CASCADE, related_name="citations")
    # Source.details() at submission.
    details = models.JSONField()

    class Meta(CitationContent.Meta):
        default_permissions = ()

    @cached_property
    def document(self) -> Source:
        """The source as it was described at submission. Only `source` knows of a later retraction."""
        return Source(**{**self.details, "published": PartialDate(self.details["published"])})


@_part_of_edition
class EditionBearing(BearingContent):
    edition = models.ForeignKey(Edition, models.CASCADE, related_name="bearings")

    class Meta(BearingContent.Meta):
        default_permissions = ()
        indexes = [models.Index(fields=["task", "effect", "edition"], name="bearing_by_task")]
        constraints = [
            *BearingContent.Meta.constraints,
            models.UniqueConstraint(fields=["edition", "task"], name="edition_bears_on_task_once"),
        ]


@_part_of_edition
class EditionFinding(FindingContent):
    edition = models.ForeignKey(Edition, models.CASCADE, related_name="findings")

    class Meta(FindingContent.Meta):
        default_permissions = ()


@_part_of_edition
class EditionMeasure(MeasureContent):
    edition = models.ForeignKey(Edition, models.CASCADE, related_name="measures")
    citation = models.ForeignKey(EditionCitation, models.CASCADE, related_name="measures")

    class Meta(MeasureContent.Meta):
        default_permissions = ()

    @property
    def source_id(self) -> int:
        return self.citation.source_id
