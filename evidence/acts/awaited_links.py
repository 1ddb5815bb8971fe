"""Linking proposed records to the occupation and tasks of an assessment, on behalf of `publish_assessment`."""

from collections import defaultdict
from contextlib import suppress

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q

from evidence.acts.drafting import missing_parts, save_draft
from evidence.acts.publishing import submit
from evidence.models import AssessmentDraft, AwaitedLink, Bearing, DraftStatus, EditionKind, Finding, Proposal, Record
from evidence.proposals.receipts import status_of
from evidence.records.snapshots import Snapshot
from occupations.models import Occupation

PUBLIC_NOTE = "It is now linked to tasks or an occupation that had not been assessed when it was published."


def make_awaited_links(draft: AssessmentDraft, occupation: Occupation) -> None:
    """Also those that waited for an earlier draft of theirs. A link to a task that an editor took out is left."""
    as_sent = Q(draft=draft, occupation=draft.as_sent.get("slug", ""))
    by_address = Q(draft__proposed_by=draft.proposed_by_id, occupation__in=occupation.slugs.values("slug"))
    awaited = defaultdict(list)
    for link in AwaitedLink.objects.filter(as_sent | by_address).select_related("proposal__record"):
        awaited[link.proposal].append(link)
    for proposal, links in awaited.items():
        if proposal.record and status_of(proposal) not in (DraftStatus.DECLINED, DraftStatus.WITHDRAWN):
            # A record that will not take them must not hold the assessment up. Its review names what is left.
            with suppress(ValidationError), transaction.atomic():
                _link(proposal, proposal.record, occupation, links)


def _link(proposal: Proposal, record: Record, occupation: Occupation, links: list[AwaitedLink]) -> None:
    by, before = proposal.token.contributor, Snapshot.of(record)
    is_as_sent = record.version == proposal.version
    standing = record.editions.pending().first() or record.editions.live().first()
    # Nobody's unfinished edits are submitted for them, and what was sent back stays so.
    may_submit = before == Snapshot.of(standing) if standing else is_as_sent and status_of(proposal) == "waiting"

    own = [link for link in links if not link.task]
    if not own and occupation.pk not in before.occupations:
        return  # An editor has taken the occupation off the record.
    tasks = {task.slug: task for task in occupation.tasks.current()}
    made = [link for link in links if link.task in tasks]
    bearings = [Bearing(task=tasks[link.task], effect=link.effect) for link in made]
    findings = [Finding(occupation=occupation, text=link.finding) for link in own if link.finding]
    is_changed = save_draft(
        record=record,
        by=by,
        occupations={*record.occupations.all(), occupation},
        bearings=[*record.bearings.all(), *(each for each in bearings if each.task_id not in before.bearings)],
        findings=[*record.findings.all(), *(each for each in findings if occupation.pk not in before.findings)],
        note=f"Linked to “{occupation}” as proposed, now that its assessment is published.",
    )
    AwaitedLink.objects.filter(pk__in=[link.pk for link in (*own, *made)]).delete()
    if is_as_sent:
        Proposal.objects.filter(pk=proposal.pk).update(version=record.version)
    if is_changed and may_submit and not missing_parts(record):
        is_pending = standing and not standing.published_at
        kind, note = (standing.kind, standing.note) if standing and is_pending else (EditionKind.UPDATE, PUBLIC_NOTE)
        submit(record=record, by=by, kind=kind, note=note)
