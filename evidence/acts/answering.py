"""Acts on an occupation's answer (rules 13 and 15)."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.utils import timezone

from common.db.locking import register_lock
from evidence.acts.history import log
from evidence.models import Answer, Contributor, Record
from evidence.models.credit import approver
from occupations.models import Occupation


@register_lock()
def write_answer(
    *,
    occupation: Occupation,
    text: str,
    to_check: str = "",
    draws_on: Iterable[Record] | None = None,
    by: Contributor,
    writers: Iterable[Contributor] = (),
    approved_by: Contributor | None = None,
) -> Answer | None:
    """Replace the occupation's answer. No text takes it down, which leaves readers the computed summary.

    Where `draws_on` is None, it draws on every record of the occupation.
    """
    now = timezone.now()
    occupation.answers.current().update(replaced_at=now)
    log("answered", f"occupation {occupation.pk}", by)
    if not text:
        return None
    if not occupation.tasks.current().exists():
        raise ValidationError("An answer sums up an occupation’s tasks. Add them first.")
    answer = Answer(
        occupation=occupation,
        text=text,
        to_check=to_check,
        author=by,
        draws_on_stated=draws_on is not None,
        approved_by=approved_by,
        made_at=now,
    )
    answer.full_clean(exclude=["occupation", "author"], validate_constraints=False)
    answer.save()
    answer.writers.add(*writers)
    answer.draw_on(draws_on)
    return answer


@register_lock()
def confirm_answer(*, answer: Answer, by: Contributor) -> Answer | None:
    """Say that the same words still hold, which shows them to readers again."""
    answer.refresh_from_db()
    if answer.replaced_at:
        raise ValidationError("This answer has already been confirmed or rewritten. Open the current one.")
    return write_answer(
        occupation=answer.occupation,
        text=answer.text,
        to_check=answer.to_check,
        draws_on=answer.stated_records,
        by=by,
        writers=answer.drafters,
        approved_by=approver(by),
    )
