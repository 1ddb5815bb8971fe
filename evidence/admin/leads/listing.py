"""The inbox's list, and a lead as a row of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.contrib import admin
from django.core.exceptions import BadRequest, ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest

from common.admin.strict import OwnFiltersOnly, require_ids
from common.seen import stamp
from evidence.authors import in_short
from evidence.inbox.places import Place
from evidence.models import Citation, Edition, Lead, LeadOrigin, LeadStatus, Record
from evidence.models.lead import WAITING
from evidence.proposals.pending import PendingDocuments

# In the address: where the page begins, and a lead that was just decided, which stays in its place to be undone.
AFTER, DECIDED = "after", "decided"
STATUSES = [LeadStatus.OPEN, LeadStatus.KEPT, LeadStatus.RECORDED, LeadStatus.DISMISSED]
OPENING_WORDS = 60
MOST_NOTES = 3


class StatusFilter(admin.SimpleListFilter):
    title = parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(each.value, each.label) for each in STATUSES]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Lead]) -> QuerySet[Lead]:
        return queryset.filter(status=_status(request))


def _status(request: HttpRequest) -> str:
    if (status := request.GET.get("status") or LeadStatus.OPEN) not in STATUSES:
        raise BadRequest("A lead has no such status.")
    return status


class LeadList(OwnFiltersOnly):
    def get_filters_params(self, params: Any = None) -> dict[str, Any]:
        given = super().get_filters_params(params)
        return {name: value for name, value in given.items() if name not in (AFTER, DECIDED)}

    def get_ordering(self, request: HttpRequest, queryset: QuerySet[Lead]) -> list[Any]:
        """What waits comes best first. Of the rest, the latest decision is the likeliest to be looked for."""
        self.status = _status(request)
        self.key = "score" if self.status in WAITING else "decided_at"
        return [f"-{self.key}", "-id"]

    def get_results(self, request: HttpRequest) -> None:
        self.result_count, self.count_before, leads = self.queryset.count(), 0, self.queryset
        if after := request.GET.get(AFTER):
            try:
                place = Place.parse(after, self.key)
            except ValidationError as refusal:
                raise BadRequest(refusal.messages[0]) from None
            self.count_before, leads = place.up_to(leads).count(), place.after(leads)
        self.result_list = leads[: self.list_per_page]
        self.decided = request.GET.get(DECIDED)
        require_ids([self.decided] if self.decided else [])

    def rows(self) -> list["Row"]:
        leads = list(self.result_list)
        if self.decided and int(self.decided) not in [lead.pk for lead in leads]:
            leads[:0] = self.root_queryset.filter(pk=self.decided)
            if self.key == "score":
                leads.sort(key=lambda lead: (-lead.score, -lead.pk))
        return rows_of(leads)

    def first_page(self) -> str:
        return self.get_query_string(remove=[AFTER, DECIDED])

    def this_page(self) -> str:
        return self.get_query_string(remove=[DECIDED])

    def next_page(self) -> str:
        leads = list(self.result_list)
        if not leads or self.count_before + len(leads) >= self.result_count:
            return ""
        return self.get_query_string({AFTER: str(Place.of(leads[-1], self.key))}, [DECIDED])


@dataclass
class Row:
    """A lead as the inbox shows it."""

    lead: Lead
    is_proposed: bool
    # An unpublished record that cites its document.
    draft: Record | None
    # Whether the record that it became has since been retracted.
    is_retracted: bool
    # What became of the press that was just made, where that was not what it asked for.
    notice: str = ""

    @property
    def seen(self) -> str:
        return stamp(self.lead)

    @property
    def facts(self) -> list[str]:
        lead = self.lead
        site = lead.url and lead.url.split("/")[2].rpartition("@")[2].removeprefix("www.")
        facts = [in_short(lead.authors), lead.publisher, lead.published and lead.published.label, site]
        return list(filter(None, facts))

    @property
    def abstract(self) -> tuple[str, str]:
        """Its opening, and the rest."""
        words = self.lead.abstract.split()
        cut = OPENING_WORDS if len(words) > 1.5 * OPENING_WORDS else len(words)
        return " ".join(words[:cut]), " ".join(words[cut:])

    @property
    def origins(self) -> str:
        return "; ".join(dict.fromkeys(map(str, self.lead.origins.all())))

    @property
    def notes(self) -> list[LeadOrigin]:
        return [origin for origin in self.lead.origins.all() if origin.note][-MOST_NOTES:]


def rows_of(leads: Iterable[Lead]) -> list[Row]:
    if not (leads := list(leads)):
        return []
    pending = PendingDocuments()
    cited = Citation.objects.filter(source__in={lead.source_id for lead in leads} - {None}, record__slugs=None)
    drafts = {each.source_id: each.record for each in cited.filter(record__proposal=None).select_related("record")}
    recorded = {lead.record_id for lead in leads} - {None}
    retracted = recorded - set(Edition.objects.live().filter(record__in=recorded).values_list("record", flat=True))
    return [
        Row(lead, pending.has_lead(lead), drafts.get(lead.source_id or 0), lead.record_id in retracted)
        for lead in leads
    ]
