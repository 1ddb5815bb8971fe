"""Acts on a task's judgement (rules 4, 5 and 7)."""

from collections.abc import Iterable
from datetime import date, timedelta

from django.core.exceptions import ValidationError
from django.utils import timezone

from common.db.locking import register_lock
from evidence.acts.trail import log, write_history
from evidence.models import Act, Basis, Change, Contributor, Edition, EmptySearch, Ground, Judgement
from evidence.models.credit import approver
from evidence.standing import obstacle
from occupations.models import Task

REVIEW_INTERVAL = timedelta(days=365)


@register_lock()
def judge(
    *,
    task: Task,
    direction: str,
    reason: str,
    would_change: str,
    limits: str = "",
    editions: Iterable[Edition] = (),
    withdrawal_reason: str = "",
    review_on: date | None = None,
    by: Contributor,
    writers: Iterable[Contributor] = (),
    approved_by: Contributor | None = None,
) -> Judgement:
    """Add a judgement, replacing the task's current one. With no editions it is a platform inference.

    `writers` and `approved_by` are for words that are not simply those of `by`, who signs.
    """
    task.refresh_from_db()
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
    for edition in cited:
        Ground.objects.create(judgement=judgement, edition=edition, stood=edition in standing)
        write_history(Act.Kind.CITED, edition.record, by=by, edition=edition, note=f"{judgement}: {judgement.reason}")
    _announce(judgement, standing)
    log("judged", f"task {task.pk}", by)
    return judgement


@register_lock()
def reaffirm(*, judgement: Judgement, by: Contributor, review_on: date | None = None) -> Judgement:
    """Make the same judgement again on the live editions of its records, which checks rule 4 afresh."""
    judgement.refresh_from_db()
    if judgement.replaced_at:
        raise ValidationError("This judgement has already been replaced. Open the task’s current one.")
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


def live_grounds(judgement: Judgement) -> list[Edition]:
    """Today's editions of the records that the judgement cites."""
    return list(Edition.objects.live().filter(record__in=judgement.editions.values("record")).order_by("pk"))


def weigh(judgement: Judgement, cited: list[Edition]) -> list[Edition]:
    """Hold an unsaved judgement to rule 4. Returns those of the cited editions that stand."""
    previous = judgement.previous
    if not cited and not judgement.withdrawal_reason and previous and _still_stands(previous):
        raise ValidationError(
            "The current judgement’s evidence still stands. Cite evidence, or give a public reason for withdrawing it."
        )
    return _standing_among(cited, judgement)


def _standing_among(cited: list[Edition], judgement: Judgement) -> list[Edition]:
    live = set(Edition.objects.live().filter(pk__in=[edition.pk for edition in cited]))
    if stale := [edition for edition in cited if edition not in live]:
        raise ValidationError(
            [f"“{edition}” is not a live edition. Cite only what readers can see now." for edition in stale]
        )
    obstacles = {edition: obstacle(edition, judgement.task, judgement.direction) for edition in cited}
    standing = [edition for edition, why in obstacles.items() if why is None]
    if cited and not standing:
        raise ValidationError(
            [
                *(f"“{edition}” cannot carry this judgement: {why}." for edition, why in obstacles.items()),
                "Cite a record that stands, or cite nothing to record a platform inference.",
            ]
        )
    return standing


def _still_stands(judgement: Judgement) -> bool:
    return any(obstacle(edition, judgement.task, judgement.direction) is None for edition in live_grounds(judgement))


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
