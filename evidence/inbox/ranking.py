"""What is done to leads once they have come: matching them to sources and jobs, and ranking them."""

from evidence import acts
from evidence.inbox.scoring import rank_inbox
from evidence.models import Lead, LeadStatus, Source
from evidence.signals import occupations_wanted
from evidence.sources.lead_matching import BATCH, leads_of


def sort_inbox() -> None:
    """What the commands do once leads have come. Each step works with no lock held, and writes only what changed."""
    if not Lead.objects.exists():
        return
    on_file = Source.objects.filter(is_proposed=False)
    acts.link_leads(pairs=[(source, lead) for source, lead in leads_of(on_file.iterator()) if not lead.source_id])
    occupations_wanted.send(None, leads=Lead.objects.exclude(status=LeadStatus.DISMISSED))
    rank_inbox()


def suggest_for_newcomers() -> None:
    """All that a web worker does of that, for the leads that an editor has just brought in."""
    newest = Lead.objects.filter(status=LeadStatus.OPEN, suggested_from="").order_by("-pk")[:BATCH]
    occupations_wanted.send(None, leads=Lead.objects.filter(pk__in=list(newest.values_list("pk", flat=True))))
