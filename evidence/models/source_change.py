from django.db import models

from common.db.constraints import one_of
from common.db.declarations import Declaration
from evidence.models.alert import SourceAlert
from evidence.models.copy import Copy
from evidence.models.edition import Edition
from evidence.models.record import Record
from evidence.numbers.passages import Passage


class SourceChangeKind(models.TextChoices):
    FIGURE = "figure"
    QUOTE = "quote"
    VERSION = "version"


@Declaration(public=False, frozen=False)
class SourceChange(models.Model):
    """One thing in an alert that a source has changed: a published measure that it lacks, or a new version."""

    Kind = SourceChangeKind

    alert = models.ForeignKey(SourceAlert, models.CASCADE, related_name="changes")
    kind = models.CharField(max_length=10, choices=Kind)
    # The measure as it was published, or in `value` the version that was known.
    value = models.TextField(blank=True)
    of = models.TextField(blank=True)
    quote = models.TextField(blank=True)
    # The figure or version that has taken its place, if one has.
    now = models.TextField(blank=True)
    old_copy = models.ForeignKey(Copy, models.SET_NULL, null=True, related_name="+")
    new_copy = models.ForeignKey(Copy, models.SET_NULL, null=True, related_name="+")
    # The `old` and the `new`, where there is one.
    passages = models.JSONField(default=dict)

    class Meta:
        ordering = ["pk"]
        default_permissions = ()
        constraints = [one_of("kind", SourceChangeKind)]

    def __str__(self) -> str:
        if self.kind == self.Kind.VERSION:
            return f"The paper has a new version: {self.now}."
        # As in “fell 13%”, which would not read as part of the sentence.
        value = f"“{self.value}”" if self.value[:1].isalpha() else self.value
        if self.kind == self.Kind.QUOTE:
            return f"The source lacks the words quoted for {value}."
        return f"The source now gives {self.now} in place of {value}." if self.now else f"The source lacks {value}."

    @property
    def subject(self) -> tuple[str, ...]:
        return (self.kind,) if self.kind == self.Kind.VERSION else (self.value, self.quote)

    def repeats(self, earlier: "SourceChange") -> bool:
        """Yet another figure or version is news, and so is losing the figure where only its quote had been lost."""
        return (
            self.subject == earlier.subject
            and self.now in ("", earlier.now)
            and self.kind in (self.Kind.QUOTE, earlier.kind)
        )

    @property
    def old(self) -> Passage | None:
        return Passage(**self.passages["old"]) if "old" in self.passages else None

    @property
    def new(self) -> Passage | None:
        return Passage(**self.passages["new"]) if "new" in self.passages else None

    def records(self) -> models.QuerySet[Record]:
        """Those whose live edition it bears on."""
        live, source = Edition.objects.live(), self.alert.source_id
        if self.kind == self.Kind.VERSION:
            live = live.filter(citations__source=source)
        else:
            live = live.filter(
                measures__citation__source=source, measures__value=self.value, measures__quote=self.quote
            )
        return Record.objects.filter(pk__in=live.values("record"))
