"""What checking and copying sources finds for an editor to decide, and the archive copies that editors accept."""

from typing import Self

from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from common.db.constraints import filled, one_of, together
from common.db.declarations import Declaration
from common.prose import ProseField
from evidence.identity import url_key
from evidence.models.content import EditionKind
from evidence.models.contributor import Contributor
from evidence.models.edition import Edition, EditionCitation, EditionMeasure, EditionState
from evidence.models.source import Source, validate_web_address


class AlertKind(models.TextChoices):
    RETRACTION = "retraction", "Reported retraction"
    CONCERN = "concern", "Expression of concern"
    CHANGED = "changed", "Changed source"
    DEAD = "dead", "Dead link"
    ARCHIVE = "archive", "Archive copy"


# The others are about a link.
ABOUT_A_WORK = (AlertKind.RETRACTION, AlertKind.CONCERN, AlertKind.CHANGED)


def _link_is_in_use() -> Q:
    """The alert's source still has it, or readers are still given it."""
    link, live = OuterRef("subject"), EditionCitation.objects.filter(edition__state=EditionState.LIVE)
    frozen = {name: Cast(KT(f"details__{name}"), models.TextField()) for name in ("url", "archive_url")}
    shown = live.alias(**frozen).filter(Q(url=link) | Q(archive_url=link), source=OuterRef("source"))
    return Q(source__url=F("subject")) | Q(source__archive_url=F("subject")) | Q(Exists(shown))


def _change_is_unanswered() -> Q:
    """Readers are still given a measure that it names or, for a new version, a record that was not revised since."""
    measures = EditionMeasure.objects.filter(
        edition__state=EditionState.LIVE,
        citation__source__alerts=OuterRef("pk"),
        citation__source__alerts__changes__value=F("value"),
        citation__source__alerts__changes__quote=F("quote"),
    )
    revisions = Edition.objects.published().exclude(kind=EditionKind.TYPO)
    since = revisions.filter(record=OuterRef("edition__record"), submitted_at__gt=OuterRef(OuterRef("raised_at")))
    citations = EditionCitation.objects.filter(
        ~Exists(since),
        edition__state=EditionState.LIVE,
        source__alerts=OuterRef("pk"),
        source__alerts__changes__kind="version",
    )
    return Q(Exists(measures)) | Q(Exists(citations))


class SourceAlertQuerySet(models.QuerySet["SourceAlert"]):
    def open(self) -> Self:
        """On the desk. Marking a source retracted answers a report on it, and mending a link one on the link."""
        about_a_work = Q(kind__in=ABOUT_A_WORK)
        waiting = self.filter(raised_at__isnull=False, cleared_at=None, decided_at=None)
        stands = Q(source__retracted_at=None) & (~Q(kind=AlertKind.CHANGED) | _change_is_unanswered())
        return waiting.filter(about_a_work & stands | ~about_a_work & _link_is_in_use())


@Declaration(public=False, frozen=False)
class SourceAlert(models.Model):
    """Never public."""

    source = models.ForeignKey(Source, models.CASCADE, related_name="alerts")
    kind = models.CharField(max_length=12, choices=AlertKind)
    # The link, DOI or arXiv id that was checked. A published edition may cite another link than the source now has.
    subject = models.TextField()
    subject_key = models.TextField(editable=False)
    detail = models.TextField()
    # The archive copy or the notice of retraction, with its date.
    link = models.CharField(max_length=1100, blank=True, validators=[validate_web_address])
    dated = models.DateField(null=True, blank=True)
    seen_at = models.DateTimeField()
    # Empty while a link has only been silent, and not for long enough to be called dead.
    raised_at = models.DateTimeField("found", null=True, blank=True)
    # When a later check found that it no longer holds.
    cleared_at = models.DateTimeField(null=True, blank=True)
    decided_by = models.ForeignKey(Contributor, models.PROTECT, null=True, blank=True, related_name="+")
    decided_at = models.DateTimeField(null=True, blank=True)
    outcome = ProseField(blank=True)

    objects = SourceAlertQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        default_permissions = ("view",)
        verbose_name = "source check"
        constraints = [
            one_of("kind", AlertKind),
            together("decided_by", "decided_at"),
            models.UniqueConstraint(
                fields=["source", "kind", "subject_key"], condition=Q(cleared_at=None), name="one_alert_at_a_time"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.source.title}"

    @property
    def is_about_a_work(self) -> bool:
        return self.kind in ABOUT_A_WORK

    @property
    def is_mended(self) -> bool:
        """The source has another link now, though readers may still be given this one."""
        return not self.is_about_a_work and self.subject not in (self.source.url, self.source.archive_url)

    @property
    def offers_a_copy(self) -> bool:
        return not self.is_about_a_work and bool(self.link)


class ArchiveCopyQuerySet(models.QuerySet["ArchiveCopy"]):
    def shown(self) -> Self:
        return self.filter(taken_off_at=None)

    def for_source(self, source: Source) -> Self:
        """Of its address, and of any that an edition gave it."""
        frozen = EditionCitation.objects.filter(source=source).values_list("details", flat=True)
        return self.filter(url_key__in={source.url_key, *(url_key(details["url"]) for details in frozen)})


@Declaration(public=True, frozen=False)
class ArchiveCopy(models.Model):
    """Public. It is of an address, not of a source, so it stands beside any citation that was frozen with that one."""

    original = models.CharField(max_length=1000)
    url_key = models.TextField(unique=True, editable=False)
    url = models.CharField("URL", max_length=1100, validators=[validate_web_address])
    captured_on = models.DateField()
    accepted_by = models.ForeignKey(Contributor, models.PROTECT, related_name="+")
    accepted_at = models.DateTimeField()
    taken_off_by = models.ForeignKey(Contributor, models.PROTECT, null=True, blank=True, related_name="+")
    taken_off_at = models.DateTimeField(null=True, blank=True)

    objects = ArchiveCopyQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        verbose_name_plural = "archive copies"
        constraints = [
            filled("original", "url_key"),
            together("taken_off_by", "taken_off_at"),
            models.CheckConstraint(
                name="archivecopy_url_is_web",
                condition=Q(url__istartswith="http://") | Q(url__istartswith="https://"),
            ),
        ]

    def __str__(self) -> str:
        return f"The copy of {self.captured_on.day} {self.captured_on:%B %Y}"
