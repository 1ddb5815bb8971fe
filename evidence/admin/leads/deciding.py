"""What a lead's buttons do. A script gets back the rows that have changed, and a plain form is led back to its page."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import BadRequest, ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse

from common.admin.lists import BULK_LIMIT, seen_in_list
from common.admin.strict import require_ids
from common.once import RESUME
from common.seen import stamp
from evidence import acts
from evidence.admin.base import require, seen, signer
from evidence.admin.copies import fetch_copy
from evidence.admin.leads.listing import DECIDED, rows_of
from evidence.admin.records.opening import record_form, source_for
from evidence.models import Lead, LeadStatus
from evidence.sources.copies.fetching import can_be_fetched
from evidence.sources.lead_matching import source_of

DECISIONS = {"keep": LeadStatus.KEPT, "dismiss": LeadStatus.DISMISSED, "reopen": LeadStatus.OPEN}
UNDO = "undo"
MERGED = "That lead has been merged into another for the same document, so nothing was done."


def decide_view(model_admin: admin.ModelAdmin[Lead], request: HttpRequest, pk: int) -> HttpResponse:
    require(request, "change_lead")
    if (pressed := request.POST.get("decision")) is None or RESUME in request.POST:
        return redirect(_way_back(request, pk))
    lead = model_admin.get_object(request, str(pk))
    notice = _decide(request, lead, pressed) if lead else MERGED
    if request.headers.get("X-Requested-With") == "fetch":
        return _changed_rows(model_admin, request, pk, notice)
    if notice:
        messages.warning(request, f"“{lead}”: {notice}" if lead else notice)
    # A notice is at the top of the page.
    return redirect(_way_back(request, pk) + ("" if notice else f"#lead-{pk}"))


def _decide(request: HttpRequest, lead: Lead, pressed: str) -> str:
    """Says so if it did not become this editor's decision."""
    by = signer(request)
    try:
        if pressed == UNDO:
            acts.undo_lead_decision(lead=lead, by=by, seen=seen(request))
        elif pressed in DECISIONS:
            acts.decide_lead(lead=lead, status=DECISIONS[pressed], by=by, seen=seen(request))
        else:
            raise BadRequest("A lead has no such button.")
    except ValidationError as refusal:
        return refusal.messages[0]
    is_theirs = lead.status != LeadStatus.OPEN and lead.decided_by != by
    return f"{lead.decider} had already {lead.status} it." if is_theirs else ""


def _changed_rows(model_admin: admin.ModelAdmin[Lead], request: HttpRequest, pk: int, notice: str) -> HttpResponse:
    """This lead, and any other on the page that a colleague has decided since."""
    listed = dict(list(seen_in_list(request).items())[:BULK_LIMIT])
    require_ids(listed)
    now = Lead.objects.filter(pk__in=[*listed, pk]).only("status", "decided_by")
    changed = [lead.pk for lead in now if lead.pk == pk or stamp(lead) != listed[str(lead.pk)]]
    rows = rows_of(model_admin.get_queryset(request).filter(pk__in=changed))
    for row in rows:
        row.notice = notice if row.lead.pk == pk else ""
    context: dict[str, Any] = {"rows": rows, "back": request.POST.get("back", "")}
    return render(request, "admin/evidence/lead/rows.html", context)


def write_up_view(model_admin: admin.ModelAdmin[Lead], request: HttpRequest, pk: int) -> HttpResponse:
    """Puts its document on file with a copy, and opens a new record's form beside that."""
    require(request, "view_lead")
    require(request, "add_record")
    lead = model_admin.get_object(request, str(pk))
    if lead is None or lead.status in (LeadStatus.DISMISSED, LeadStatus.RECORDED):
        messages.warning(request, f"“{lead}”: {lead.decider} has {lead.status} it." if lead else MERGED)
        return redirect(_way_back(request, pk))
    is_overtaken = stamp(lead) != seen(request) and lead.decided_by not in (None, signer(request))
    if lead.status == LeadStatus.OPEN and request.user.has_perm("evidence.change_lead"):
        acts.decide_lead(lead=lead, status=LeadStatus.KEPT, by=signer(request))
    given = source_of(lead)
    if lead.from_stranger and lead.url:
        # The document names itself better.
        given.title = ""
    try:
        with transaction.atomic():
            source = source_for(request, given)
            if lead.is_new_version and can_be_fetched(source):
                fetch_copy(request, source)
    except ValidationError as refusal:
        messages.warning(request, " ".join(refusal.messages))
        known = {"link": lead.url or lead.identifier, "title": lead.title if lead.is_titled else ""}
        return redirect(reverse("admin:evidence_record_from_document", query=known))
    acts.link_leads(pairs=[(source, lead)])
    acts.hand_over_copies(lead=lead, source=source)
    if is_overtaken:
        messages.warning(request, f"{lead.decider} has just kept this lead, and may be writing it up too.")
    return redirect(record_form(source))


def _way_back(request: HttpRequest, pk: int) -> str:
    page = QueryDict(request.POST.get("back", "").removeprefix("?")).dict()
    return reverse("admin:evidence_lead_changelist", query=page | {DECIDED: pk})
