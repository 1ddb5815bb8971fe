"""Something that may deserve a record, where it came from, and what it is known by. None of it is public (rule 19)."""

from typing import Any

from django.db import models
from django.db.models import Q

from common.db.constraints import filled, one_of
from common.db.declarations import Declaration
from common.prose import ProseField
from common.seen import shown
from evidence.authors import AuthorsField
from evidence.dates import PartialDateField, well_formed
from evidence.identity import url_key
from evidence.models.contributor import Contributor
from evidence.models.record import Record
from evidence.models.source import Source, validate_web_address
from evidence.models.watch import Watch
from occupations.models import Occupation

# Ranking gives less than this, so a lead that has come since is not buried.
UNRANKED = 1.0
# Where a stranger's lead waits instead, or anybody could bury the inbox.
AVERAGE = 0.5


class LeadStatus(models.TextChoices):
    """From the least settled to the most."""

    OPEN = "open"
    DISMISSED = "dismissed"
    KEPT = "kept"
    RECORDED = "recorded"


WAITING = (LeadStatus.OPEN, LeadStatus.KEPT)


class OriginKind(models.TextChoices):
    WATCH = "watch", "A watch"
    FILE = "file", "A file"
    PASTED = "pasted", "A pasted link"
    TOKEN = "token", "A token"
    READER = "reader", "A reader"


@Declaration(public=False, frozen=False)
class Lead(models.Model):
    # What it says of its document.
    DETAILS = ("title", "url", "identifier", "authors", "publisher", "published", "abstract")

    # Its link or identifier, where nobody has given a title.
    title = models.CharField(max_length=500)
    url = models.CharField("link", max_length=1000, blank=True, validators=[validate_web_address])
    identifier = models.CharField(max_length=300, blank=True)
    authors = AuthorsField()
    publisher = models.CharField(max_length=300, blank=True)
    published = PartialDateField(blank=True)
    abstract = ProseField(blank=True)
    # Other documents have its link, as when every item of a feed leads to one page.
    shared = models.BooleanField(default=False, editable=False)
    # Only a reader or a token has described it.
    from_stranger = models.BooleanField(default=False, editable=False)
    added_at = models.DateTimeField("arrived", auto_now_add=True)

    status = models.CharField(max_length=10, choices=LeadStatus, default=LeadStatus.OPEN)
    # Empty where a file that was imported by command made the decision.
    decided_by = models.ForeignKey(Contributor, models.PROTECT, null=True, blank=True, related_name="+")
    decided_at = models.DateTimeField(null=True, blank=True)

    source = models.ForeignKey(Source, models.SET_NULL, null=True, blank=True, related_name="leads")
    record = models.ForeignKey(Record, models.SET_NULL, null=True, blank=True, related_name="leads")
    # The latest that arXiv has told of, or 0; and whether it is later than the one that a live record cites.
    version = models.PositiveSmallIntegerField(default=0, editable=False)
    is_new_version = models.BooleanField(default=False, editable=False)
    # The source that holds its copies, which is only proposed unless its document is on file.
    copy_source = models.ForeignKey(Source, models.SET_NULL, null=True, blank=True, related_name="copied_leads")
    # A token has asked to read it.
    is_copy_wanted = models.BooleanField(default=False, editable=False, db_index=True)

    score = models.FloatField(default=UNRANKED, editable=False)
    why = models.CharField(max_length=200, blank=True, editable=False)
    occupations = models.ManyToManyField(Occupation, blank=True, related_name="+")
    # Stands for the job titles among which those were found. Empty until they have been looked for.
    suggested_from = models.CharField(max_length=16, blank=True, editable=False)

    class Meta:
        ordering = ["-score", "-id"]
        default_permissions = ("add", "change", "view")
        indexes = [
            models.Index(fields=["status", "-score", "-id"], name="leads_best_first"),
            models.Index(fields=["status", "-decided_at", "-id"], name="leads_last_decided_first"),
        ]
        constraints = [
            filled("title"),
            well_formed("published"),
            one_of("status", LeadStatus),
            models.CheckConstraint(
                name="lead_url_is_web",
                condition=Q(url="") | Q(url__istartswith="http://") | Q(url__istartswith="https://"),
            ),
            models.CheckConstraint(
                name="lead_is_open_until_decided",
                condition=Q(status=LeadStatus.OPEN, decided_at=None, decided_by=None)
                | ~Q(status=LeadStatus.OPEN) & Q(decided_at__isnull=False),
            ),
            models.CheckConstraint(
                name="recorded_lead_has_its_record", condition=~Q(status=LeadStatus.RECORDED) | Q(record__isnull=False)
            ),
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def is_titled(self) -> bool:
        return self.title not in (self.url[:500], self.identifier)

    @property
    def is_waiting(self) -> bool:
        return self.status in WAITING

    @property
    def decider(self) -> str:
        return self.decided_by.name if self.decided_by else "A file" if self.decided_at else "Somebody"

    @property
    def on_file(self) -> str:
        if self.is_new_version:
            return f"New version (v{self.version}) of a cited paper"
        return "Already a source" if self.source_id else ""

    @property
    def document(self) -> Source:
        """An unsaved source that says what it does."""
        return Source(**{name: getattr(self, name) for name in self.DETAILS if name in Source.DETAILS})

    @property
    def holder(self) -> Source | None:
        """The source whose copies are its own. One at another address may be private, or another document."""
        address = url_key(self.url)
        return next((each for each in (self.copy_source, self.source) if each and each.url_key == address), None)

    @classmethod
    def of(cls, source: Source) -> "Lead":
        """An unsaved lead that says what the source does."""
        return cls(**{name: getattr(source, name) for name in cls.DETAILS if name in Source.DETAILS})


@shown.register
def _(lead: Lead) -> Any:
    """Ranking rewrites a lead every hour, which must not make an editor's page stale."""
    return lead.status, lead.decided_by_id


@Declaration(public=False, frozen=False)
class LeadKey(models.Model):
    """One of the things by which a lead's document is known. Each belongs to the first lead that had it."""

    lead = models.ForeignKey(Lead, models.CASCADE, related_name="keys")
    key = models.TextField(unique=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.key


@Declaration(public=False, frozen=False)
class LeadOrigin(models.Model):
    """One way by which a lead arrived."""

    lead = models.ForeignKey(Lead, models.CASCADE, related_name="origins")
    kind = models.CharField(max_length=10, choices=OriginKind)
    watch = models.ForeignKey(Watch, models.SET_NULL, null=True, blank=True, related_name="origins")
    # Of the file, or of the watch as it was then called.
    name = models.CharField(max_length=200, blank=True)
    by = models.ForeignKey(Contributor, models.PROTECT, null=True, blank=True, related_name="+")
    # A keyed hash that tells one reader from another.
    sender = models.CharField(max_length=64, blank=True)
    note = ProseField(blank=True)
    # The link that it came with, which need not be the lead's.
    url = models.CharField("link", max_length=1000, blank=True)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        default_permissions = ()
        indexes = [models.Index(fields=["kind", "at"], name="leads_by_arrival")]
        constraints = [
            one_of("kind", OriginKind),
            models.UniqueConstraint(fields=["lead", "watch"], name="one_origin_per_watch"),
        ]

    def __str__(self) -> str:
        return self.name or (self.by.name if self.by else self.get_kind_display())

    @property
    def is_stranger(self) -> bool:
        return self.kind in (OriginKind.TOKEN, OriginKind.READER)

    def is_same_as(self, other: "LeadOrigin") -> bool:
        """Never for a reader, whose limit would otherwise show which two links are one lead."""
        names = ("watch_id",) if self.watch_id else ("kind", "name", "by_id")
        return self.kind != OriginKind.READER and all(getattr(self, name) == getattr(other, name) for name in names)
