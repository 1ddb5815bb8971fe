"""A proposal's numbers, as its sender gave them, in the copies that its sender may read (rules 17 and 19)."""

from evidence.models import Copy, Proposal, Source
from evidence.proposals.copies import readable_copy
from evidence.records.lookups import Lookups
from evidence.records.plain_fields import RECORD_FIELDS
from evidence.sources.matching import Holdings, on_file
from evidence.sources.proposed import described


def look_up(proposal: Proposal) -> Lookups:
    """Not the working copy's numbers, which an editor may have amended."""
    content, cited = proposal.merged or proposal.sent, _sources_of(proposal)
    held = Holdings([], [])
    for each in cited:
        held.add(each)
    documents, measures = {}, []
    for citation in content.get("citations", []):
        given = described(citation["source"])
        source = held.find(given) or on_file(given)
        pk = source.pk if source and source in cited else None
        if source and pk:
            documents[pk] = source
        for measure in citation.get("measures") or []:
            words = {name: str(measure.get(name, "")).strip() for name in ("value", "of", "quote")}
            measures.append({**words, "source_id": pk})
    texts = {field.name: str(content.get(name, "")) for name, field in RECORD_FIELDS.items()}
    findings = [str(each["text"]) for each in content.get("findings") or []]
    readable = [copy.pk for pk in documents if (copy := readable_copy(proposal.token.contributor, pk))]
    return Lookups(documents, measures, texts, findings, among=Copy.objects.filter(pk__in=readable))


def _sources_of(proposal: Proposal) -> list[Source]:
    if proposal.correction:
        cited = [each["source_id"] for each in proposal.correction.content["citations"]]
        return list(Source.objects.filter(pk__in=cited))
    return list(Source.objects.filter(citation__record=proposal.record)) if proposal.record else []
