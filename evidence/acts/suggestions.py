"""Leads that readers suggest."""

from django.utils.translation import gettext as _

from common.db.locking import register_lock
from evidence.acts.arrivals import add_lead
from evidence.acts.reports import require_allowance, sender_digest
from evidence.models import Lead, LeadOrigin, OriginKind


@register_lock()
def receive_suggestion(*, lead: Lead, note: str = "", sender: str) -> None:
    """It gives nothing back, since a reader may not learn what the inbox holds (rule 19)."""
    require_suggestion_allowance(sender=sender)
    add_lead(lead=lead, origin=LeadOrigin(kind=OriginKind.READER, note=note, sender=sender_digest(sender)))


def require_suggestion_allowance(*, sender: str) -> None:
    refusal = _("We have had too many suggestions in the last hour, so this one was not sent. Try again in an hour.")
    require_allowance(LeadOrigin.objects.filter(kind=OriginKind.READER), "at", sender, refusal)
