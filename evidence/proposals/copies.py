"""Which copies a token may read (rule 19)."""

from collections.abc import Iterator

from django.db.models import Q

from evidence.models import Contributor, Copy, Edition, EditionCitation, Proposal, Source
from evidence.sources.proposed import described


def readable_copy(contributor: Contributor, source_id: int) -> Copy | None:
    """The best that VOLO fetched of a document that the contributor may know of. Never an upload or pasted text."""
    fetched = Copy.objects.fetched().filter(source=source_id).best_first()
    known = list(_documents_known_to(contributor, source_id))
    current_first = sorted(fetched, key=lambda copy: copy.set_aside_at is not None)
    return next((copy for copy in current_first if any(map(copy.is_of, known))), None)


def is_known_to(contributor: Contributor, source_id: int) -> bool:
    return any(_documents_known_to(contributor, source_id))


def _documents_known_to(contributor: Contributor, source_id: int) -> Iterator[Source]:
    """The source as it was published or proposed. An address that an editor has given it since is private."""
    published = EditionCitation.objects.filter(source=source_id, edition__in=Edition.objects.published())
    yield from (citation.document for citation in published)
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
