"""The occupations and tasks that a contributor's own pending assessments would add. Their records may name those."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from evidence.assessments.plan import Plan
from evidence.models import AssessmentDraft, Contributor
from evidence.models.assessment_draft import OPEN_STATUSES
from evidence.proposals.receipts import own_assessments
from occupations.models import Occupation


@dataclass(frozen=True)
class DraftedOccupation:
    draft: AssessmentDraft
    slug: str


@dataclass(frozen=True)
class DraftedTask:
    occupation: Occupation | DraftedOccupation
    slug: str
    draft: AssessmentDraft = field(compare=False)

    @property
    def reference(self) -> str:
        return f"{self.occupation.slug}/{self.slug}"


class UnpublishedNames:
    """It is asked only for a name that is not public, so most proposals cost it no query."""

    def __init__(self, contributor: Contributor) -> None:
        self.contributor = contributor

    def occupation(self, slug: str) -> Occupation | DraftedOccupation | None:
        drafted = (plan.occupation or DraftedOccupation(draft, slug) for draft, plan in self._of(slug))
        return Occupation.objects.filter(slugs__slug=slug).first() or next(drafted, None)

    def task(self, reference: str) -> DraftedTask | None:
        name, _, slug = reference.partition("/")
        for draft, plan in self._of(name):
            if slug in [task.slug for task in plan.page.current_tasks] and (occupation := self.occupation(name)):
                return DraftedTask(occupation, slug, draft)
        return None

    def _of(self, slug: str) -> Iterator[tuple[AssessmentDraft, Plan]]:
        """An editor may have amended the address since it was sent."""
        for draft, plan in self._plans:
            if slug in (draft.as_sent.get("slug"), plan.page.slug, plan.live.slug):
                yield draft, plan

    @cached_property
    def _plans(self) -> list[tuple[AssessmentDraft, Plan]]:
        return [
            (draft, Plan.current(draft))
            for draft in own_assessments(self.contributor).filter(status__in=OPEN_STATUSES).reverse()
        ]
