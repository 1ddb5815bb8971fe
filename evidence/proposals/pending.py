"""Which documents are in a proposal that waits, so that nobody writes one up twice. That alone is told of it."""

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from evidence.models import CorrectionState, Edition, EditionState, Lead, Proposal, Source
from evidence.sources.matching import Holdings
from evidence.sources.proposed import described


class PendingDocuments:
    """As their senders described them. What an editor has added since is a draft like any other."""

    def __init__(self) -> None:
        rows = list(_pending().values_list("lead", "sent__citations"))
        self._leads = {lead for lead, _ in rows}
        self._cited = Holdings([], [])
        for _, citations in rows:
            for citation in citations or ():
                self._cited.add(described(citation["source"]))

    def has(self, document: Source) -> bool:
        return bool(self._leads and self._cited.find(document))

    def has_lead(self, lead: Lead) -> bool:
        return lead.pk in self._leads or (not lead.shared and self.has(lead.document))


def _pending() -> QuerySet[Proposal]:
    editions = Edition.objects.filter(record=OuterRef("record"))
    last_state = Coalesce(Subquery(editions.order_by("-pk").values("state")[:1]), Value(""))
    is_given_up = Q(last_state__in=[EditionState.DECLINED, EditionState.WITHDRAWN])
    new_records = Q(record__isnull=False) & ~is_given_up & ~Exists(editions.published())
    corrections = Q(correction__state__in=[CorrectionState.WAITING, CorrectionState.SENT_BACK])
    return Proposal.objects.alias(last_state=last_state).filter(new_records | corrections, is_withdrawn=False)
