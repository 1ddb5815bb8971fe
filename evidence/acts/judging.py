"""Acts on a task's judgement (rules 4, 5, 7 and 15)."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import Any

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
    if task.retired:
        raise ValidationError("This task is retired. Bring it back on its occupation’s form before you judge it.")
    cited = list(dict.fromkeys(editions))
    now = timezone.now()
    previous = task.judgements.current().first()
    judgement = Judgement(
        task=task,
        direction=direction,
        basis=Basis.EVIDENCED if cited else Basis.INFERENCE,
        reason=reason,
        would_change=would_change,
        limits=limits,
        withdrawal_reason=withdrawal_reason,
        draws_on_stated=draws_on is not None,
        author=by,
        approved_by=approved_by,
        made_at=now,
        review_on=review_on or now.date() + REVIEW_INTERVAL,
        previous=previous,
    )
    judgement.clean_fields(exclude=["previous", "replaced_at"])
    judgement.clean()
    standing = weigh(judgement, cited)

    task.judgements.current().update(replaced_at=now)
    judgement.save()
    judgement.writers.add(*writers)
    judgement.draw_on(draws_on)
    for edition in cited:
        Ground.objects.create(judgement=judgement, edition=edition, stood=edition in standing)
        write_history(Act.Kind.CITED, edition.record, by=by, edition=edition, note=f"{judgement}: {judgement.reason}")
    _announce(judgement, standing)
    log("judged", f"task {task.pk}", by)
    return judgement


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


def _announce(judgement: Judgement, standing: list[Edition]) -> None:
    kind = _kind_of_change(judgement, {edition.record_id for edition in standing})
    reasons = [judgement.withdrawal_reason, "" if kind == Change.Kind.WITHDRAWAL else judgement.reason]
    note = "\n\n".join(filter(None, reasons))
    Change.objects.create(kind=kind, judgement=judgement, by=judgement.author, at=judgement.made_at, note=note)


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
    return Change.Kind.JUDGEMENT if reworded else Change.Kind.REAFFIRMATION
