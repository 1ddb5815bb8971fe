"""A long answer to a question about the whole picture. Like a record, it is a private draft and frozen versions."""

from typing import Self

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.urls import reverse

from common.db.constraints import filled, one_of
from common.db.declarations import Declaration, Frozen
from common.prose import ProseField
from common.slugs import SlugField, free_slug
from evidence.models.content import EditionKind
from evidence.models.contributor import Contributor
from evidence.models.credit import Credited
from evidence.models.edition import ENDED_STATES, Edition, EditionState
from evidence.models.newer import NOTE
from evidence.models.record import Record
from evidence.models.resting import Flag, Links, Records, RestingQuerySet


class NoteContent(models.Model):
    question = models.CharField(max_length=200, help_text="As a reader would ask it: “Has AI cost jobs so far?”")
    answer = ProseField("short answer", blank=True, help_text="A few sentences, and no more than the sections show.")
    not_shown = ProseField(
        "what it does not show", blank=True, help_text="The conclusion that a hurried reader would wrongly draw."
    )

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.question


class SectionContent(models.Model):
    heading = models.CharField(max_length=200)
    text = ProseField()
    order = models.PositiveSmallIntegerField(default=0, help_text="Lowest first.")

    class Meta:
        abstract = True
        ordering = ["order", "pk"]
        constraints = [filled("heading", "text")]

    def __str__(self) -> str:
        return self.heading


@Declaration(public=False, frozen=False)
class Note(NoteContent):
    """The draft, which only staff see."""

    slug = SlugField(
        unique=True,
        blank=True,
        help_text="The page’s address, which cannot change once it is published. Leave it empty to make one.",
    )
    writers = models.ManyToManyField(Contributor, editable=False, related_name="+")

    class Meta:
        ordering = ["-pk"]
        permissions = [("publish_note", "Can publish or retract a note")]
        constraints = [filled("question", "slug")]

    def clean(self) -> None:
        others = Note.objects.exclude(pk=self.pk)
        self.slug = self.slug or free_slug(self.question, is_taken=lambda slug: others.filter(slug=slug).exists())
        if self.pk and self.versions.exclude(slug=self.slug).exists():
            raise ValidationError("A published note keeps its address.")


@Declaration(public=False, frozen=False)
class NoteSection(SectionContent):
    note = models.ForeignKey(Note, models.CASCADE, related_name="sections")
    records = models.ManyToManyField(
        Record,
        blank=True,
        related_name="+",
        limit_choices_to={"slugs__isnull": False},
        verbose_name="records cited",
        help_text="Publishing cites the edition of each that is then live.",
    )

    class Meta(SectionContent.Meta):
        verbose_name = "section"


class NoteVersionQuerySet(RestingQuerySet["NoteVersion"]):
    prose = NOTE

    def live(self) -> Self:
        return self.filter(state=EditionState.LIVE)

    def current(self) -> Self:
        return self.live()

    def links(self, records: Records) -> Links:
        return self._through("sections__editions__record", records)


_VERSION_OF_SECTION = "(SELECT version_id FROM evidence_noteversionsection WHERE id = NEW.noteversionsection_id)"


def _part_of_version(version_id: str) -> Frozen:
    """Nothing joins a version that has been announced."""
    return Frozen(no_insert=f"EXISTS (SELECT 1 FROM evidence_change WHERE note_version_id = {version_id})")


@Declaration(
    public=True,
    frozen=Frozen(
        set_once=("ended_at",),
        changeable=("state",),
        no_update=("OLD.ended_at IS NOT NULL AND OLD.state <> NEW.state",),
    ),
    links={"writers": Declaration(public=True, frozen=_part_of_version("NEW.noteversion_id"))},
)
class NoteVersion(NoteContent, Credited):
    note = models.ForeignKey(Note, models.PROTECT, related_name="versions")
    slug = SlugField()
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=12, choices=EditionKind)
    state = models.CharField(max_length=12, choices=EditionState, default=EditionState.LIVE)
    published_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)

    objects = NoteVersionQuerySet.as_manager()

    class Meta:
        ordering = ["-published_at", "-pk"]
        default_permissions = ()
        constraints = [
            filled("question", "answer", "not_shown"),
            one_of("kind", EditionKind),
            models.UniqueConstraint(fields=["note", "number"], name="note_has_version_once"),
            models.UniqueConstraint(fields=["note"], condition=Q(state=EditionState.LIVE), name="one_live_version"),
            models.CheckConstraint(
                name="version_state_matches_its_end",
                condition=Q(state=EditionState.LIVE, ended_at=None) | Q(state__in=ENDED_STATES, ended_at__isnull=False),
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("note", args=[self.slug])


@Declaration(
    public=True,
    frozen=_part_of_version("NEW.version_id"),
    links={"editions": Declaration(public=True, frozen=_part_of_version(_VERSION_OF_SECTION))},
)
class NoteVersionSection(SectionContent):
    version = models.ForeignKey(NoteVersion, models.CASCADE, related_name="sections")
    editions = models.ManyToManyField(Edition, related_name="note_sections")

    class Meta(SectionContent.Meta):
        default_permissions = ()


@Declaration(public=True, frozen=True)
class NoteFlag(Flag):
    """Puts a note under review, until it is published again or retracted."""

    version = models.ForeignKey(NoteVersion, models.PROTECT, related_name="flags")


@Declaration(public=True, frozen=True)
class NoteConfirmation(models.Model):
    """An editor has read the records that were newer than a note, and its words still hold (rule 16)."""

    version = models.ForeignKey(NoteVersion, models.PROTECT, related_name="confirmations")
    by = models.ForeignKey(Contributor, models.PROTECT, related_name="+")
    at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]
        default_permissions = ()

    def __str__(self) -> str:
        return f"“{self.version}”, confirmed by {self.by}"
