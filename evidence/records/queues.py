"""Named subsets of records and tasks. The admin's lists filter by them, and the desk's trays open those lists."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.expressions import RawSQL

from accounts.models import User
from evidence.models import (
    Act,
    AwaitedLink,
    Citation,
    Contributor,
    Edition,
    EditionBearing,
    EditionCitation,
    EditionState,
    Effect,
    Judgement,
    Proposal,
    Record,
    SavedDraft,
    Source,
)
from evidence.models.edition import DROPPED_STATES
from evidence.models.logs import IS_EDIT


class Queue(NamedTuple):
    label: str
    # Takes whoever is looking.
    condition: Callable[[User], Q]


@lru_cache(maxsize=500)
def _few(find: Callable[..., QuerySet[Any]], *ids: int) -> Q:
    """For a few records, or rows that a few have: the database starts from those.

    The SQL is kept, as it takes far longer to build than to answer. So `find` may depend on `ids` alone.
    """
    rows = find(*ids).order_by()
    return Q(pk__in=RawSQL(*rows.values("pk" if rows.model is Record else "record").query.sql_with_params()))


# A record can be in several: a published one may have a correction waiting.
RECORD_QUEUES = {
    "draft": Queue("Draft", lambda user: ~_has(Edition.objects.exclude(state__in=DROPPED_STATES))),
    "unsubmitted": Queue("Draft, not yet submitted", lambda user: _never_submitted()),
    "edited": Queue("Edited since it was submitted", lambda user: _few(_unsubmitted_edits)),
    "follows-live": Queue("May undercut a live record", lambda user: _few(unpublished_follow_ups)),
    "unverified-proposal": Queue("Proposed with no verified source", lambda user: _few(_unsubmitted_proposals)),
    "awaiting-cosignature": Queue("Awaiting a co-signature", lambda user: _few(_cosignable)),
    "i-may-cosign": Queue("Awaiting a co-signature that I may give", lambda user: _cosignable_by(user)),
    "ready": Queue("Ready to publish", lambda user: _few(Edition.objects.ready)),
    "sent-back": Queue("Sent back", lambda user: _few(_sent_back)),
    "sent-back-to-me": Queue("Sent back to me", lambda user: _few(_sent_back, user.pk)),
    "published": Queue("Published", lambda user: _has(Edition.objects.live())),
    "retracted": Queue("Retracted", lambda user: _few(_retracted)),
    "source-retracted": Queue("Citing a retracted source", lambda user: _few(_citing_a_retracted_source)),
    "self-cosigned": Queue("Co-signed by its own writer", lambda user: _few(_self_cosigned)),
}
TASK_QUEUES = {
    "under-review": Queue("Judgement under review", lambda user: _on(Judgement.objects.flagged())),
    "newer-evidence": Queue("Evidence newer than the judgement", lambda user: _on(Judgement.objects.dated())),
    "first-evidence": Queue("Evidence, and no judgement yet", lambda user: _awaiting_a_first_judgement()),
    "overdue": Queue("Judgement past its review date", lambda user: _on(Judgement.objects.overdue())),
    "unjudged": Queue("Never judged", lambda user: ~_judged()),
}


def _has(rows: QuerySet[Any]) -> Q:
    """For rows that most records have: the database starts from the records."""
    return Q(Exists(rows.filter(record=OuterRef("pk"))))


def unpublished_follow_ups(of: Record | None = None) -> QuerySet[Record]:
    """Records that update, reverse or contradict a live one, which readers have yet to be told."""
    live = Edition.objects.live()
    # Without the lower bound, the database would read every record rather than the few that follow another.
    follow_ups = Record.objects.filter(follows=of) if of else Record.objects.filter(follows__gt=0)
    told = live.filter(record=OuterRef("pk"), follows=OuterRef("follows"), relation=OuterRef("relation"))
    last_state = Edition.objects.filter(record=OuterRef("pk")).order_by("-pk").values("state")[:1]
    given_up = Record.objects.alias(last=Subquery(last_state)).filter(
        Q(last__in=[EditionState.DECLINED, EditionState.WITHDRAWN, EditionState.RETRACTED]), pk=OuterRef("pk")
    )
    return follow_ups.filter(Exists(live.filter(record=OuterRef("follows"))), ~Exists(told), ~Exists(given_up))


def _never_submitted() -> Q:
    """A proposal has a tray of its own, unless what it lacks is its occupation."""
    proposals = Proposal.objects.filter(Q(is_withdrawn=True) | ~_awaits_an_occupation())
    return ~_has(Edition.objects.exclude(state=EditionState.VOID)) & ~_has(proposals)


def _awaits_an_occupation() -> Exists:
    return Exists(AwaitedLink.objects.filter(proposal=OuterRef("pk"), task=""))


def _unsubmitted_edits() -> QuerySet[Act]:
    """Each record's last edit, where nothing was decided after it and it left other text than was last submitted."""
    decisions = [Act.Kind.SUBMITTED, Act.Kind.DECLINED, Act.Kind.WITHDRAWN, Act.Kind.RETRACTED]
    later = Act.objects.filter(IS_EDIT | Q(kind__in=decisions), record=OuterRef("record"), pk__gt=OuterRef("pk"))
    submitted = Act.objects.filter(record=OuterRef(OuterRef("record")), kind=Act.Kind.SUBMITTED).values("pk")[:1]
    before = SavedDraft.objects.filter(act__record=OuterRef("record"), act__lt=Subquery(submitted)).order_by("-act")
    last_edits = Act.objects.filter(IS_EDIT, ~Exists(later)).alias(was=Subquery(before.values("content")[:1]))
    return last_edits.filter(Exists(before)).exclude(draft__content=F("was"))


def _cosignable_by(user: User) -> Q:
    if not user.has_perm("evidence.cosign_record"):
        return Q(pk__in=[])
    me = Contributor.objects.filter(user=user).first()
    return _few(_cosignable, me.same_as_id or me.pk) if me else _few(_cosignable)


def _cosignable(person: int | None = None) -> QuerySet[Edition]:
    waiting = Edition.objects.awaiting_cosignature()
    return waiting.independent_of(Contributor(pk=person)) if person else waiting


def _self_cosigned() -> QuerySet[Edition]:
    return Edition.objects.live().self_cosigned()


def _sent_back(user: int | None = None) -> QuerySet[Edition]:
    editions = Edition.objects.filter(state=EditionState.SENT_BACK)
    return editions.filter(submitted_by__user=user) if user else editions


def _retracted() -> QuerySet[Edition]:
    reinstated = Exists(Edition.objects.live().filter(record=OuterRef("record")))
    return Edition.objects.filter(~reinstated, state=EditionState.RETRACTED)


def _unsubmitted_proposals() -> QuerySet[Proposal]:
    submitted = Edition.objects.filter(record=OuterRef("record")).exclude(state=EditionState.VOID)
    return Proposal.objects.filter(
        ~Exists(submitted), ~_awaits_an_occupation(), is_withdrawn=False, record__isnull=False
    )


def _citing_a_retracted_source() -> QuerySet[Record]:
    """In what readers see or are about to, or in a working copy, unless the record has itself been retracted."""
    # As a subquery, so that the search starts from the few retracted sources.
    sources = Source.objects.filter(retracted_at__isnull=False)
    frozen = EditionCitation.objects.filter(source__in=sources).values("edition")
    in_force = Edition.objects.filter(pk__in=frozen, state__in=[EditionState.LIVE, EditionState.PENDING])
    drafted = Citation.objects.filter(source__in=sources).exclude(record__in=_retracted().values("record"))
    return Record.objects.filter(Q(pk__in=in_force.values("record")) | Q(pk__in=drafted.values("record")))


def _on(rows: QuerySet[Any]) -> Q:
    return Q(pk__in=rows.values("task"))


def _judged() -> Q:
    return _on(Judgement.objects.current())


def _awaiting_a_first_judgement() -> Q:
    # Task by task, so that the bearings on all the judged ones are never read.
    tested = EditionBearing.objects.filter(task=OuterRef("pk")).exclude(effect=Effect.UNTESTED)
    return ~_judged() & Q(Exists(tested.filter(Exists(Edition.objects.standing().filter(pk=OuterRef("edition"))))))
