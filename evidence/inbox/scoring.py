"""Each waiting lead's score, and its few words of why. docs/inbox.md explains the order."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from django.db.models import Count

from common import child_process
from evidence import acts
from evidence.inbox.examples import Example, Guess
from evidence.models import Edition, EditionCitation, EditionState, Lead, LeadStatus
from evidence.models.lead import AVERAGE, WAITING

# It learns from the latest so many of each kind, so that its time and memory stop growing.
MOST_EXAMPLES = 5000
BATCH = 5000
CHILD_MEGABYTES = 2048
# The register's own sources weigh as much as so many decisions at first, and nothing after so many have been made.
REGISTER_WEIGHT = 10
DECISIONS_ENOUGH = 100
USUAL_INBOX = 500
# What a job with no record adds, in standard deviations. It adds more at first, because the register's own sources
# favour the jobs that it already covers.
GAP_LIFT, FIRST_GAP_LIFT = 0.2, 0.7
# Beyond anything that words can earn.
SURELY = 10

Guesser = Callable[[Sequence[str]], list[Guess]]


class Lesson(NamedTuple):
    examples: list[Example]
    # How far it rests on the register's sources rather than on decisions, from 1 down to 0.
    trust_in_register: float
    # What a high lead resembles, in words.
    like: str


class Gap(NamedTuple):
    records: int
    occupation: str


def rank_inbox() -> None:
    """Every waiting lead. For the commands, since it loads scikit-learn."""
    if ids := list(Lead.objects.filter(status__in=WAITING).values_list("pk", flat=True)):
        from evidence.inbox.relevance import learn

        _rank(ids, learn)


def rank_in_child(ids: Sequence[int]) -> None:
    """One batch, for a web worker. Raises `UnreadableError` if the child fails."""
    run = partial(child_process.run, "evidence.inbox.relevance:learn_and_guess", megabytes=CHILD_MEGABYTES)
    _rank(ids, lambda examples: partial(run, examples))


def _rank(ids: Sequence[int], learn: Callable[[list[Example]], Guesser]) -> None:
    """It works with no lock held, and writes only the scores that have changed."""
    # A score says how a lead compares with the open ones.
    if not Lead.objects.filter(status=LeadStatus.OPEN).exists():
        return
    lesson = _lesson()
    guess = learn(lesson.examples)
    named = Edition.occupations.through.objects.filter(edition__state=EditionState.LIVE)
    records = dict(named.values_list("occupation").annotate(Count("pk")))
    for start in range(0, len(ids), BATCH):
        batch = ids[start : start + BATCH]
        leads, gaps, changed = list(Lead.objects.filter(pk__in=batch).order_by()), _gaps(batch, records), []
        guesses = guess([_text(lead.title, lead.abstract) for lead in leads]) if leads else []
        for lead, guessed in zip(leads, guesses, strict=True):
            ranked = _score_and_why(lead, guessed, gaps.get(lead.pk), lesson)
            changed += [] if ranked == (lead.score, lead.why) else [(lead.pk, *ranked)]
        if changed:
            acts.score_leads(scores=changed)


def _score_and_why(lead: Lead, guessed: Guess, gap: Gap | None, lesson: Lesson) -> tuple[float, str]:
    """Scores run from 0 to under 1."""
    score = guessed.score
    if not guessed.terms and (lesson.trust_in_register or lead.from_stranger):
        # No word speaks for it. It would be high only for lacking those that speak against the others.
        score = min(score, 0)
    reasons = [f"{lesson.like}: {', '.join(guessed.terms)}"] if guessed.terms and score > 0 else []
    if gap:
        lift = GAP_LIFT + lesson.trust_in_register * (FIRST_GAP_LIFT - GAP_LIFT)
        score += lift / (1 + gap.records)
        reasons += [] if gap.records else [f"No record on {gap.occupation} yet"]
    if lead.is_new_version:
        # Anybody can put a higher number at the end of a link.
        if not lead.from_stranger:
            score, reasons = SURELY, ["A new version of a cited paper"]
    elif lead.source_id and lead.status == LeadStatus.OPEN:
        score, reasons = -SURELY, []
    # Too small to do more than put the newest first among equals.
    recency = (lead.published.start if lead.published else lead.added_at).toordinal() / 1e13
    return round(AVERAGE + math.atan(score) / math.pi, 6) + recency, ". ".join(reasons)[:200]


def _lesson() -> Lesson:
    def texts(*statuses: LeadStatus, **more: None) -> list[str]:
        leads = Lead.objects.filter(status__in=statuses, **more).order_by("-decided_at", "-pk")
        return [_text(*each) for each in leads.values_list("title", "abstract")[:MOST_EXAMPLES]]

    kept, undecided = texts(LeadStatus.KEPT, LeadStatus.RECORDED), texts(LeadStatus.OPEN)
    # One that was already a source was not dismissed for its subject.
    dismissed = texts(LeadStatus.DISMISSED, source=None)
    trust = max(0, 1 - (len(kept) + len(dismissed)) / DECISIONS_ENOUGH) if kept and dismissed else 1
    cited, weight = _cited_texts() if trust else [], trust * REGISTER_WEIGHT
    examples = [
        *(Example(text, True, 1) for text in kept),
        *(Example(text, False, 1) for text in dismissed),
        *(Example(text, True, weight / len(cited)) for text in cited),
        *(Example(text, None, weight / max(len(undecided), USUAL_INBOX)) for text in undecided),
    ]
    if weight and len(undecided) < USUAL_INBOX:
        # A few leads would be the only counter-examples, and sink for being alike. A blank stands for the rest.
        examples.append(Example("", False, weight * (1 - len(undecided) / USUAL_INBOX)))
    liked = [name for name, found in (("leads that were kept", kept), ("the register’s sources", cited)) if found]
    return Lesson(examples, trust, f"Like {' or '.join(liked)}")


def _cited_texts() -> list[str]:
    """Each source of a live record, with what the record says of it in the place of an abstract."""
    live = EditionCitation.objects.filter(edition__state=EditionState.LIVE).order_by("-pk")
    found = live.values_list("source__title", "edition__headline", "edition__applies")[:MOST_EXAMPLES]
    return [_text(title, " ".join(about)) for title, *about in found]


def _text(title: str, abstract: str) -> str:
    """The title says most about the subject, so it counts twice."""
    return f"{title}. {title}. {abstract}"


def _gaps(leads: Sequence[int], records: dict[int, int]) -> dict[int, Gap]:
    """By lead, whichever of its suggested occupations has the fewest live records."""
    suggested, gaps = Lead.occupations.through.objects.filter(lead__in=leads), defaultdict(list)
    for lead, occupation, title in suggested.values_list("lead", "occupation", "occupation__title"):
        gaps[lead].append(Gap(records.get(occupation, 0), title))
    return {lead: min(each) for lead, each in gaps.items()}
