"""What the screen is opened on, and what it remembers of that, so that a later save by anybody is noticed."""

from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Self

from django.core import signing
from django.core.exceptions import BadRequest

from common.diffs import Difference
from common.seen import stamp
from evidence.admin.decisions import EarlierRevision
from evidence.assessments.baseline import Baseline
from evidence.assessments.differences import differences, evidence_changes
from evidence.assessments.page import Page
from evidence.assessments.plan import Plan
from evidence.models import AssessmentDraft
from occupations.models import Occupation

SALT = "volo.assessment"


@dataclass(frozen=True)
class Opened:
    page: Page
    seen: str

    def dumps(self) -> str:
        return signing.dumps([asdict(self.page), self.seen], salt=SALT, compress=True)

    @classmethod
    def loads(cls, signed: str) -> Self:
        try:
            page, seen = signing.loads(signed, salt=SALT)
        except signing.BadSignature:
            raise BadRequest("This form does not say what it was opened on. Open the page again.") from None
        return cls(Page().with_changes(page), seen)


@dataclass(frozen=True)
class Subject:
    """A draft, or an occupation that has none yet."""

    draft: AssessmentDraft | None
    written: Plan
    now: Plan

    @classmethod
    def of_draft(cls, draft: AssessmentDraft) -> Self:
        written = Plan.as_written(draft.latest)
        return cls(draft, written, Plan.current(draft) if draft.is_open else written)

    @classmethod
    def of_occupation(cls, occupation: Occupation | None) -> Self:
        plan = Plan(occupation, {}, Baseline.of(occupation, {}))
        return cls(None, plan, plan)

    @property
    def live(self) -> Page:
        return self.now.live

    @cached_property
    def page(self) -> Page:
        """Where the live page has changed what the draft changes too, the live page keeps it."""
        return self.written.carried_to(self.live)

    @cached_property
    def overwriting(self) -> Page:
        return self.written.carried_to(self.live, overwriting=True)

    @cached_property
    def opened(self) -> Opened:
        return Opened(self.page, stamp(self.draft or self.now.baseline))

    @cached_property
    def earlier(self) -> EarlierRevision | None:
        """The revision that was sent back or, if none was, the one before the latest."""
        if not (draft := self.draft):
            return None
        revisions = draft.revisions.all()
        before = (
            revisions.filter(at__lte=draft.decided_at) if draft.decided_at else revisions.exclude(pk=draft.latest.pk)
        )
        if not (revision := before.last()):
            return None
        changes = differences(Plan.as_written(revision).page, self.written.page)
        return EarlierRevision(list(changes), draft.note, draft.decided_by)

    @cached_property
    def live_changes(self) -> list[Difference]:
        return list(differences(self.written.live, self.live))

    @cached_property
    def evidence_changes(self) -> list[str]:
        return evidence_changes(self.written.baseline, self.now.baseline)

    @property
    def is_stale(self) -> bool:
        return bool(self.live_changes or self.evidence_changes)

    @property
    def set_aside(self) -> list[Difference]:
        return list(differences(self.page, self.overwriting))

    def plan_for(self, page: Page, *, holds: bool) -> Plan:
        content = page.changes_from(self.live) | ({"answer": page.answer} if holds else {})
        return Plan(self.now.occupation, content, self.now.baseline)
