"""The same random acts, with sign-offs and withdrawals among them: the other rules still hold, and so does 14."""

import pytest
from django.test import Client
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule, run_state_machine_as_test

from common.seen import stamp
from evidence import acts
from evidence.acts.signing_off import as_signed
from evidence.models import Answer, Change
from evidence.public import read_records
from evidence.public.reviews import reviewed_occupations
from tests import factories as make
from tests.evidence.acts.test_rules import people, records
from tests.evidence.acts.test_rules_with_drafts import RegisterWithDrafts

JOB = "the occupation"
subjects = st.just(JOB) | records


class RegisterWithSignOffs(RegisterWithDrafts):
    seen = set()

    def __init__(self):
        super().__init__()
        # By edition, or for the occupation, the sign-off that stands.
        self.signed, self.wording, self.was_cited, self.reason = {}, None, set(), ""

    @initialize()
    def start(self):
        super().start()
        for which in JOB, 0:
            self.sign_off(which, 1, False)
        self.sign_off_afresh(JOB, 2)

    def expect(self, allowed, act, **arguments):
        result = super().expect(allowed, act, **arguments)
        self.notice_rewording()
        return result

    def notice_rewording(self):
        """After every act, so that words which change and change back are noticed."""
        judgement = self.task.judgements.current().first()
        words = ("direction", "basis", "reason", "would_change", "limits")
        answer = Answer.objects.current().values_list("text", "to_check").first()
        wording = self.task.title, [getattr(judgement, name, None) for name in words], answer
        cited = set(judgement.editions.values_list("record", flat=True)) if judgement else set()
        reason = judgement.withdrawal_reason if judgement else ""
        is_reworded = wording != self.wording or cited - self.was_cited or reason not in ("", self.reason)
        if is_reworded and self.signed.pop(JOB, None):
            self.seen.add("lapsed")
        self.wording, self.was_cited, self.reason = wording, cited, reason

    def version(self, which):
        """What is signed, and its key in `signed`."""
        if which == JOB:
            return self.task.occupation, JOB
        shown = self.accounts[which].shown
        edition = shown.edition if shown else self.records[which].editions.first()
        return edition, edition.pk

    @rule(which=subjects, who=people, as_model=st.sampled_from([False, False, True]))
    def sign_off(self, which, who, as_model):
        subject, key = self.version(which)
        allowed = not as_model and key not in self.signed and (which == JOB or self.accounts[which].live)
        by, changes = make.author() if as_model else self.people[who], Change.objects.count()
        if made := self.expect(allowed, acts.sign_off, subject=subject, by=by, seen=stamp(as_signed(subject))):
            self.signed[key] = made
        assert Change.objects.count() == changes

    @rule(which=subjects, who=people)
    def sign_off_afresh(self, which, who):
        self.withdraw_sign_off(which, who)
        self.sign_off(which, who, False)

    @rule(which=subjects, who=people)
    def withdraw_sign_off(self, which, who):
        if signed := self.signed.pop(self.version(which)[1], None):
            self.expect(True, acts.withdraw_sign_off, signed=signed, by=self.people[who])
            self.expect(False, acts.withdraw_sign_off, signed=signed, by=self.people[who])

    @rule(title=st.sampled_from(["Filing", "Sorting"]))
    def retitle_task_under_an_open_page(self, title):
        # What becomes of a draft whose page is reworded is not this machine's to say.
        self.refuse_draft("withdraw")
        job = self.task.occupation
        page, is_new = stamp(as_signed(job)), title != self.task.title
        self.task.title = title
        self.task.save()
        self.notice_rewording()
        if is_new:
            self.expect(False, acts.sign_off, subject=job, by=self.people[0], seen=page)

    @invariant()
    def a_sign_off_stands_only_on_the_version_that_was_read(self):
        review = reviewed_occupations(None).get(self.task.occupation_id)
        standing = {JOB: review and review.sign_off_id}
        standing |= {each.id: each.reviewed.sign_off_id for each in read_records(list(self.frozen))}
        assert {key: pk for key, pk in standing.items() if pk} == {key: each.pk for key, each in self.signed.items()}
        if JOB in self.signed:
            told = Client().get(f"/api/v1/occupations/{self.task.occupation.slug}/").json()
            assert told["reviewed"]["by"]["name"] == self.signed[JOB].by.name


@pytest.mark.django_db
def test_no_sequence_of_acts_and_sign_offs_breaks_the_rules():
    run_state_machine_as_test(RegisterWithSignOffs, settings=settings(max_examples=6, stateful_step_count=25))

    outcomes = {(act, allowed) for act in ("sign_off", "withdraw_sign_off") for allowed in (True, False)}
    assert RegisterWithSignOffs.seen >= {*outcomes, "lapsed"}
