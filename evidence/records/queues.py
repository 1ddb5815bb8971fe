"""Named subsets of records and tasks. The desk counts them and the admin's filters list them, so the two agree."""

from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery

from accounts.models import User
from evidence.models import (
    Act,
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


class Queue(NamedTuple):
    label: str
    condition: Q


def record_queues(user: User) -> dict[str, Queue]:
    """A record can be in several: a published one may have a correction waiting."""
    editions = Edition.objects.all()
    sent_back = editions.filter(state=EditionState.SENT_BACK)
    retracted = editions.filter(state=EditionState.RETRACTED).filter(
        ~Exists(Edition.objects.live().filter(record=OuterRef("record")))
    )
    cosignable = editions.awaiting_cosignature() if user.has_perm("evidence.cosign_record") else editions.none()
    if me := Contributor.objects.filter(user=user).first():
        cosignable = cosignable.independent_of(me)
    return {
        "draft": Queue("Draft", ~Q(Exists(editions.exclude(state__in=DROPPED_STATES).filter(record=OuterRef("pk"))))),
        "unsubmitted": Queue("Draft, not yet submitted", _never_submitted()),
        "edited": Queue("Edited since it was submitted", Q(pk__in=_unsubmitted_edits().values("record"))),
        "follows-live": Queue("May undercut a live record", Q(pk__in=unpublished_follow_ups().values("pk"))),
        "unverified-proposal": Queue("Proposed with no verified source", Q(pk__in=_unsubmitted_proposals())),
        "awaiting-cosignature": Queue("Awaiting a co-signature", _has(editions.awaiting_cosignature())),
        "i-may-cosign": Queue("Awaiting a co-signature that I may give", _has(cosignable)),
        "ready": Queue("Ready to publish", _has(editions.ready())),
        "sent-back": Queue("Sent back", _has(sent_back)),
        "sent-back-to-me": Queue("Sent back to me", _has(sent_back.filter(submitted_by__user=user))),
        "published": Queue("Published", Q(Exists(editions.live().filter(record=OuterRef("pk"))))),
        "retracted": Queue("Retracted", _has(retracted)),
        "source-retracted": Queue("Citing a retracted source", _citing_a_retracted_source(_has(retracted))),
        "self-cosigned": Queue("Co-signed by its own writer", _has(editions.live().self_cosigned())),
    }


def task_queues() -> dict[str, Queue]:
    judgements = Judgement.objects.all()
    is_judged = Q(pk__in=judgements.current().values("task"))
    has_unweighed = Q(pk__in=_unweighed_bearings().values("task"))
    return {
        "under-review": Queue("Judgement under review", Q(pk__in=judgements.flagged().values("task"))),
        "newer-evidence": Queue("Evidence newer than the judgement", is_judged & has_unweighed),
        "first-evidence": Queue("Evidence, and no judgement yet", ~is_judged & has_unweighed),
        "overdue": Queue("Judgement past its review date", Q(pk__in=judgements.overdue().values("task"))),
        "unjudged": Queue("Never judged", ~is_judged),
    }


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
    """A proposal has a tray of its own."""
    editions = Edition.objects.filter(record=OuterRef("pk")).exclude(state=EditionState.VOID)
    return Q(~Exists(editions), ~Exists(Proposal.objects.filter(record=OuterRef("pk"))))


def _unsubmitted_edits() -> QuerySet[Act]:
    """Each record's last edit, where nothing was decided after it and it left other text than was last submitted."""
    edits = [Act.Kind.EDITED, Act.Kind.RESTORED, Act.Kind.SOURCE_CHANGED]
    decisions = [Act.Kind.SUBMITTED, Act.Kind.DECLINED, Act.Kind.WITHDRAWN, Act.Kind.RETRACTED]
    later = Act.objects.filter(record=OuterRef("record"), pk__gt=OuterRef("pk"), kind__in=edits + decisions)
    submitted = Act.objects.filter(record=OuterRef(OuterRef("record")), kind=Act.Kind.SUBMITTED).values("pk")[:1]
    before = SavedDraft.objects.filter(act__record=OuterRef("record"), act__lt=Subquery(submitted)).order_by("-act")
    last_edits = Act.objects.filter(~Exists(later), kind__in=edits).alias(was=Subquery(before.values("content")[:1]))
    return last_edits.filter(Exists(before)).exclude(draft__content=F("was"))


def _has(editions: QuerySet[Edition]) -> Q:
    return Q(pk__in=editions.values("record"))


def _unsubmitted_proposals() -> QuerySet[Proposal, Any]:
    submitted = Edition.objects.filter(record=OuterRef("record")).exclude(state=EditionState.VOID)
    return Proposal.objects.filter(~Exists(submitted), is_withdrawn=False, record__isnull=False).values("record")


def _citing_a_retracted_source(is_retracted: Q) -> Q:
    """In what readers see or are about to, or in a working copy, unless the record has itself been retracted."""
    # As a subquery, so that the search starts from the few retracted sources.
    sources = Source.objects.filter(retracted_at__isnull=False)
    frozen = EditionCitation.objects.filter(source__in=sources).values("edition")
    in_force = Edition.objects.filter(pk__in=frozen, state__in=[EditionState.LIVE, EditionState.PENDING])
    return _has(in_force) | Q(pk__in=Citation.objects.filter(source__in=sources).values("record")) & ~is_retracted


def _unweighed_bearings() -> QuerySet[EditionBearing]:
    """Standing evidence that was not yet public, in this form, when its task was last judged, if it ever was."""
    judged_since = Exists(
        Judgement.objects.filter(task=OuterRef("task"), made_at__gte=OuterRef("edition__published_at"))
    )
    # An earlier edition with the same stage and bearing keeps a typo fix from making old evidence look new.
    known_to_the_judge = EditionBearing.objects.filter(
        judged_since,
        # As a subquery, or SQLite would look for them among all of a busy task's bearings.
        edition__in=Edition.objects.filter(record=OuterRef(OuterRef("edition__record"))),
        edition__stage=OuterRef("edition__stage"),
        task=OuterRef("task"),
        effect=OuterRef("effect"),
    )
    newer = EditionBearing.objects.exclude(effect=Effect.UNTESTED).filter(~judged_since)
    return newer.filter(Exists(Edition.objects.standing().filter(pk=OuterRef("edition"))), ~Exists(known_to_the_judge))
