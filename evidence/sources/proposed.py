"""Where a proposal describes a source otherwise than the register does. A person decides which is right."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Q

from evidence.authors import in_short
from evidence.identity import identifier_key, url_key, words_key
from evidence.models import CorrectionState, Edition, EditionCitation, Proposal, Record, Source
from evidence.sources.matching import Holdings, on_file

# What a detail is called, and what two spellings of it have in common.
COMPARED: dict[str, tuple[str, Callable[[str], str]]] = {
    "title": ("title", words_key),
    "publisher": ("publisher", words_key),
    "published": ("date", str),
    "url": ("link", url_key),
    "identifier": ("identifier", lambda text: identifier_key(text, "")),
    "archive_url": ("saved copy", url_key),
}
MOST_NAMED = 20


def described(details: dict[str, Any]) -> Source:
    """An unsaved source, from a proposal's JSON."""
    source = Source(**{name: str(details.get(name) or "") for name in Source.DETAILS})
    source.title_reconstructed = details.get("title_reconstructed") is True
    source.authors = []
    with suppress(ValidationError):
        source.authors = Source._meta.get_field("authors").to_python(details.get("authors"))
    with suppress(ValidationError):
        source.published = Source.published.field.to_python(source.published)
    return source


def _given_in(proposal: Proposal) -> list[Source]:
    return [described(citation["source"]) for citation in (proposal.merged or proposal.sent).get("citations", [])]


def differing_from_published(proposal: Proposal) -> list[str]:
    """For its sender, who is told only what readers know."""
    live, found = EditionCitation.objects.filter(edition__in=Edition.objects.live()).order_by("pk"), list[str]()
    for given in _given_in(proposal):
        if (source := on_file(given)) and (citation := live.filter(source=source).last()):
            found += _differences(given, citation.document, "on file")
    return found


def differing_from_cited(version: Edition | Record) -> list[str]:
    """For the reviewer of what was proposed, or of a correction that was accepted, until it is published."""
    record = version.record if isinstance(version, Edition) else version
    accepted = Q(correction__record=record, correction__state=CorrectionState.ACCEPTED)
    latest = record.editions.last_published()
    unpublished = accepted & Q(correction__decided_at__gt=latest.submitted_at) if latest else Q(record=record)
    if not (proposals := Proposal.objects.filter(unpublished)):
        return []
    cited, found = Holdings([], []), list[str]()
    citations: list[Any] = list(version.citations.select_related("source"))
    for citation in citations:
        cited.add(citation.document)
    for given in (source for proposal in proposals for source in _given_in(proposal)):
        filed = on_file(given)
        if document := cited.find(given) or (filed if filed in [each.source for each in citations] else None):
            found += _differences(given, document, "cited")
    for citation in citations:
        # Its document has come on file since it was proposed.
        if citation.source.is_proposed and (filed := on_file(citation.source)):
            found += _differences(citation.document, filed, "on file")
            found += [f"“{filed.title}” is on file, and marked retracted."] if filed.retracted_at else []
    return list(dict.fromkeys(found))


def _differences(given: Source, known: Source, where: str) -> Iterator[str]:
    """A detail that the proposal leaves out is no difference."""
    for name, (label, key) in COMPARED.items():
        said, held = getattr(given, name), getattr(known, name)
        # An identifier and a link to it say the same.
        is_implied = name == "identifier" and key(said) == identifier_key(held, known.url)
        if said and key(said) != key(held) and not is_implied:
            source = f"the source {where}" if name == "title" else f"“{known.title}”, as {where},"
            yield f"The proposal gives the {label} “{said}”, but {source} has {f'“{held}”' if held else 'none'}."
    if given.authors and _names_key(given) != _names_key(known):
        said, held = (in_short(each.authors, MOST_NAMED) for each in (given, known))
        held = f"“{held}”" if held else "none"
        yield f"The proposal gives the authors “{said}”, but “{known.title}”, as {where}, has {held}."


def _names_key(source: Source) -> list[list[str]]:
    """“Lovelace, Ada” is “Ada Lovelace”."""
    return [sorted(words_key(name).split()) for name in source.authors]
