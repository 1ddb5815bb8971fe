"""The same random acts, with assessment drafts among them: rules 1 to 7 still hold, and so do 11, 13 and 15."""

from dataclasses import dataclass, field

import pytest
from django.test import Client
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule, run_state_machine_as_test

from common.seen import stamp
from evidence import acts
from evidence.models import Answer, AssessmentDraft, Judgement, Record
from tests import factories as make
from tests.evidence.acts.test_rules import CAN_CARRY, Register, markers, named, people, records

directions, citations = st.sampled_from(list(CAN_CARRY)), st.sets(records, max_size=1)


@dataclass
class Draft:
    row: AssessmentDraft
    marker: str
    direction: str
    cited: set
    register: tuple
    writers: list = field(default_factory=list)
    # What a page showed of it before its latest revision.
    earlier: str = ""
    is_sent_back: bool = False
    is_being_amended: bool = False


class RegisterWithDrafts(Register):
    seen = set()

    def __init__(self):
        super().__init__()
        self.draft, self.private, self.answer, self.answered_at = None, set(), None, None
        self.answer_drawn, self.answer_filed = None, set()

    @initialize()
    def start(self):
        super().start()
        # Refused, because the first judgement's evidence stands.
        self.propose_or_revise("automating", set())

    def undermine(self, n):
        super().undermine(n)
        if self.rests_on(n) or n in (self.answer_filed if self.answer_drawn is None else self.answer_drawn):
            self.answer = None

    def note_answer(self, marker, drawn):
        self.answer_weighed = self.live()
        self.answer, self.answered_at, self.answer_drawn, self.answer_filed = (
            marker,
            self.position(),
            drawn,
            self.live(),
        )

    @rule(drawn=named)
    def answer_directly(self, drawn):
        marker, draws_on = next(markers), None if drawn is None else [self.records[n] for n in drawn]
        allowed = all(self.accounts[n].shown for n in drawn or ())
        words = {"occupation": self.task.occupation, "text": f"{marker} answer.", "draws_on": draws_on}
        if self.expect(allowed, acts.write_answer, **words, by=self.people[0]):
            self.note_answer(marker, drawn)

    @rule()
    def confirm_answer(self):
        if answer := Answer.objects.to_confirm().first():
            self.expect(True, acts.confirm_answer, answer=answer, by=self.people[0])
            self.note_answer(answer.text.split()[0], self.answer_drawn)

    @invariant()
    def new_evidence_dates_the_answer(self):
        if answer := Answer.objects.current().first():
            self.check_newer(answer, self.live() - self.answer_weighed)

    def note_publication(self, n):
        super().note_publication(n)
        self.answer_filed.add(n)

    def position(self):
        return self.direction, bool(self.cited)

    def register(self):
        """All that a draft's writer could have relied on."""
        evidence = [
            each.live
            and (
                each.live.edition.pk,
                each.live.text.stage == "deployment"
                and not each.source_retracted
                and not any(other.live and other.live.text.reverses == n for other in self.accounts),
            )
            for n, each in enumerate(self.accounts)
        ]
        answer = Answer.objects.current().values_list("text", flat=True).first()
        return self.direction, set(self.cited), self.drawn, self.judgements[-1].reason, answer, evidence

    def content(self, marker, direction, cited):
        self.private.add(marker)
        slugs = [Record.objects.get(pk=self.records[n].pk).slug for n in cited]
        judgement = {"direction": direction, "reason": f"{marker} why.", "cites": slugs}
        tasks = [{"slug": self.task.slug, "judgement": judgement}]
        return {"slug": self.task.occupation.slug, "answer": f"{marker} answer.", "tasks": tasks}

    def may_judge(self, direction, cited):
        if cited:
            return all(self.stands(n, direction) for n in cited)
        return not any(self.stands(n, self.direction) for n in self.cited)

    @rule(direction=directions, cited=citations)
    def propose_or_revise(self, direction, cited):
        marker, allowed, old = next(markers), self.may_judge(direction, cited), self.draft
        arguments = {"content": self.content(marker, direction, cited), "by": make.author()}
        if old is None:
            if made := self.expect(allowed, acts.propose_assessment, **arguments):
                self.draft = Draft(made[0], marker, direction, cited, self.register())
            return
        earlier = stamp(old.row)
        allowed &= old.is_sent_back or not old.is_being_amended
        self.expect(allowed, acts.revise_assessment, draft=old.row, seen=stamp(old.row.latest.content), **arguments)
        if allowed:
            self.draft = Draft(old.row, marker, direction, cited, self.register(), old.writers, earlier)

    @rule(who=people, direction=directions, cited=citations)
    def amend(self, who, direction, cited):
        if old := self.draft:
            marker, by, earlier = next(markers), self.people[who], stamp(old.row)
            content = self.content(marker, direction, cited)
            self.expect(True, acts.amend_assessment, draft=old.row, content=content, by=by)
            writers = list(dict.fromkeys([*old.writers, by]))
            self.draft = Draft(old.row, marker, direction, cited, self.register(), writers, earlier)
            self.draft.is_sent_back, self.draft.is_being_amended = old.is_sent_back, True

    @rule(how=st.sampled_from(["send back", "decline", "withdraw"]))
    def refuse_draft(self, how):
        if draft := self.draft:
            shown = {"subject": draft.row, "by": self.people[0], "note": "No."}
            if how == "send back":
                self.expect(True, acts.send_back, **shown)
                draft.is_sent_back = True
                return
            if how == "decline":
                self.expect(True, acts.decline, **shown)
            else:
                self.expect(True, acts.withdraw, subject=draft.row, by=make.author())
            self.expect(False, acts.publish_assessment, draft=draft.row, by=self.people[0])
            self.draft = None

    @rule(who=people, behind=st.sampled_from([0, 0, 0, 1]))
    def publish_draft(self, who, behind):
        if not (draft := self.draft):
            return
        allowed = not behind and draft.register == self.register() and self.may_judge(draft.direction, draft.cited)
        by = self.people[who]
        self.expect(
            allowed, acts.publish_assessment, draft=draft.row, seen=draft.earlier if behind else stamp(draft.row), by=by
        )
        if allowed:
            made = Judgement.objects.current().get()
            assert (made.reason, made.approved_by) == (f"{draft.marker} why.", by)
            assert set(made.drafters) == {make.author(), *draft.writers}
            # The draft does not say what either draws on, so that stays as it was.
            self.note_judgement(made, draft.direction, draft.cited, self.drawn)
            self.private.remove(draft.marker)
            self.note_answer(draft.marker, self.answer_drawn)
            self.draft = None

    @rule(direction=directions, cited=citations, who=people, amends=st.booleans())
    def assess_in_one_go(self, direction, cited, who, amends):
        self.propose_or_revise(self.direction, set(list(self.cited)[:1]))
        self.refuse_draft("send back")
        self.propose_or_revise(direction, cited)
        if amends:
            self.amend(who, direction, cited)
        self.publish_draft(who, 0)

    @invariant()
    def no_draft_is_public_and_an_answer_gives_way(self):
        if self.position() != self.answered_at:
            self.answer = None
        page = Client().get(self.task.occupation.get_absolute_url()).text
        assert not [marker for marker in self.private if marker in page]
        assert f"{self.answer} answer." in page if self.answer else "x answer." not in page


@pytest.mark.django_db
def test_no_sequence_of_acts_and_drafts_breaks_the_rules():
    run_state_machine_as_test(RegisterWithDrafts, settings=settings(max_examples=20, stateful_step_count=25))

    guarded = ["propose_assessment", "revise_assessment", "publish_assessment"]
    assert RegisterWithDrafts.seen >= {(act, allowed) for act in guarded for allowed in (True, False)}
