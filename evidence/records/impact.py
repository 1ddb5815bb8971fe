"""How much publishing a pending edition would change, so that an editor reviews the weightiest first."""

from collections import Counter, defaultdict
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.template.defaultfilters import pluralize
from django.utils.text import get_text_list

from evidence.models import Edition, EditionBearing, EditionKind, Effect, Judgement, Relation, Stance, stance
from occupations.figures.employment import Employment

_TESTED = [effect for effect in Effect if effect != Effect.UNTESTED]


class Impact(NamedTuple):
    """The greater would change more: each field outweighs all that follow it."""

    undercuts: bool = False
    updates: bool = False
    revises: bool = False
    judgements_opposed: int = 0
    tasks_first_evidenced: int = 0
    jobs_first_recorded: int = 0
    # In the largest of its occupations.
    employment: int = 0

    def __str__(self) -> str:
        opposed, tasks, jobs = self.judgements_opposed, self.tasks_first_evidenced, self.jobs_first_recorded
        effects = {
            "undercut a live record": self.undercuts,
            "update a live record": self.updates,
            "revise what readers have now": self.revises,
            f"cut against {opposed} judgement{pluralize(opposed)}": opposed,
            f"give {tasks} task{pluralize(tasks)} {pluralize(tasks, 'its,their')} first standing evidence": tasks,
            f"give {jobs} occupation{pluralize(jobs)} {pluralize(jobs, 'its,their')} first record": jobs,
            f"bear on a job that employs {self.employment:,} in the US": self.employment,
        }
        said = get_text_list([words for words, holds in effects.items() if holds], "and")
        return f"Publishing it would {said or 'add to the evidence on file'}."


def impacts(pending: QuerySet[Edition]) -> dict[int, Impact]:
    """By record, in a fixed number of queries."""
    opposed, first_evidence = _on_tasks(pending)
    employment = Employment.load().by_occupation()
    first_records, largest = Counter[int](), defaultdict[int, int](int)
    has_record = Exists(Edition.objects.live().filter(occupations=OuterRef("occupation")))
    links = Edition.occupations.through.objects.filter(edition__in=pending)
    for pk, occupation, is_on_file in links.values_list("edition", "occupation", has_record):
        first_records[pk] += not is_on_file
        largest[pk] = max(largest[pk], employment.get(occupation, 0))
    follows_live = Exists(Edition.objects.live().filter(record=OuterRef("follows")))
    return {
        record: Impact(
            undercuts=follows and relation != Relation.UPDATES,
            updates=follows and relation == Relation.UPDATES,
            revises=kind != EditionKind.FIRST,
            judgements_opposed=opposed[pk],
            tasks_first_evidenced=first_evidence[pk],
            jobs_first_recorded=first_records[pk],
            employment=largest[pk],
        )
        for pk, record, kind, relation, follows in pending.values_list("pk", "record", "kind", "relation", follows_live)
    }


def _on_tasks(pending: QuerySet[Edition]) -> tuple[Counter[int], Counter[int]]:
    """By edition, how many judgements it opposes, and how many of its tasks have no evidence that stands."""
    bearings = EditionBearing.objects.filter(
        edition__in=pending, edition__stage__can_move=True, effect__in=_TESTED, task__retired=False
    )
    judged = Judgement.objects.current().filter(task__in=bearings.values("task"))
    directions = dict(judged.values_list("task", "direction"))
    has_evidence = Exists(
        Edition.objects.standing().filter(bearings__task=OuterRef("task"), bearings__effect__in=_TESTED)
    )
    opposed, first = Counter[int](), Counter[int]()
    for pk, task, effect, is_evidenced in bearings.values_list("edition", "task", "effect", has_evidence):
        opposed[pk] += stance(directions.get(task, ""), effect) == Stance.AGAINST
        first[pk] += not is_evidenced
    return opposed, first
