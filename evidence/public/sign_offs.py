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


# Each is by id, and apart from the others, so that a record's page does not wait for every occupation's history.
@cached_while_fresh(size=4)
def signed_editions(moment: datetime | None) -> dict[int, Review]:
    return {each.edition_id: review for each, review in _unwithdrawn(moment) if each.edition_id}


def signed_notes(moment: datetime | None) -> dict[int, Review]:
    return {each.note_version_id: review for each, review in _unwithdrawn(moment) if each.note_version_id}


@cached_while_fresh(size=4)
def signed_occupations(moment: datetime | None) -> dict[int, Review]:
    found = {(each.occupation_id, each.worded_at): review for each, review in _unwithdrawn(moment)}
    reworded = last_rewordings({pk for pk, _ in found if pk}, moment)
    return {pk: found[pk, last.at] for pk, last in reworded.items() if (pk, last.at) in found}


@cached_while_fresh(size=4)
def signed_judgements(moment: datetime | None) -> dict[int, Review]:
    """An occupation's sign-off covers the judgements that it then had."""
    if not (jobs := signed_occupations(moment)):
        return {}
    judged = {task.judgement_id: task.occupation_id for task in task_states(moment) if task.judgement_id}
    return {pk: jobs[occupation] for pk, occupation in judged.items() if occupation in jobs}


@cached_while_fresh(size=4)
def signed_answers(moment: datetime | None) -> dict[int, Review]:
    jobs = signed_occupations(moment)
    answers = Answer.objects.as_of(moment).filter(occupation__in=jobs).values_list("pk", "occupation")
    return {pk: jobs[occupation] for pk, occupation in answers}


@cached_while_fresh(size=4)
def _unwithdrawn(moment: datetime | None) -> list[tuple[SignOff, Review]]:
    found, signers = list(SignOff.objects.unwithdrawn(moment).order_by()), vocabulary(moment).signers
    return [(each, Review(signers[each.by_id], each.signed_at, each.pk, each.read_sources)) for each in found]
