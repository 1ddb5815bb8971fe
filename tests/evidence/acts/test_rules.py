"""Random sequences of acts never break rules 1 to 7, 9, 15 or 16.

The machine keeps its own plain account of what has happened, says beforehand whether each act must be accepted, and
after each step compares that account with the database and with the public pages.
"""

from copy import deepcopy
from dataclasses import dataclass, field, replace
from itertools import count

import pytest
from django.core.exceptions import ValidationError
from django.db import transaction
from django.test import Client
from django.utils import timezone
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from evidence import acts
from evidence.models import Edition, Judgement
from evidence.records.snapshots import Snapshot
from tests import factories as make

CAN_CARRY = {
    "automating": {"automation", "mixed"},
    "augmented": {"augmentation", "against", "mixed"},
    "human-led": {"augmentation", "against", "mixed"},
    "new": {"automation", "augmentation", "against", "mixed"},
}
records, people = st.sampled_from([0, 1, 2]), st.sampled_from([0, 1, 2])
stages = st.sampled_from(["deployment", "deployment", "capability"])
effects = st.sampled_from(["automation", "augmentation", "against", "mixed", "untested"])
kinds = st.sampled_from(["typo", "update", "correction"])
# What prose says it draws on. None is not stated.
named = st.none() | st.sets(records, max_size=2)
markers = (f"Marker{number}x" for number in count())


@dataclass
class Text:
    headline: str
    stage: str
    effect: str
    tier: str
    complete: bool = True
    reverses: int | None = None
    # The address that its source had, and the one at which somebody verified it.
    address: str = ""
    verified: str | None = ""

    @property
    def grounds(self):
        return self.stage, self.effect, self.address


@dataclass
class Submission:
    edition: Edition
    text: Text
    kind: str
    barred: set
    cosigned: bool = False


@dataclass
class Account:
    working: Text
    writers: set = field(default_factory=lambda: {0})
    pending: Submission | None = None
    shown: Submission | None = None
    retracted: bool = False
    source_retracted: bool = False

    @property
    def live(self):
        return None if self.retracted else self.shown


class Register(RuleBasedStateMachine):
    seen = set()

    def __init__(self):
        super().__init__()
        self.atomic = transaction.atomic()
        self.atomic.__enter__()

    def teardown(self):
        transaction.set_rollback(True)
        self.atomic.__exit__(None, None, None)

    @initialize()
    def start(self):
        self.people = [make.person() for _ in range(3)]
        self.task = make.task()
        texts = [Text(next(markers), "deployment", "automation", tier) for tier in ("primary", "primary", "secondary")]
        self.records = [make.draft(t.headline, tier=t.tier, tasks=[self.task], by=self.people[0]) for t in texts]
        for text, record in zip(texts, self.records, strict=True):
            text.address = text.verified = record.citations.get().source.url
        self.accounts = [Account(text) for text in texts]
        self.markers = {text.headline for text in texts}
        self.frozen, self.judgements = {}, []
        self.direction, self.cited, self.flagged = None, set(), False
        # What the judgement names, and the records that have been live since it was made.
        self.drawn, self.filed = None, set()
        for n in range(3):
            self.submit(n, 0, "typo")
        self.publish(0)
        self.judge("automating", {0}, None, False)

    def expect(self, allowed, act, **arguments):
        try:
            result = act(**arguments)
        except ValidationError:
            assert not allowed, f"{act.__name__} was refused"
            result = None
        else:
            assert allowed, f"{act.__name__} was accepted"
        self.seen.add((act.__name__, bool(allowed)))
        return result

    def stands(self, n, direction):
        live = self.accounts[n].live
        return bool(
            live
            and live.text.stage == "deployment"
            and live.text.effect in CAN_CARRY[direction]
            and not self.accounts[n].source_retracted
            and not any(other.live and other.live.text.reverses == n for other in self.accounts)
        )

    def live(self):
        return {n for n, account in enumerate(self.accounts) if account.live}

    def on_task(self):
        return {n for n in self.live() if self.accounts[n].live.text.effect != "untested"}

    def rests_on(self, n):
        by_default = set() if self.cited else self.filed
        return n in self.cited | (by_default if self.drawn is None else self.drawn)

    def undermine(self, n):
        if self.rests_on(n):
            self.flagged = True
            self.seen.add(("flagged", "cited" if n in self.cited else "default" if self.drawn is None else "named"))

    def note_publication(self, n):
        self.filed.add(n)

    def note_judgement(self, made, direction, cited, drawn):
        self.judgements.append(made)
        self.weighed = self.on_task()
        self.direction, self.cited, self.drawn, self.filed, self.flagged = direction, cited, drawn, self.live(), False

    @rule(n=records, who=people, stage=stages, effect=effects, complete=st.integers(0, 5), reverses=st.none() | records)
    def edit(self, n, who, stage, effect, complete, reverses):
        account, record = self.accounts[n], self.records[n]
        reverses = None if reverses == n else reverses
        changes = {"stage": stage, "effect": effect, "complete": complete != 5, "reverses": reverses}
        text = account.working = replace(account.working, headline=next(markers), **changes)
        record.bearings.update(effect=effect)
        link = (
            {"follows": None, "relation": ""}
            if reverses is None
            else {"follows": self.records[reverses], "relation": "reverses"}
        )
        means = "Something." if text.complete else ""
        make.edit(record, by=self.people[who], headline=text.headline, stage=make.stage(stage), means=means, **link)
        account.writers.add(who)
        self.markers.add(text.headline)

    @rule(n=records, who=people, kind=kinds)
    def submit(self, n, who, kind):
        account = self.accounts[n]
        allowed = (
            account.working.complete
            and account.working.verified
            and not (account.live and account.live.text == account.working)
            and not (account.retracted and kind != "correction")
        )
        edition = self.expect(allowed, acts.submit, record=self.records[n], by=self.people[who], kind=kind, note="Why.")
        kind = kind if account.shown else "first"
        if edition and not (
            account.pending and (account.pending.text, account.pending.kind) == (account.working, kind)
        ):
            account.pending = Submission(edition, deepcopy(account.working), kind, account.writers | {who})

    @rule(n=records, who=people)
    def readdress_source(self, n, who):
        account, source = self.accounts[n], self.records[n].citations.get().source
        source.url = f"https://example.org/{next(markers)}"
        self.expect(True, acts.save_source, source=source, by=self.people[who])
        account.working = replace(account.working, address=source.url, verified=None)
        account.writers.add(who)
        account.pending = None

    @rule(n=records)
    def verify_if_lapsed(self, n):
        account, citation = self.accounts[n], self.records[n].citations.get()
        if not account.working.verified:
            citation.verified_by, citation.verified_on = self.people[0], timezone.localdate()
            self.records[n].refresh_from_db()
            self.expect(True, acts.save_draft, record=self.records[n], citations=[citation], by=self.people[0])
            account.working = replace(account.working, verified=account.working.address)

    @precondition(lambda self: any(account.pending for account in self.accounts))
    @rule(who=people)
    def withdraw(self, who):
        account = next(each for each in self.accounts if each.pending)
        is_theirs = who in account.pending.barred
        self.expect(is_theirs, acts.withdraw, subject=account.pending.edition, by=self.people[who])
        account.pending = None if is_theirs else account.pending

    @rule(n=records, who=people)
    def cosign(self, n, who):
        if pending := self.accounts[n].pending:
            allowed = not pending.cosigned and who not in pending.barred
            self.expect(allowed, acts.cosign, edition=pending.edition, by=self.people[who])
            pending.cosigned |= allowed

    @rule(n=records)
    def publish(self, n):
        account = self.accounts[n]
        if not (new := account.pending):
            latest = self.records[n].editions.latest("pk")
            self.expect(False, acts.publish, edition=latest, by=self.people[0])
            return
        allowed = new.cosigned or (new.text.tier == "primary" and not account.source_retracted)
        self.expect(allowed, acts.publish, edition=new.edition, by=self.people[0])
        if not allowed:
            return
        old = account.shown
        if old and (new.kind == "correction" or new.text.grounds != old.text.grounds):
            self.undermine(n)
        if new.text.reverses != (account.live and account.live.text.reverses):
            self.undermine(new.text.reverses)
        account.shown, account.pending, account.retracted = new, None, False
        self.note_publication(n)
        self.frozen[new.edition.pk] = Snapshot.of(new.edition)

    @rule(n=records, who=people, stage=stages, effect=effects, reverses=st.none() | records, kind=kinds)
    def revise_in_one_go(self, n, who, stage, effect, reverses, kind):
        self.edit(n, who, stage, effect, 0, reverses)
        self.verify_if_lapsed(n)
        self.submit(n, who, kind)
        self.cosign(n, 2)
        self.publish(n)

    @rule(n=records)
    def send_back(self, n):
        if pending := self.accounts[n].pending:
            self.expect(True, acts.send_back, subject=pending.edition, by=self.people[1], note="Not yet.")
            self.accounts[n].pending = None

    @rule(n=records, who=people)
    def restore(self, n, who):
        account = self.accounts[n]
        if account.shown:
            self.expect(True, acts.restore, edition=account.shown.edition, by=self.people[who])
            address = account.working.address
            verified = address if address == account.shown.text.address else None
            restored = replace(account.shown.text, address=address, verified=verified)
            account.writers |= {who} if restored != account.working else set()
            account.working = restored

    @rule(n=records)
    def retract(self, n):
        account = self.accounts[n]
        self.expect(account.live, acts.retract, record=self.records[n], by=self.people[0], note="Wrong.")
        if account.live:
            account.retracted, account.pending = True, None
            self.undermine(n)

    @rule(n=records)
    def retract_or_reinstate_source(self, n):
        account = self.accounts[n]
        act = acts.reinstate_source if account.source_retracted else acts.retract_source
        self.expect(True, act, source=self.records[n].citations.get().source, by=self.people[0], note="Why.")
        account.source_retracted = not account.source_retracted
        if account.source_retracted and account.live:
            self.undermine(n)

    @rule(
        direction=st.sampled_from(list(CAN_CARRY)),
        cited=st.sets(records, max_size=2),
        drawn=named,
        withdraw=st.booleans(),
    )
    def judge(self, direction, cited, drawn, withdraw):
        if cited:
            allowed = all(self.accounts[n].live for n in cited) and any(self.stands(n, direction) for n in cited)
        else:
            allowed = withdraw or not any(self.stands(n, self.direction) for n in self.cited)
        allowed = allowed and all(self.accounts[n].shown for n in drawn or ())
        editions = [getattr(self.accounts[n].shown, "edition", None) or self.records[n].editions.first() for n in cited]
        entry = {"reason": "Why.", "would_change": "What.", "withdrawal_reason": "Unconvincing." * withdraw}
        entry["draws_on"] = None if drawn is None else [self.records[n] for n in drawn]
        if made := self.expect(
            allowed, acts.judge, task=self.task, direction=direction, editions=editions, by=self.people[0], **entry
        ):
            self.note_judgement(made, direction, cited, drawn)

    @rule(drawn=st.sampled_from([None, set(), {0}]), n=st.just(0) | records, kind=kinds)
    def infer_and_revise(self, drawn, n, kind):
        self.judge("augmented", set(), drawn, True)
        self.revise_in_one_go(n, 0, "deployment", "automation", None, kind)

    @rule()
    def reaffirm(self):
        allowed = not self.cited or any(self.stands(n, self.direction) for n in self.cited)
        if made := self.expect(allowed, acts.reaffirm, judgement=self.judgements[-1], by=self.people[0]):
            self.note_judgement(made, self.direction, self.cited & self.live(), self.drawn)

    @invariant()
    def readers_see_live_editions_and_nothing_else(self):
        listing = Client().get("/records/").text
        assert {marker for marker in self.markers if marker in listing} == {
            account.live.text.headline for account in self.accounts if account.live
        }

    @invariant()
    def a_verification_is_of_the_document_that_is_cited(self):
        for account, record in zip(self.accounts, self.records, strict=True):
            assert bool(record.citations.get().verified_by) == bool(account.working.verified)
            assert record.editions.pending().exists() == bool(account.pending)
            if account.shown:
                assert account.shown.edition.citations.get().document.url == account.shown.text.verified

    @invariant()
    def nothing_published_vanishes_or_changes(self):
        assert {edition.pk: Snapshot.of(edition) for edition in Edition.objects.published()} == self.frozen

    @invariant()
    def only_judging_changes_a_judgement_and_corrections_travel(self):
        assert list(Judgement.objects.order_by("pk")) == self.judgements
        current = Judgement.objects.as_of(None).get()
        assert (current.direction, current.basis == "evidenced") == (self.direction, bool(self.cited))
        assert current.under_review == self.flagged
        assert self.flagged or not self.cited or any(self.stands(n, self.direction) for n in self.cited)

    def check_newer(self, prose, newer):
        """The desk, the count that readers are told and the list that it links to all hold those records."""
        rows = type(prose).objects
        listed = Edition.objects.filter(pk__in=rows.all().prose.newer_than(prose.pk))
        assert set(listed) == {self.accounts[n].live.edition for n in newer}
        assert rows.all().prose.count_newer([prose.pk], None).get(prose.pk, 0) == len(newer)
        assert list(rows.dated()) == [prose] * bool(newer)
        self.seen.add((f"dated {prose._meta.model_name}", bool(newer)))

    @invariant()
    def new_evidence_dates_the_judgement(self):
        self.check_newer(self.judgements[-1], self.on_task() - self.weighed)


@pytest.mark.django_db
def test_no_sequence_of_acts_breaks_the_rules():
    run_state_machine_as_test(Register, settings=settings(max_examples=25, stateful_step_count=25))

    # The run means something only if each act was both accepted and refused along the way.
    guarded = ["submit", "cosign", "publish", "retract", "judge", "reaffirm", "withdraw", "dated judgement"]
    assert Register.seen >= {(act, allowed) for act in guarded for allowed in (True, False)}
    assert Register.seen >= {("flagged", how) for how in ("cited", "named", "default")}
