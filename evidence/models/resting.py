"""What judgements, answers and notes share: each rests on records, and is flagged when one changes or falls."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, Self, TypeVar

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.utils.translation import gettext_lazy as _

from evidence.models.newer import Prose
from evidence.models.record import Record

Row = TypeVar("Row", bound=models.Model)
# Records, or their ids.
Records = Iterable[Record] | QuerySet[Any, Any]
# The id of a judgement, answer or note's version, and that of a record on which it rests.
Links = set[tuple[int, int]]


class Cause(models.TextChoices):
    CORRECTED = "corrected", _("A record that it cites was corrected")
    CHANGED = "changed", _("A record that it cites changed its stage, tasks or sources")
    RETRACTED = "retracted", _("A record that it cites was retracted")
    REVERSED = "reversed", _("A record that it cites was reversed by a later one")
    SOURCE_RETRACTED = "source-retracted", _("A source behind it was retracted")
    STAGE_DEMOTED = "stage-demoted", _("The stage of a record that it cites can no longer move a judgement")

    def explain(self, *, is_cited: bool) -> str:
        """Drawing on a record is not citing it, or an inference would sound evidenced."""
        return str(self.label if is_cited else _DRAWN_ON.get(self, self.label))


_DRAWN_ON = {
    Cause.CORRECTED: _("A record that it draws on was corrected"),
    Cause.CHANGED: _("A record that it draws on changed its stage, tasks or sources"),
    Cause.RETRACTED: _("A record that it draws on was retracted"),
    Cause.REVERSED: _("A record that it draws on was reversed by a later one"),
    Cause.STAGE_DEMOTED: _("The stage of a record that it draws on can no longer move a judgement"),
}


class Flag(models.Model):
    """Rules 7, 13 and 15. It is never lifted: what it is on is confirmed or replaced, which adds a row with none."""

    record = models.ForeignKey(Record, models.PROTECT, related_name="+")
    cause = models.CharField(max_length=20, choices=Cause)
    raised_at = models.DateTimeField()

    class Meta:
        abstract = True
        ordering = ["pk"]
        default_permissions = ()

    def __str__(self) -> str:
        return Cause(self.cause).explain(is_cited=self.is_cited())

    def is_cited(self) -> bool:
        return True


class RestingQuerySet(models.QuerySet[Row]):
    """For a model whose `Flag`s are its `flags`. It says which rows are `current`, and what their `links` are."""

    prose: Prose

    def current(self) -> Self:
        return self.filter(replaced_at=None)

    def links(self, records: Records) -> Links:
        raise NotImplementedError

    def resting_on(self, records: Records) -> Self:
        return self.filter(pk__in={pk for pk, _record in self.current().links(records)})

    def raise_flags(self, records: Records, cause: Cause, at: datetime) -> None:
        flags = self._flags.field
        flags.model.objects.bulk_create(
            flags.model(**{flags.attname: pk}, record_id=record, cause=cause, raised_at=at)
            for pk, record in sorted(self.current().links(records))
        )

    def has_flag(self, moment: datetime | None = None) -> Exists:
        return Exists(self._raised(moment))

    def flagged_since(self, moment: datetime | None = None) -> Subquery:
        return Subquery(self._raised(moment).order_by("raised_at").values("raised_at")[:1])

    def with_review_flag(self, moment: datetime | None = None) -> Self:
        return self.annotate(under_review=self.has_flag(moment))

    def flagged(self) -> Self:
        return self.current().filter(self.has_flag())

    def dated(self) -> Self:
        """The current ones that some record is newer than (rule 16)."""
        return self.filter(pk__in=self.prose.dated())

    @property
    def _flags(self) -> Any:
        return self.model._meta.get_field("flags")

    def _raised(self, moment: datetime | None) -> QuerySet[Flag]:
        """The outer row's flags, by then."""
        flags: QuerySet[Flag] = self._flags.field.model.objects.filter(**{self._flags.field.name: OuterRef("pk")})
        return flags.filter(raised_at__lte=moment) if moment else flags

    def _through(self, path: str, records: Records, *conditions: Q) -> Links:
        return set(self.filter(*conditions, **{f"{path}__in": records}).values_list("pk", path))

    def _drawn_on(self, records: Records, *, by_default: str, where: Q) -> Links:
        """For `DrawsOn` rows. `by_default` leads to the editions that one draws on `where` it states none."""
        # Not a record that had been retracted, or filed elsewhere, before the words were written.
        since = Q(**{f"{by_default}__ended_at": None}) | Q(**{f"{by_default}__ended_at__gt": F("made_at")})
        was_public = Q(**{f"{by_default}__published_at__isnull": False})
        unstated = self._through(f"{by_default}__record", records, where, Q(draws_on_stated=False), was_public, since)
        return unstated | self._through("draws_on", records)


class DrawsOn(models.Model):
    """Prose that names the records behind it (rule 15). Naming none differs from not saying."""

    draws_on = models.ManyToManyField(Record, blank=True, related_name="+")
    draws_on_stated = models.BooleanField(default=False)

    class Meta:
        abstract = True

    @property
    def stated_records(self) -> list[Record] | None:
        return list(self.draws_on.order_by("pk")) if self.draws_on_stated else None

    def draw_on(self, records: Iterable[Record] | None) -> None:
        """Once it is saved. Its `draws_on_stated` must already say whether there are `records`."""
        wanted = list(records or ())
        if wanted and Record.objects.filter(pk__in=[each.pk for each in wanted], slugs=None).exists():
            raise ValidationError("Only a published record can be drawn on.")
        self.draws_on.add(*wanted)
