"""What is done to leads once they have come: matching them to sources and jobs, and ranking them."""

import logging

from common.child_process import UnreadableError
from evidence import acts
from evidence.inbox.scoring import BATCH, rank_in_child, rank_inbox
from evidence.models import Lead, LeadStatus, Source
from evidence.models.lead import WAITING
from evidence.signals import occupations_wanted
from evidence.sources.lead_matching import leads_of

logger = logging.getLogger(__name__)


def sort_inbox() -> None:
    """What the commands do once leads have come. Each step works with no lock held, and writes only what changed."""
    if not Lead.objects.exists():
        return
    on_file = Source.objects.filter(is_proposed=False)
    acts.link_leads(pairs=[(source, lead) for source, lead in leads_of(on_file.iterator()) if not lead.source_id])
    occupations_wanted.send(None, leads=Lead.objects.exclude(status=LeadStatus.DISMISSED))
    rank_inbox()


def sort_top_of_inbox() -> None:
    """What the admin does, so that nobody needs the timer. Newcomers wait at the top. Never call it under the lock."""
    if not (ids := list(Lead.objects.filter(status__in=WAITING).values_list("pk", flat=True)[:BATCH])):
        return
    occupations_wanted.send(None, leads=Lead.objects.filter(pk__in=ids))
    try:
        rank_in_child(ids)
    except UnreadableError as error:
        # The leads are stored, and stay at the top until the next ranking.
        logger.warning("The inbox was not ranked: %s.", error)
