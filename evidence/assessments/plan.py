"""A draft laid over the register: the page that is there, and the page that publishing would leave."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from django.core.exceptions import ValidationError

from evidence.assessments import checks
from evidence.assessments.baseline import Baseline, live_page
from evidence.assessments.differences import differences, evidence_changes
from evidence.assessments.naming import find_occupation, with_names
from evidence.assessments.page import Page, PageTask
from evidence.assessments.serializers import Content
from evidence.models import AssessmentDraft, DraftRevision
from occupations.models import Occupation

GIVES_WAY = (
    "A judgement moves, so the answer will give way to the computed summary unless it is confirmed or rewritten."
)
SAME_RECORDS = "{} is reworded, and what it draws on is unchanged. Check that it speaks of no other record."


class NothingToChangeError(ValidationError):
    """An importer counts this, where the API refuses it."""


@dataclass(frozen=True)
class Plan:
    occupation: Occupation | None
    content: Content
    baseline: Baseline

    @classmethod
    def of(cls, content: Content, occupation: Occupation | None = None, *, may_name_assessed: bool = True) -> Self:
        """For content that `clean_content` has just passed. Unless given its occupation, it names one."""
        if occupation is None:
            occupation = find_occupation(content)
            # Whoever began from an empty page has not seen the one that they would be changing.
            if occupation and not may_name_assessed and not _is_untouched(occupation):
                occupation = None
        live = live_page(occupation)
        named = with_names(content, occupation, live)
        return cls(occupation, named, Baseline.of(occupation, named, live))

    @classmethod
    def as_written(cls, revision: DraftRevision) -> Self:
        return cls(revision.draft.occupation, revision.content, Baseline.from_json(revision.baseline))

    @classmethod
    def current(cls, draft: AssessmentDraft) -> Self:
        return cls.as_of_now(draft.latest)

    @classmethod
    def as_of_now(cls, revision: DraftRevision) -> Self:
        """The revision over the register as it is now."""
        # By its address, which passes to any occupation that has since taken a catalogue entry's place.
        occupation = Occupation.objects.filter(slugs__slug=revision.baseline["page"]["slug"]).first()
        return cls(occupation, revision.content, Baseline.of(occupation, revision.content))

    @property
    def live(self) -> Page:
        return self.baseline.page

    @cached_property
    def page(self) -> Page:
        return self.live.with_changes(self.content)

    @property
    def names_answer(self) -> bool:
        """Publishing an answer that is already there confirms it (rule 13)."""
        return "answer" in self.content

    def carried_to(self, live: Page, *, overwriting: bool = False) -> Page:
        """This draft's changes, made to a later page. Where both changed one thing, the later page keeps it."""
        return (self.live.merge(self.page, live) if overwriting else self.live.merge(live, self.page)).value

    def changes_since(self, earlier: "Plan") -> list[str]:
        if earlier.baseline == self.baseline:
            return []
        changed = [f"Changed on the live page: {each.label}." for each in differences(earlier.live, self.live)]
        return changed + evidence_changes(earlier.baseline, self.baseline)

    def problems(self) -> list[checks.Problem]:
        return list(checks.problems(self.occupation, self.live, self.page))

    def warnings(self) -> list[str]:
        moves = any(_position(task) != _position(self.live.task(task.slug)) for task in self.page.tasks)
        is_left = self.live.answer and not self.names_answer and self.page.whole_answer == self.live.whole_answer
        found = checks.warnings(self.occupation, self.page) + ([GIVES_WAY] if moves and is_left else [])
        return found + [SAME_RECORDS.format(subject) for subject in self._reworded_on_the_same_records()]

    def _reworded_on_the_same_records(self) -> Iterator[str]:
        live, page = self.live, self.page
        if page.answer not in ("", live.answer) and live.draws_on is not None and page.draws_on == live.draws_on:
            yield "The answer"
        for task in page.tasks:
            new, old = task.judgement, live.task(task.slug).judgement
            if new.reason != old.reason and old.draws_on is not None and new.draws_on == old.draws_on:
                yield f"The reason for “{task.title}”"

    def changes_nothing(self) -> bool:
        if self.page != self.live:
            return False
        return not (self.names_answer and self.occupation and self.occupation.answers.to_confirm().exists())

    def require_publishable(self, *, match_catalogue: bool) -> None:
        found = self.problems()
        if match_catalogue:
            found += checks.catalogue_problems(self.occupation, self.live, self.page)
        checks.refuse(found, self.content)
        if self.changes_nothing():
            raise NothingToChangeError(
                "The live page already says all of this. Change something before you propose it."
            )


def _position(task: PageTask) -> tuple[str, bool]:
    return task.judgement.direction, bool(task.judgement.cites)


def _is_untouched(occupation: Occupation) -> bool:
    return occupation.from_catalogue and not occupation.tasks.exists()
