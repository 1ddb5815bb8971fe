"""What `check_sources` finds for an editor to decide, and the archive copies that editors have accepted."""

from collections.abc import Iterable
from typing import Self

from django.db import models
from django.db.models import Q

from common.db.constraints import filled, one_of, together
from common.prose import ProseField
from evidence.identity import url_key
from evidence.models.contributor import Contributor
from evidence.models.source import Source, validate_web_address


class AlertKind(models.TextChoices):
    RETRACTION = "retraction", "Reported retraction"
    DEAD = "dead", "Dead link"
    ARCHIVE = "archive", "Archive copy"


class SourceAlertQuerySet(models.QuerySet["SourceAlert"]):
    def open(self) -> Self:
        """On the desk. Marking a source retracted is the answer to a report that it is."""
        waiting = self.filter(raised_at__isnull=False, cleared_at=None, decided_at=None)
        return waiting.exclude(kind=AlertKind.RETRACTION, source__retracted_at__isnull=False)


class SourceAlert(models.Model):
    """Never public."""

    source = models.ForeignKey(Source, models.CASCADE, related_name="alerts")
    kind = models.CharField(max_length=12, choices=AlertKind)
    # The link or DOI that was checked. A published edition may cite another link than the source now has.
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
    def offers_a_copy(self) -> bool:
        return self.kind != AlertKind.RETRACTION and bool(self.link)


class ArchiveCopyQuerySet(models.QuerySet["ArchiveCopy"]):
    def of(self, urls: Iterable[str]) -> dict[str, "ArchiveCopy"]:
        """The copy of each of these addresses that has one."""
        keys = {url: url_key(url) for url in urls if url}
        copies = self.in_bulk(set(keys.values()), field_name="url_key")
        return {url: copies[key] for url, key in keys.items() if key in copies}


class ArchiveCopy(models.Model):
    """Public. It is of an address, not of a source, so it stands beside any citation that was frozen with that one."""

    original = models.CharField(max_length=1000)
    url_key = models.TextField(unique=True, editable=False)
    url = models.CharField("URL", max_length=1100, validators=[validate_web_address])
    captured_on = models.DateField()
    accepted_by = models.ForeignKey(Contributor, models.PROTECT, related_name="+")
    accepted_at = models.DateTimeField()

    objects = ArchiveCopyQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        verbose_name_plural = "archive copies"
        constraints = [
            filled("original", "url_key"),
            models.CheckConstraint(
                name="archivecopy_url_is_web",
                condition=Q(url__istartswith="http://") | Q(url__istartswith="https://"),
            ),
        ]

    def __str__(self) -> str:
        return self.url
