"""Telling when two spellings of an identifier or address mean the same document."""

import re
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

_ARXIV = re.compile(
    r"(?:arxiv[:.\s]\s*|arxiv\.org/(?:abs|pdf|html)/|^)(\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?/\d{7})(?:v\d+)?(?![\d])"
)
_DOI = re.compile(r"(?:^|doi[:\s]\s*|doi\.org/)(10\.\d{4,9}/\S+)")
_TRACKING = re.compile(r"utm_.*|fbclid|gclid|mc_[ce]id")


def identifier_key(identifier: str, url: str) -> str:
    """The identifier in one spelling; failing that, the DOI or arXiv id that the address names."""
    text = " ".join(unquote(identifier or url_key(url).partition("?")[0]).casefold().split())
    if arxiv := _ARXIV.search(text):
        return f"arxiv:{arxiv[1]}"
    if doi := _DOI.search(text):
        return f"doi:{doi[1].rstrip('.')}"
    return text if identifier else ""


def url_key(url: str) -> str:
    """The address without what does not choose the document: scheme, `www.`, fragment and tracking parameters."""
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        return url
    query = urlencode(sorted(pair for pair in parse_qsl(parts.query, True) if not _TRACKING.fullmatch(pair[0])))
    return parts.netloc.lower().removeprefix("www.") + parts.path.rstrip("/") + (f"?{query}" if query else "")
