"""What there is to check: the links and the works that are cited, and which of them others may hear of."""

import re
from dataclasses import dataclass, field
from datetime import date
from urllib.parse import unquote

from django.utils import timezone

from evidence.identity import arxiv_ids, dois_in_link, dois_named, url_key
from evidence.models import Citation, Edition, EditionCitation, Source

GUESS_LIMIT = 4
# To follow a link to one of these is to tell it what is cited.
_THIRD_PARTY = re.compile(r"(?:[\w-]+\.)*(?:archive|arxiv|crossref|doi)\.org(?:[:/?]|$)")


@dataclass
class CitedLink:
    source: Source
    url: str
    title: str
    read_on: date
    wants_a_copy: bool


@dataclass
class Cited:
    links: dict[tuple[int, str], CitedLink] = field(default_factory=dict)
    # By source and key, such as `arxiv:2410.07095`, the readings of each work's name. Most have one.
    works: dict[tuple[Source, str], tuple[str, ...]] = field(default_factory=dict)
    # The keys of the works that only working copies cite.
    unpublished: set[str] = field(default_factory=set)
    # By source, the key of each link and work, whether or not it may be asked about.
    keys: set[tuple[int, str]] = field(default_factory=set)

    def add(self, citation: Citation | EditionCitation) -> None:
        source, document, is_public = citation.source, citation.document, isinstance(citation, EditionCitation)
        read_on = citation.verified_on or timezone.localdate()
        urls = {url_key(url): url for url in (document.url, document.archive_url) if url}
        papers = arxiv_ids(document.identifier, document.url)
        works: dict[str, tuple[str, ...]] = {f"arxiv:{paper}": (paper,) for paper in papers}
        works |= {f"doi:{readings[0]}": readings for readings in _dois(document)}
        self.keys |= {(source.pk, key) for key in (*urls, *works)}
        for key, url in urls.items():
            if is_public or (url == document.url and not _THIRD_PARTY.match(key)):
                link = CitedLink(source, url, document.title, read_on, is_public and not document.archive_url)
                self.links.setdefault((source.pk, key), link)
        for key, readings in () if source.retracted_at else works.items():
            if is_public:
                self.works[source, key] = readings
            elif (source, key) not in self.works:
                self.unpublished.add(key)


def cited() -> Cited:
    """What readers see, as it was frozen at submission. Of a working copy only the link, for its own site alone."""
    found = Cited()
    for citations in EditionCitation.objects.filter(edition__in=Edition.objects.live()), Citation.objects.all():
        for citation in citations.select_related("source").order_by("pk").iterator():
            found.add(citation)
    return found


def _dois(document: Source) -> list[tuple[str, ...]]:
    named = dois_named(document.identifier, document.url)
    works: list[tuple[str, ...]] = [(doi,) for doi in named]
    # A link does not show where its DOI ends.
    readings = dois_in_link(unquote(document.url).casefold().replace("doi:", "doi/"))
    if readings and not set(readings) & set(named):
        works.append(tuple(readings[-GUESS_LIMIT:]))
    return [work for work in works if not work[0].startswith("10.48550/arxiv.")]
