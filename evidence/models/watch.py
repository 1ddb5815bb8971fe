"""A feed or a saved search that VOLO reads for the editors."""

from datetime import timedelta
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from common.db.constraints import filled, one_of
from common.db.declarations import Declaration

# Any site is away now and then. A failure reaches the desk after so many reads in a row, or so long.
FAILURES_THAT_LAST = 3
TIME_THAT_LASTS = timedelta(days=1)


class WatchKind(models.TextChoices):
    FEED = "feed", "RSS or Atom feed"
    ARXIV = "arxiv", "arXiv search"
    OPENALEX = "openalex", "OpenAlex search"


class WatchQuerySet(models.QuerySet["Watch"]):
    def on(self) -> Self:
        return self.filter(is_on=True)

    def due(self) -> Self:
        return self.on().filter(Q(due_at=None) | Q(due_at__lte=timezone.now()))

    def failing(self) -> Self:
        long_ago = timezone.now() - TIME_THAT_LASTS
        return self.on().filter(Q(failures__gte=FAILURES_THAT_LAST) | Q(failing_since__lte=long_ago))


@Declaration(public=False, frozen=False)
class Watch(models.Model):
    kind = models.CharField(max_length=10, choices=WatchKind, default=WatchKind.FEED)
    query = models.CharField(
        "address or search",
        max_length=1000,
        help_text='The feed’s address, or what to search for, such as: "language model" AND (jobs OR wages)',
    )
    words = models.CharField(
        "only with these words",
        max_length=1000,
        blank=True,
        help_text="Words or phrases, separated by commas. An item needs one of them in its title or abstract. "
        "automat* finds automated and automation. Leave it empty to take everything.",
    )
    name = models.CharField(max_length=200, blank=True, help_text="Leave it empty to use the feed’s own.")
    is_on = models.BooleanField("on", default=True, help_text="A watch that is off is not read. Its leads stay.")

    # How far it has been read: a feed's ETag and Last-Modified, or the date of a search's newest result.
    bookmark = models.JSONField(default=dict, blank=True, editable=False)
    read_at = models.DateTimeField("last read", null=True, editable=False)
    due_at = models.DateTimeField(null=True, editable=False)
    # Its site asked, with Retry-After, to be left alone until then.
    quiet_until = models.DateTimeField(null=True, editable=False)
    # Why the last read failed, as the end of a sentence; and how many have failed in a row.
    failure = models.TextField(blank=True, editable=False)
    failures = models.PositiveIntegerField(default=0, editable=False)
    failing_since = models.DateTimeField(null=True, editable=False)

    objects = WatchQuerySet.as_manager()

    class Meta:
        ordering = ["name", "pk"]
        verbose_name_plural = "watches"
        constraints = [
            one_of("kind", WatchKind),
            filled("query"),
            models.UniqueConstraint(
                fields=["kind", "query"], name="one_watch_per_query", violation_error_message="This is watched already."
            ),
        ]

    def __str__(self) -> str:
        return self.name or self.query

    @property
    def must_wait(self) -> bool:
        return bool(self.quiet_until and self.quiet_until > timezone.now())

    @property
    def terms(self) -> tuple[str, str, str]:
        """All that settles which leads it gives."""
        return self.kind, self.query, self.words
