"""Which records, occupations and notes are reviewed: a person approved or signed off their present version.

Filters, counts and the sign-off queue ask here. For a record or a note the answer is its `Credit`'s, as on its page.
"""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from common.db.freshness import cached_while_fresh
from common.db.rows import rows
from evidence.assessments.rewordings import last_rewordings
from evidence.models import Answer, ContributorKind, Edition, Judgement
from evidence.public.counts.overview_counts import task_states
from evidence.public.credits import ANSWERS, EDITIONS, JUDGEMENTS, NOTES, Credit
from evidence.public.notes import listed_notes
from evidence.public.sign_offs import Review, signed_editions, signed_notes, signed_occupations
from evidence.public.vocabulary import vocabulary

_WITH_AN_APPROVAL = """
    SELECT occupation_id FROM evidence_answer WHERE approved_by_id IS NOT NULL
    UNION SELECT occupation_id FROM evidence_judgement JOIN occupations_task t ON t.id = task_id
    WHERE approved_by_id IS NOT NULL"""


@cached_while_fresh(size=4)
def editions_not_reviewed(moment: datetime | None) -> dict[int, Credit]:
    """Among all that have been published. They are few: whatever only people have published, they approved."""
    models = [each.id for each in vocabulary(moment).signers.values() if each.kind == ContributorKind.MODEL]
    records = Edition.objects.filter(published_by__in=models).values("record")
    ids = list(Edition.objects.published().filter(record__in=records).order_by().values_list("pk", flat=True))
    credited = EDITIONS.credits(ids, vocabulary(moment), moment)
    return {pk: credit for pk, credit in credited.items() if not credit.reviewed}


def reviewed_notes(moment: datetime | None) -> dict[int, Review]:
    """By version, among those that were live."""
    return {pk: credit.reviewed for pk, credit in _note_credits(moment).items() if credit.reviewed}


@cached_while_fresh(size=4)
def _note_credits(moment: datetime | None) -> dict[int, Credit]:
    return NOTES.credits([each.name.id for each in listed_notes(moment)], vocabulary(moment), moment)


@cached_while_fresh(size=4)
def reviewed_occupations(moment: datetime | None) -> dict[int, Review]:
    """One counts as approved if its last change of wording was, and each judgement's, and no part is unreviewed."""
    signed = signed_occupations(moment)
    reworded = last_rewordings({row["occupation_id"] for row in rows(_WITH_AN_APPROVAL)} - set(signed), moment)
    signers = vocabulary(moment).signers
    approved = {pk: Review(signers[last.approver], last.at) for pk, last in reworded.items() if last.approver}
    tasks = [task for task in task_states(moment) if task.occupation_id in approved] if approved else []
    in_part = {task.occupation_id for task in tasks if task.id in reworded[task.occupation_id].unapproved_tasks}
    in_part |= _with_unreviewed_parts(approved.keys() - in_part, moment)
    return {pk: review for pk, review in approved.items() if pk not in in_part} | signed


@dataclass(frozen=True)
class Unreviewed:
    """How many still hold a model's words that no person has reviewed."""

    occupations: int
    records: int
    notes: int
    # Whether anybody has reviewed an occupation, or signed anything off.
    has_begun: bool

    def __bool__(self) -> bool:
        return bool(self.occupations or self.records or self.notes)


@cached_while_fresh(size=4)
def count_unreviewed(moment: datetime | None) -> Unreviewed:
    jobs = {task.occupation_id for task in task_states(moment)} - set(reviewed_occupations(moment))
    editions = [pk for pk, credit in editions_not_reviewed(moment).items() if credit.is_unreviewed]
    return Unreviewed(
        occupations=len(_with_unreviewed_parts(jobs, moment)),
        records=Edition.objects.as_of(moment).filter(pk__in=editions).count(),
        notes=sum(credit.is_unreviewed for credit in _note_credits(moment).values()),
        has_begun=any(find(moment) for find in (reviewed_occupations, signed_editions, signed_notes)),
    )


def _with_unreviewed_parts(occupation_ids: Collection[int], moment: datetime | None) -> set[int]:
    """Those whose answer, or one of whose judgements, says that no person has reviewed it."""
    if not occupation_ids:
        return set()
    # Working out a credit means comparing texts, which a task that has had only approved judgements is spared.
    doubtful = set(Judgement.objects.filter(approved_by=None).order_by().values_list("task", flat=True))
    tasks = (task for task in task_states(moment) if task.occupation_id in occupation_ids and task.id in doubtful)
    judgements = {task.judgement_id: task.occupation_id for task in tasks if task.judgement_id}
    answers = dict(Answer.objects.as_of(moment).filter(occupation__in=occupation_ids).values_list("pk", "occupation"))
    return {
        parts[pk]
        for kind, parts in ((JUDGEMENTS, judgements), (ANSWERS, answers))
        for pk, credit in kind.credits(parts, vocabulary(moment), moment).items()
        if credit.is_unreviewed
    }
