"""Making a lead of a reference, into which feeds, searches and files are all read."""

from dataclasses import replace
from urllib.parse import quote

from django.core.exceptions import ValidationError

from evidence.identity import arxiv_version, is_link
from evidence.importers.references.reference import Reference
from evidence.models import Lead

TITLE_LIMIT = 500
# For an entry with no title, of the abstract that stands in for one.
OPENING = 120
_RESOLVERS = {"doi": "https://doi.org/", "arXiv": "https://arxiv.org/abs/"}


def as_lead(reference: Reference, day_first: bool | None = None) -> tuple[Lead, list[str]]:
    """An unsaved lead, and what had to be left out of it. Unlike a source, it may be untitled or cut to length."""
    abstract = reference.plain_abstract()
    title = _cut(reference.title.strip(), 2 * TITLE_LIMIT) or _cut(abstract, OPENING)
    stand_in = next(filter(None, [*reference.urls, reference.doi]), "")
    source, left_out = replace(reference, title=title or stand_in).as_source(day_first)
    lead = Lead.of(source)
    lead.title = _cut(source.title, TITLE_LIMIT) if title else source.url[:TITLE_LIMIT] or source.identifier
    if not reference.title.strip():
        left_out.append(f"It has no title, so its {'abstract' if title else 'link'} stands in for one.")
    lead.publisher, lead.abstract = _cut(source.publisher, 300), abstract
    lead.identifier = source.identifier if len(source.identifier) <= 300 else ""
    scheme, _, name = lead.identifier.partition(":")
    if scheme in _RESOLVERS and not lead.url:
        lead.url = _RESOLVERS[scheme] + quote(name)
    if scheme == "arXiv":
        named = [f"arXiv:{reference.doi}", *reference.urls, *reference.mentions]
        lead.version = max(arxiv_version(text[:1000]) for text in named)
    return lead, left_out


def typed_lead(link: str, title: str = "") -> Lead:
    """From what somebody typed: a link, DOI or arXiv id; a title; or both."""
    link = link.strip()
    if not (link or title.strip()):
        raise ValidationError("Give a link or a title.")
    urls, doi = ([link], "") if is_link(link) else ([], link)
    lead, _ = as_lead(Reference(place="", title=title, publisher="", dates=[], urls=urls, doi=doi))
    if link and not lead.url:
        raise ValidationError("Enter an http:// or https:// address, a DOI or an arXiv id.")
    return lead


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 1].rsplit(' ', 1)[0]}…"
