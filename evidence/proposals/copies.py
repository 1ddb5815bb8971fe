"""Which copies a token may read (rule 19)."""

from collections.abc import Iterator

from django.db.models import Q

from evidence.models import Contributor, Copy, Edition, EditionCitation, Lead, Proposal, Source, Token
from evidence.sources.proposed import described


def readable_copy(contributor: Contributor, source_id: int) -> Copy | None:
    """The best that VOLO fetched of a document that the contributor may know of. Never an upload or pasted text."""
    fetched = Copy.objects.fetched().filter(source=source_id).best_first()
    known = list(_documents_known_to(contributor, source_id))
    current_first = sorted(fetched, key=lambda copy: copy.set_aside_at is not None)
    return next((copy for copy in current_first if any(map(copy.is_of, known))), None)


def copy_of_lead(lead: Lead) -> Copy | None:
    """The same for a lead, whose source may since have been given an address that is private."""
    fetched = Copy.objects.fetched().filter(source__in={lead.source_id, lead.copy_source_id} - {None}).best_first()
    return next((copy for copy in fetched if copy.is_of(lead.document)), None)


def is_known_to(contributor: Contributor, source_id: int) -> bool:
    return any(_documents_known_to(contributor, source_id))


def _documents_known_to(contributor: Contributor, source_id: int) -> Iterator[Source]:
    """The source as it was published, found or proposed. An address that an editor has given it since is private."""
    published = EditionCitation.objects.filter(source=source_id, edition__in=Edition.objects.published())
    yield from (citation.document for citation in published)
    if Token(contributor=contributor).may("view_lead"):
        yield from (lead.document for lead in Lead.objects.filter(Q(source=source_id) | Q(copy_source=source_id)))
    if source := Source.objects.filter(pk=source_id).first():
        own = Proposal.objects.filter(token__contributor__in=contributor.signatures())
        own = own.filter(Q(record__citations__source=source) | Q(correction__isnull=False))
        for sent in own.values_list("sent", flat=True):
            for given in (described(citation["source"]) for citation in sent.get("citations", [])):
                identifier, address, _ = given.unique_by()
                if identifier and identifier == source.identifier_key:
                    yield source
                elif address and address == source.url_key:
                    yield given
