"""The sign-offs that stand: they have been neither withdrawn, nor ended by a change of wording (rule 14)."""

from dataclasses import dataclass, field
from datetime import date, datetime

from common.db.freshness import cached_while_fresh
from evidence.assessments.rewordings import last_rewordings
from evidence.models import Answer, SignOff
from evidence.public.counts.overview_counts import task_states
from evidence.public.vocabulary import Signer, vocabulary


@dataclass(frozen=True)
class Review:
    """A person read the whole of one version. They approved it for publication, or signed it off afterwards."""

    # Their name may change, and it is still the same review.
    by: Signer = field(compare=False)
    at: datetime
    # None for an approval.
    sign_off_id: int | None = None
    read_sources: bool = False

    @property
    def on(self) -> date:
        return self.at.date()


@cached_while_fresh(size=4)
def standing_sign_offs(moment: datetime | None) -> dict[str, dict[int, Review]]:
    """By the name of a model, then by id. An occupation's also covers the answer and judgements that it then had."""
    found = list(SignOff.objects.unwithdrawn(moment).order_by())
    reworded = last_rewordings({each.occupation_id for each in found if each.occupation_id}, moment)
    signers = vocabulary(moment).signers
    editions, versions, jobs = dict[int, Review](), dict[int, Review](), dict[int, Review]()
    for each in found:
        review = Review(signers[each.by_id], each.signed_at, each.pk, each.read_sources)
        if each.edition_id:
            editions[each.edition_id] = review
        elif each.note_version_id:
            versions[each.note_version_id] = review
        elif each.occupation_id in reworded and each.worded_at == reworded[each.occupation_id].at:
            jobs[each.occupation_id] = review

    tasks = [task for task in task_states(moment) if task.occupation_id in jobs] if jobs else []
    answers = Answer.objects.as_of(moment).filter(occupation__in=jobs).values_list("pk", "occupation") if jobs else []
    return {
        "edition": editions,
        "noteversion": versions,
        "occupation": jobs,
        "judgement": {task.judgement_id: jobs[task.occupation_id] for task in tasks if task.judgement_id},
        "answer": {pk: jobs[occupation] for pk, occupation in answers},
    }
