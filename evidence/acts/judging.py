"""Acts on a task's judgement (rules 4, 5, 7 and 15)."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.utils import timezone

from common.db.locking import register_lock
from common.seen import require_seen, shown
from evidence.acts.history import log, write_history
from evidence.assessments.standing import live_grounds, weigh
from evidence.models import Act, Basis, Change, Contributor, Edition, EmptySearch, Ground, Judgement, Record
from evidence.models.credit import approver
from occupations.models import Task

REVIEW_INTERVAL = timedelta(days=365)


class NewJudgement(NamedTuple):
    """An unsaved judgement that has its task, its words and its credit, and what else `judge` takes."""

    judgement: Judgement
    cited: list[Edition]
    draws_on: Iterable[Record] | None
    review_on: date | None = None


@shown.register
def _shown(task: Task) -> Any:
    current = task.judgements.current()
    return [list(current.values_list("pk", "flags").order_by("flags")), list(evidence_on(task).values_list("pk"))]


def evidence_on(task: Task) -> QuerySet[Edition]:
    """The live editions that bear on the task, or of records that its judgement cites."""
    cited = Ground.objects.filter(judgement__in=task.judgements.current()).values("edition__record")
    return Edition.objects.live().filter(Q(bearings__task=task) | Q(record__in=cited)).order_by("pk")


@register_lock()
def judge(
    *,
    task: Task,
    direction: str,
    reason: str,
    would_change: str,
    limits: str = "",
    editions: Iterable[Edition] = (),
    draws_on: Iterable[Record] | None = None,
    withdrawal_reason: str = "",
    review_on: date | None = None,
    by: Contributor,
    writers: Iterable[Contributor] = (),
    approved_by: Contributor | None = None,
    seen: str | None = None,
) -> Judgement:
    """Add a judgement, replacing the task's current one. With no editions it is a platform inference.

    Where `draws_on` is None, an inference draws on every record of its task.
    `writers` and `approved_by` are for words that are not simply those of `by`, who signs.
    """
    task.refresh_from_db()
    require_seen(
        task,
        seen,
        "Somebody judged this task while you were writing, or its evidence changed. Read it, then press again.",
    )
    judgement = Judgement(
        task=task,
        direction=direction,
        reason=reason,
        would_change=would_change,
        limits=limits,
        withdrawal_reason=withdrawal_reason,
        author=by,
        approved_by=approved_by,
    )
    add_judgements([NewJudgement(judgement, list(dict.fromkeys(editions)), draws_on, review_on)], writers=list(writers))
    return judgement


def add_judgements(new: Sequence[NewJudgement], *, writers: Sequence[Contributor]) -> None:
    """The writing that `judge` does, for several tasks at once. They must have been read under the lock."""
    judgements = [each.judgement for each in new]
    current = Judgement.objects.current().filter(task__in=[each.task_id for each in judgements]).order_by()
    previous = {each.task_id: each for each in current}
    standing = [_complete(each, previous.get(each.judgement.task_id)) for each in new]
    for judgement in judgements:
        if judgement.previous_id:
            Judgement.objects.filter(pk=judgement.previous_id).update(replaced_at=judgement.made_at)
    Judgement.objects.bulk_create(judgements)
    for each, stood in zip(new, standing, strict=True):
        _link(each, stood, writers)
    Change.objects.bulk_create(map(_announcement, judgements, standing))


@register_lock()
def reaffirm(
    *, judgement: Judgement, by: Contributor, review_on: date | None = None, seen: str | None = None
) -> Judgement:
    """Make the same judgement again on the live editions of its records, which checks rule 4 afresh."""
    judgement.refresh_from_db()
    if judgement.replaced_at:
        raise ValidationError("This judgement has already been replaced. Open the task’s current one.")
    require_seen(judgement.task, seen, "Its evidence changed while you had this page open. Look again first.")
    editions = live_grounds(judgement)
    if judgement.basis == Basis.EVIDENCED and not editions:
        raise ValidationError("Every record that it cites is retracted. Replace it: cite other evidence, or none.")
    return judge(
        task=judgement.task,
        direction=judgement.direction,
        reason=judgement.reason,
        would_change=judgement.would_change,
        limits=judgement.limits,
        editions=editions,
        draws_on=judgement.stated_records,
        review_on=review_on,
        by=by,
        writers=judgement.drafters,
        approved_by=approver(by),
    )


@register_lock()
def note_empty_search(*, task: Task, searched_on: date, note: str = "", by: Contributor) -> EmptySearch:
    search = EmptySearch(task=task, searched_on=searched_on, note=note, by=by)
    search.full_clean()
    search.save()
    log("searched", f"task {task.pk}", by)
    return search


def _complete(new: NewJudgement, previous: Judgement | None) -> list[Edition]:
    """Fills in the rest of the judgement, and checks it. Returns those of its cited editions that stand."""
    judgement = new.judgement
    if judgement.task.retired:
        raise ValidationError("This task is retired. Bring it back on its occupation’s form before you judge it.")
    judgement.basis = Basis.EVIDENCED if new.cited else Basis.INFERENCE
    judgement.draws_on_stated, judgement.previous = new.draws_on is not None, previous
    judgement.made_at = timezone.now()
    judgement.review_on = new.review_on or judgement.made_at.date() + REVIEW_INTERVAL
    judgement.clean_fields(exclude=["task", "author", "approved_by", "previous", "replaced_at"])
    judgement.clean()
    return weigh(judgement, new.cited)


def _link(new: NewJudgement, standing: list[Edition], writers: Sequence[Contributor]) -> None:
    judgement, by = new.judgement, new.judgement.author
    if writers:
        judgement.writers.add(*writers)
    if new.draws_on:
        judgement.draw_on(new.draws_on)
    for edition in new.cited:
        Ground.objects.create(judgement=judgement, edition=edition, stood=edition in standing)
        write_history(Act.Kind.CITED, edition.record, by=by, edition=edition, note=f"{judgement}: {judgement.reason}")
    log("judged", f"task {judgement.task_id}", by)


def _announcement(judgement: Judgement, standing: list[Edition]) -> Change:
    kind = _kind_of_change(judgement, {edition.record_id for edition in standing})
    reasons = [judgement.withdrawal_reason, "" if kind == Change.Kind.WITHDRAWAL else judgement.reason]
    note = "\n\n".join(filter(None, reasons))
    return Change(kind=kind, judgement=judgement, by=judgement.author, at=judgement.made_at, note=note)


def _kind_of_change(judgement: Judgement, rests_on: set[int]) -> Change.Kind:
    if (previous := judgement.previous) is None:
        return Change.Kind.JUDGEMENT
    rested_on = set(previous.grounds.filter(stood=True).values_list("edition__record", flat=True))
    if judgement.withdrawal_reason and rested_on and not rests_on:
        return Change.Kind.WITHDRAWAL
    if judgement.moved:
        return Change.Kind.JUDGEMENT
    if rested_on - rests_on and rests_on - rested_on:
        return Change.Kind.REPLACEMENT
    reworded = any(getattr(previous, name) != getattr(judgement, name) for name in ("reason", "limits", "would_change"))
    cited, was_cited = (set(each.grounds.values_list("edition__record", flat=True)) for each in (judgement, previous))
    return Change.Kind.JUDGEMENT if reworded or cited - was_cited else Change.Kind.REAFFIRMATION
