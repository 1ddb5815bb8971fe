"""Each waiting lead's score, and its few words of why. docs/inbox.md explains the order."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from django.db.models import Count

from evidence import acts
from evidence.models import Edition, EditionCitation, EditionState, Lead, LeadStatus

if TYPE_CHECKING:
    from evidence.inbox.relevance import Guess

# It learns from the latest so many of each kind, so that its time and memory stop growing.
MOST_EXAMPLES = 5000
BATCH = 2000
# The register's own sources weigh as much as so many decisions at first, and nothing after so many have been made.
REGISTER_WEIGHT = 10
DECISIONS_ENOUGH = 100
# What a job with no record adds, in standard deviations. It adds more at first, because the register's own sources
# favour the jobs that it already covers.
GAP_LIFT, FIRST_GAP_LIFT = 0.2, 0.7
# Beyond anything that words can earn.
SURELY = 10

Guesser = Callable[[Sequence[str]], Iterable["Guess"]]


class Gap(NamedTuple):
    records: int
    occupation: str


def rank_inbox() -> None:
    """Scores run from 0 to under 1. It works with no lock held, and writes only those that have changed."""
    if not Lead.objects.filter(status=LeadStatus.OPEN).exists():
        return
    guess, trust_in_register = _learn()
    lift, gaps = GAP_LIFT + trust_in_register * (FIRST_GAP_LIFT - GAP_LIFT), _gaps()
    waiting = Lead.objects.filter(status__in=[LeadStatus.OPEN, LeadStatus.KEPT])
    ids = iter(list(waiting.values_list("pk", flat=True)))
    while batch := list(islice(ids, BATCH)):
        leads, changed = list(Lead.objects.filter(pk__in=batch).order_by()), []
        guesses = guess([_text(lead.title, lead.abstract) for lead in leads])
        for lead, (score, terms) in zip(leads, guesses, strict=True):
            reasons = [f"Like what you keep and cite: {', '.join(terms)}"] if terms and score > 0 else []
            if gap := gaps.get(lead.pk):
                score += lift / (1 + gap.records)
                reasons += [] if gap.records else [f"No record on {gap.occupation} yet"]
            if lead.is_new_version:
                score, reasons = SURELY, ["A new version of a cited paper"]
            elif lead.source_id and lead.status == LeadStatus.OPEN:
                score, reasons = -SURELY, []
            ranked = round(0.5 + math.atan(score) / math.pi, 6), ". ".join(reasons)[:200]
            changed += [] if ranked == (lead.score, lead.why) else [(lead.pk, *ranked)]
        if changed:
            acts.score_leads(scores=changed)


def _learn() -> tuple[Guesser, float]:
    """Also how far it rests on the register's sources rather than on decisions, from 1 down to 0."""
    # Here, so that no web worker loads scikit-learn.
    from evidence.inbox.relevance import Example, Guess, Relevance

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
        *(Example(text, None, weight / len(undecided)) for text in undecided),
    ]
    try:
        return Relevance(examples).guess, trust
    except ValueError:
        return lambda texts: [Guess(0, [])] * len(texts), trust


def _cited_texts() -> list[str]:
    """Each source of a live record, with what the record says of it in the place of an abstract."""
    live = EditionCitation.objects.filter(edition__state=EditionState.LIVE).order_by("-pk")
    found = live.values_list("source__title", "edition__headline", "edition__applies")[:MOST_EXAMPLES]
    return [_text(title, " ".join(about)) for title, *about in found]


def _text(title: str, abstract: str) -> str:
    """The title says most about the subject, so it counts twice."""
    return f"{title}. {title}. {abstract}"


def _gaps() -> dict[int, Gap]:
    """By lead, whichever of its suggested occupations has the fewest live records."""
    named = Edition.occupations.through.objects.filter(edition__state=EditionState.LIVE)
    records, gaps = dict(named.values_list("occupation").annotate(Count("pk"))), defaultdict(list)
    suggested = Lead.occupations.through.objects.filter(lead__status__in=[LeadStatus.OPEN, LeadStatus.KEPT])
    for lead, occupation, title in suggested.values_list("lead", "occupation", "occupation__title").iterator():
        gaps[lead].append(Gap(records.get(occupation, 0), title))
    return {lead: min(each) for lead, each in gaps.items()}
