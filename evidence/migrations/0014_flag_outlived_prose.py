"""Rule 15 for prose that is already published. Its flags are dated today, so that an earlier day reads as it did."""

from collections.abc import Callable, Iterator
from datetime import datetime
from itertools import pairwise
from typing import Any

from django.db import migrations
from django.db.models import Count, Q
from django.utils import timezone

CITATION = ("source", "tier", "verified_by", "verified_on", "read", "opened", "details")
MEASURE = ("citation__source", "value", "of", "where", "sample", "quote", "series")


def flag_outlived_prose(apps: Any, schema_editor: Any) -> None:
    def rows(name: str) -> Any:
        return apps.get_model("evidence", name).objects.using(schema_editor.connection.alias)

    # An answer gave way by its judgements' flags. It now has its own.
    for flag in rows("ReviewFlag").select_related("judgement__task"):
        answers = rows("Answer").filter(_open_at("replaced_at", flag.raised_at), made_at__lt=flag.raised_at)
        for answer in answers.filter(occupation=flag.judgement.task.occupation_id):
            answer.flags.create(record_id=flag.record_id, cause=flag.cause, raised_at=flag.raised_at)

    now = timezone.now()
    for record, cause, at in sorted(_setbacks(rows), key=lambda each: each[2]):
        for edition in rows("Edition").filter(record=record, published_at__lt=at):
            written = {"replaced_at": None, "made_at__lt": min(at, edition.ended_at or at)}
            tasks = edition.bearings.values("task")
            answers = rows("Answer").filter(
                Q(occupation__in=edition.occupations.all()) | Q(occupation__in=tasks.values("task__occupation")),
                **written,
            )
            for prose in [*answers, *rows("Judgement").filter(basis="inference", task__in=tasks, **written)]:
                if not prose.flags.filter(record=record, cause=cause).exists():
                    prose.flags.create(record_id=record, cause=cause, raised_at=now)


def _open_at(field: str, moment: datetime) -> Q:
    return Q(**{field: None}) | Q(**{f"{field}__gt": moment})


def _setbacks(rows: Callable[[str], Any]) -> Iterator[tuple[int, str, datetime]]:
    """Each time that a record was corrected or stopped standing: the record, the cause and the moment."""
    published = rows("Edition").filter(published_at__isnull=False)
    for edition in published.filter(state="retracted"):
        yield edition.record_id, "retracted", edition.ended_at

    revised = published.values("record").annotate(count=Count("pk")).filter(count__gt=1)
    for record in revised.values_list("record", flat=True):
        for previous, edition in pairwise(published.filter(record=record).order_by("number")):
            if edition.kind == "correction":
                yield record, "corrected", edition.published_at
            elif _grounds(edition) != _grounds(previous):
                yield record, "changed", edition.published_at

    reversals = published.filter(relation="reverses")
    for edition in reversals:
        same = reversals.filter(record=edition.record_id, follows=edition.follows_id, state="superseded")
        if not same.filter(number=edition.number - 1).exists():
            yield edition.follows_id, "reversed", edition.published_at

    for source in rows("Source").filter(retracted_at__isnull=False):
        for edition in published.filter(_open_at("ended_at", source.retracted_at), citations__source=source):
            yield edition.record_id, "source-retracted", source.retracted_at

    for stage in rows("Stage").filter(can_move=False):
        for before, after in pairwise(rows("HistoricalStage").filter(id=stage.pk).order_by("history_date")):
            if before.can_move and not after.can_move:
                for edition in published.filter(_open_at("ended_at", after.history_date), stage=stage):
                    yield edition.record_id, "stage-demoted", after.history_date


def _grounds(edition: Any) -> tuple[object, ...]:
    return (
        edition.stage_id,
        set(edition.bearings.values_list("task", "effect")),
        list(edition.citations.order_by("source").values_list(*CITATION)),
        list(edition.measures.order_by("pk").values_list(*MEASURE)),
    )


class Migration(migrations.Migration):
    dependencies = [("evidence", "0013_draws_on")]

    operations = [migrations.RunPython(flag_outlived_prose, migrations.RunPython.noop)]
