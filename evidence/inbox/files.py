"""Leads from a reference manager's export or a table, with any decisions that were made on them elsewhere."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from django.core.exceptions import ValidationError
from tqdm import tqdm

from common.db.locking import register_lock
from common.imports.runs import ImportReport, Problems
from evidence import acts
from evidence.identity import without_placeholder, words_key
from evidence.importers.day_order import day_comes_first
from evidence.importers.references.reference import Reference
from evidence.inbox.references import as_lead
from evidence.models import Contributor, Lead, LeadOrigin, LeadStatus, OriginKind
from evidence.sources.lead_matching import mark_shared_links

GUIDE = {
    "title": "No other column is needed",
    "abstract": "What it says, in short",
    "url": "Its address on the web",
    "doi": "Its DOI or arXiv id",
    "date": "2024, 2024-03 or 2024-03-15",
    "authors": "Their names, with ; between them",
    "decision": "keep, dismiss, or empty to leave it open",
}
# With the words of screening tools, and the numbers of data tools.
_DECISIONS = {
    LeadStatus.KEPT: ("keep", "kept", "include", "included", "relevant", "yes", "true", "1", "1.0"),
    LeadStatus.DISMISSED: ("dismiss", "dismissed", "exclude", "excluded", "irrelevant", "no", "false", "0", "0.0"),
    LeadStatus.OPEN: ("", "open", "maybe", "undecided"),
}


@register_lock()
def import_leads(
    references: Sequence[Reference], *, name: str, by: Contributor | None = None, day_first: bool | None = None
) -> ImportReport:
    """A decision reaches only a lead that is open."""
    report = ImportReport(Counter({"leads added": 0, "already in the inbox": 0}))
    if day_first is None:
        day_first = day_comes_first(date for reference in references for date in reference.dates)
    leads, decisions = [], []
    with Problems() as problems:
        for reference in tqdm(references, "Leads", disable=None, delay=1):
            with problems.at(f"{reference.place}, column decision"):
                decisions.append(decision_of(reference))
            with problems.at(reference.place):
                lead, left_out = as_lead(reference, day_first)
                acts.check_fields(lead)
                leads.append(lead)
                report.notes += [f"{reference.place}: {note}" for note in left_out]
    _part_chapters([lead for lead, reference in zip(leads, references, strict=True) if reference.is_chapter])
    mark_shared_links(leads)

    origin = LeadOrigin(kind=OriginKind.FILE, name=name.encode(errors="replace").decode()[:200], by=by)
    arrivals = acts.add_leads(leads=leads, origin=origin)
    decided = defaultdict(list)
    for reference, (lead, is_new), decision in zip(references, arrivals, decisions, strict=True):
        report.counts["leads added" if is_new else "already in the inbox"] += 1
        result = "new" if is_new else f"already {'in the inbox' if lead.status == LeadStatus.OPEN else lead.status}"
        if decision != LeadStatus.OPEN and lead.status == LeadStatus.OPEN:
            result += f", and {decision}"
            decided[decision].append(lead)
        elif decision not in (LeadStatus.OPEN, lead.status):
            report.notes.append(f"{reference.place}: “{lead.title}” was {lead.status} already, and stays so.")
        report.items.append((reference.place, lead.title, result + (", already a source" if lead.source_id else "")))
    # Keeping comes first, and so wins between two rows for one document.
    for status in LeadStatus.KEPT, LeadStatus.DISMISSED:
        if decided[status]:
            report.counts[status.value] = acts.decide_open_leads(leads=decided[status], status=status, by=by)
    return report


def decision_of(reference: Reference) -> LeadStatus:
    word = without_placeholder(reference.decision).strip().casefold()
    if status := next((status for status, words in _DECISIONS.items() if word in words), None):
        return status
    raise ValidationError(f"“{reference.decision[:60]}” is not a decision. Write keep or dismiss, or leave it empty.")


def _part_chapters(chapters: Sequence[Lead]) -> None:
    """A DOI that several of them carry is their book's, and so only says where they are."""
    titles = defaultdict(set)
    for lead in chapters:
        titles[lead.identifier].add(words_key(lead.title))
    for lead in chapters:
        if lead.identifier.startswith("doi:") and len(titles[lead.identifier]) > 1:
            lead.identifier, lead.shared = "", True
