"""What there is to check: the links and the works that are cited, and which of them others may hear of."""

import re
from dataclasses import dataclass, field
from datetime import date
from urllib.parse import unquote

from django.utils import timezone

from evidence.identity import dois_in_link, identifier_key, url_key
from evidence.models import Citation, Edition, EditionCitation, Source

GUESS_LIMIT = 4
_DOI = re.compile(r"\b10\.\d{4,9}/\S+?(?=[.,;]*(?:\s|$)|\?|;\s*(?:doi|arxiv))")
# Working papers that are cited by number have DOIs made of that number.
_SERIES = {
    "10.2139/ssrn.": re.compile(
        r"\bssrn(?:\.com/\S*?abstract(?:_?id)?=|[\s:#-]*(?:(?:working|paper|id|no)\W*)*)(\d{4,})"
    ),
    "10.3386/w": re.compile(r"\bnber(?:\.org/\S*?/w|[\s:#-]*(?:(?:working|paper|wp|no)\W*)*w?)(\d{1,5})\b"),
}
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
        works: dict[str, tuple[str, ...]] = {f"arxiv:{paper}": (paper,) for paper in _papers(document)}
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


def _papers(document: Source) -> list[str]:
    keys = [identifier_key(name, "") for name in re.split("[;,]", document.identifier)]
    keys.append(identifier_key("", document.url))
    # arXiv answers for math.gt/0309136 as math/0309136.
    return [re.sub(r"\.[a-z]+/", "/", found[1]) for key in keys if (found := re.fullmatch(r"arxiv:(\S*\d)", key))]


def _dois(document: Source) -> list[tuple[str, ...]]:
    identifier, url = unquote(document.identifier).casefold(), unquote(document.url).casefold()
    named = _DOI.findall(identifier)
    named += [prefix + number for prefix, series in _SERIES.items() for number in series.findall(f"{identifier} {url}")]
    works: list[tuple[str, ...]] = [(doi,) for doi in named]
    # A link does not show where its DOI ends.
    readings = dois_in_link(url.replace("doi:", "doi/"))
    if readings and not set(readings) & set(named):
        works.append(tuple(readings[-GUESS_LIMIT:]))
    return [work for work in works if not work[0].startswith("10.48550/arxiv.")]
