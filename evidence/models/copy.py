"""A source as it was on one day: the file, its text and its hash. Never public (rule 19).

The file and the text have tables of their own, so no list of copies loads them. Being rows, they go into every backup.
"""

from collections.abc import Iterable, Iterator
from typing import Any, Self

from django.db import models
from django.db.models import Q
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.utils import dateformat, timezone

from common.db.constraints import filled, one_of
from common.db.declarations import Declaration, Frozen
from evidence.models.contributor import Contributor
from evidence.models.source import Source


class CopyOrigin(models.TextChoices):
    FETCHED = "fetched", "Fetched"
    UPLOADED = "uploaded", "Uploaded"
    PASTED = "pasted", "Pasted"


class CopyKind(models.TextChoices):
    PDF = "pdf", "PDF"
    PAGE = "page", "Web page"
    TEXT = "text", "Text"


class CopyQuerySet(models.QuerySet["Copy"]):
    def current(self) -> Self:
        """Those of the document that their source now names."""
        return self.filter(set_aside_at=None)

    def fetched(self) -> Self:
        return self.filter(origin=CopyOrigin.FETCHED)

    def best_first(self) -> Self:
        """The newest, though any whole document comes before an abstract."""
        return self.order_by("is_abstract", "-pk")

    def best_by_source(self, source_ids: Iterable[int]) -> dict[int, "Copy"]:
        """The one to look in, for each of these sources that has one."""
        return {copy.source_id: copy for copy in self.current().filter(source__in=source_ids).best_first().reverse()}


# What VOLO fetched of a published source stays, since readers may have been told what it holds.
_STAYS = (
    "EXISTS (SELECT 1 FROM evidence_copy k JOIN evidence_editioncitation c ON c.source_id = k.source_id"
    " JOIN evidence_edition e ON e.id = c.edition_id"
    " WHERE k.id = OLD.{} AND k.origin = 'fetched' AND e.published_at IS NOT NULL)"
)
_part_of_copy = Declaration(public=False, frozen=Frozen(no_delete=_STAYS.format("copy_id")))


# Merging two sources changes `source`.
@Declaration(public=False, frozen=Frozen(changeable=("source", "set_aside_at"), no_delete=_STAYS.format("id")))
class Copy(models.Model):
    source = models.ForeignKey(Source, models.CASCADE, related_name="copies")
    origin = models.CharField(max_length=10, choices=CopyOrigin)
    kind = models.CharField(max_length=10, choices=CopyKind)
    taken_at = models.DateTimeField()
    given_by = models.ForeignKey(Contributor, models.PROTECT, null=True, blank=True, related_name="+")
    # Where a fetched one came from. It may be the PDF that the source's own link offers.
    url = models.TextField("URL", blank=True)
    is_abstract = models.BooleanField(default=False)
    # Of a paper that names one, such as “v2”.
    version = models.CharField(max_length=60, blank=True)
    page_count = models.PositiveIntegerField()
    size = models.PositiveIntegerField()
    # SHA-256, of the file and of all its text.
    file_hash = models.CharField(max_length=64)
    text_hash = models.CharField(max_length=64)
    # What the source was known by on that day.
    identifier_key = models.TextField(blank=True)
    url_key = models.TextField(blank=True)
    # When the source came to name another document (rule 9).
    set_aside_at = models.DateTimeField(null=True, blank=True)

    objects = CopyQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        default_permissions = ("delete", "view")
        verbose_name_plural = "copies"
        constraints = [
            one_of("origin", CopyOrigin),
            one_of("kind", CopyKind),
            filled("file_hash", "text_hash"),
            models.CheckConstraint(
                name="copy_says_where_it_came_from",
                condition=(Q(origin=CopyOrigin.FETCHED, given_by=None) & ~Q(url=""))
                | (~Q(origin=CopyOrigin.FETCHED) & Q(given_by__isnull=False, url="")),
            ),
        ]

    def __str__(self) -> str:
        day = dateformat.format(timezone.localdate(self.taken_at), "j F Y")
        what = "Abstract" if self.is_abstract else self.get_kind_display()
        return f"{what}{f' ({self.version})' if self.version else ''}, {self.origin} on {day}"

    @property
    def is_fetched(self) -> bool:
        return self.origin == CopyOrigin.FETCHED

    @property
    def is_pdf(self) -> bool:
        return self.kind == CopyKind.PDF

    def is_of(self, document: Source) -> bool:
        """`document` may be a source as an edition froze it. To give a source what it lacked makes it no other."""
        identifier, address, _ = document.unique_by()
        if not self.url_key:
            return self.identifier_key in ("", identifier)
        return self.url_key == address and len({self.identifier_key, identifier} - {""}) < 2

    def file(self) -> Iterator[bytes]:
        return map(bytes, self.chunks.values_list("data", flat=True).iterator(chunk_size=4))


@_part_of_copy
class CopyPage(models.Model):
    """A PDF has one for each of its pages. A web page has its article's text, and then the rest of its text."""

    copy = models.ForeignKey(Copy, models.DO_NOTHING, related_name="pages", db_index=False)
    # From 1, as `#page=` counts.
    number = models.PositiveIntegerField()
    is_rest = models.BooleanField(default=False)
    text = models.TextField(blank=True)

    class Meta:
        ordering = ["number"]
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["copy", "number"], name="copy_has_each_page_once")]

    def __str__(self) -> str:
        return f"Page {self.number}"


@_part_of_copy
class CopyChunk(models.Model):
    """A piece of the file, so that neither a download nor a backup holds a whole one in memory."""

    SIZE = 256 * 1024

    copy = models.ForeignKey(Copy, models.DO_NOTHING, related_name="chunks", db_index=False)
    number = models.PositiveIntegerField()
    data = models.BinaryField()

    class Meta:
        ordering = ["number"]
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["copy", "number"], name="copy_has_each_chunk_once")]

    def __str__(self) -> str:
        return f"Chunk {self.number}"


@receiver(pre_delete, sender=Copy)
def _delete_contents(instance: Copy, **signal: Any) -> None:
    """In place of a cascade, for which the admin would load and list every page and chunk."""
    instance.pages.all().delete()
    instance.chunks.all().delete()


@Declaration(public=False, frozen=False)
class CopyAttempt(models.Model):
    """The last time that VOLO tried to fetch a source, and why it got no copy, if it got none."""

    source = models.OneToOneField(Source, models.CASCADE, related_name="copy_attempt")
    tried_on = models.DateField()
    # The end of a sentence that begins “No copy:”.
    reason = models.TextField(blank=True)
    # Such as a site that is down, which is worth asking again soon.
    may_pass = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"No copy: {self.reason}." if self.reason else f"Fetched on {self.tried_on}"
