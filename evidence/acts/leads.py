"""What becomes of a lead once it is in the inbox."""

from collections.abc import Iterable, Mapping, Sequence

from django.core.exceptions import ValidationError
from django.db import connection
from django.db.models import Q
from django.utils import timezone

from common.db.locking import register_lock
from common.seen import require_seen
from evidence.acts.history import log
from evidence.models import Contributor, CorrectionState, Edition, EditionKind, Lead, LeadStatus, Proposal, Source
from evidence.sources.lead_matching import BATCH, leads_of
from occupations.models import Occupation


@register_lock()
def decide_lead(*, lead: Lead, status: LeadStatus, by: Contributor, seen: str | None = None) -> None:
    """Keep it, dismiss it, or undo either by making it open again."""
    _read_again(lead)
    if status == lead.status:
        return
    what = "reopened" if lead.status == LeadStatus.OPEN else lead.status
    require_seen(lead, seen, f"{lead.decider} has just {what} it, so nothing was changed.")
    if LeadStatus.RECORDED in (status, lead.status):
        raise ValidationError("A lead is recorded by publishing a record of its document, and then stays so.")
    lead.status = status
    lead.decided_by, lead.decided_at = (None, None) if status == LeadStatus.OPEN else (by, timezone.now())
    lead.save(update_fields=["status", "decided_by", "decided_at"])
    log("reopened" if status == LeadStatus.OPEN else status, f"lead {lead.pk}", by)


@register_lock()
def undo_lead_decision(*, lead: Lead, by: Contributor, seen: str | None = None) -> None:
    """Only one's own."""
    _read_again(lead)
    if lead.status != LeadStatus.OPEN and lead.decided_by != by:
        raise ValidationError(f"{lead.decider} has {lead.status} it, so there is nothing of yours to undo.")
    decide_lead(lead=lead, status=LeadStatus.OPEN, by=by, seen=seen)


def _read_again(lead: Lead) -> None:
    if not Lead.objects.filter(pk=lead.pk).exists():
        raise ValidationError("This lead has been merged into another for the same document. Reload the list.")
    lead.refresh_from_db()


@register_lock()
def decide_open_leads(*, leads: Sequence[Lead], status: LeadStatus, by: Contributor | None) -> int:
    """For a file's decisions, which never overrule an earlier one. Returns how many were still open."""
    decision = {"status": status, "decided_by": by, "decided_at": timezone.now()}
    batches = ([lead.pk for lead in leads[start : start + BATCH]] for start in range(0, len(leads), BATCH))
    return sum(Lead.objects.filter(pk__in=ids, status=LeadStatus.OPEN).update(**decision) for ids in batches)


def record_leads(edition: Edition, by: Contributor) -> None:
    """For `publish`: the lead of each document that the edition cites is now recorded, as is any that it came from."""
    if edition.kind == EditionKind.TYPO or not Lead.objects.exists():
        return
    cited = list(Source.objects.filter(pk__in=edition.citations.values("source")))
    linked = [(lead.source, lead) for lead in Lead.objects.filter(source__in=cited).select_related("source")]
    accepted = Q(correction__record=edition.record_id, correction__state=CorrectionState.ACCEPTED)
    proposals = Proposal.objects.filter(Q(record=edition.record_id) | accepted, is_withdrawn=False)
    # Its record may rightly cite another document, such as the study that a news story is about.
    named = [(lead.source, lead) for lead in Lead.objects.filter(pk__in=proposals.values("lead"))]
    for source, lead in [*leads_of(cited), *linked, *named]:
        Lead.objects.filter(pk=lead.pk).exclude(status=LeadStatus.RECORDED).update(
            status=LeadStatus.RECORDED,
            decided_by=by,
            decided_at=edition.published_at,
            source=source,
            record=edition.record_id,
            is_new_version=False,
        )


@register_lock()
def link_leads(*, pairs: Iterable[tuple[Source, Lead]]) -> None:
    """For sources that came on file after their leads had arrived."""
    for source, lead in pairs:
        if Source.objects.filter(pk=source.pk).exists():
            Lead.objects.filter(pk=lead.pk, source=None).update(source=source)


@register_lock()
def suggest_occupations(*, suggestions: Mapping[int, Sequence[int]], suggested_from: str) -> None:
    """The ids of occupations, by those of a batch of leads. They replace what was suggested before."""
    leads, links = Lead.objects.filter(pk__in=suggestions), Lead.occupations.through
    named = {pk for each in suggestions.values() for pk in each}
    on_file = set(Occupation.objects.filter(pk__in=named).values_list("pk", flat=True))
    links.objects.filter(lead__in=suggestions).delete()
    links.objects.bulk_create(
        links(lead_id=lead, occupation_id=occupation)
        for lead in leads.values_list("pk", flat=True)
        for occupation in suggestions[lead]
        if occupation in on_file
    )
    leads.update(suggested_from=suggested_from)


@register_lock()
def score_leads(*, scores: Iterable[tuple[int, float, str]]) -> None:
    """Each lead's id, score and why. Plain SQL, because `bulk_update` builds a CASE for every row."""
    with connection.cursor() as cursor:
        rows = [(score, why[:200], pk) for pk, score, why in scores]
        cursor.executemany(f"UPDATE {Lead._meta.db_table} SET score = %s, why = %s WHERE id = %s", rows)
