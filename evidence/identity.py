"""Telling when two spellings of an identifier or address mean the same document."""

import hashlib
import re
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

_ARXIV_ID = r"(\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?/\d{7})(?:v\d+)?(?!\d)"
_ARXIV = re.compile(rf"(?:arxiv[:.\s]\s*|arxiv\.org/(?:abs|pdf|html)/){_ARXIV_ID}")
_BARE_ARXIV = re.compile(rf"{_ARXIV_ID}(?: \[.*\])?")
_DOI = re.compile(r"(?:^|doi[:\s]\s*|doi\.org/|/doi/(?:(?:abs|full|e?pdf)/)?)(10\.\d{4,9}/\S+)")
_TRACKING = re.compile(r"utm_.*|fbclid|gclid|mc_[ce]id", re.IGNORECASE)
_STARTS_WITH_HOST = re.compile(r"(?:[\w-]+\.)+[a-z]{2,}(?:[/?#]|$)", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"|n ?a|nan|none|null|unknown|tb[acd]|no doi|not available|not applicable")
# PostgreSQL cannot index a value of much over 2,700 bytes.
_KEY_BYTES = 2000


def without_placeholder(identifier: str) -> str:
    """People and data tools write “n/a”, “NA” or a dash for none, which would make many documents into one."""
    words = " ".join(re.findall(r"\w+", identifier.casefold()))
    return "" if _PLACEHOLDER.fullmatch(words) else identifier


def identifier_key(identifier: str, url: str) -> str:
    """The identifier in one spelling; failing that, the DOI or arXiv id that the address names."""
    identifier = without_placeholder(identifier)
    text = " ".join(unquote(identifier or _plain_url(url).partition("?")[0]).casefold().split())
    if arxiv := _ARXIV.search(text) or _BARE_ARXIV.fullmatch(text if identifier else ""):
        return f"arxiv:{arxiv[1]}"
    if doi := _DOI.search(text):
        return _storable(f"doi:{doi[1].rstrip('.,;')}")
    return _storable(text) if identifier else ""


def url_key(url: str) -> str:
    """The address without what does not choose the document: scheme, `www.`, fragment and tracking parameters."""
    return _storable(_plain_url(url))


def with_scheme(url: str) -> str:
    """People write `arxiv.org/abs/2410.07095` and mean the web address."""
    return f"https://{url}" if _STARTS_WITH_HOST.match(url) else url


def _plain_url(url: str) -> str:
    try:
        parts = urlsplit(with_scheme(url.strip()))
    except ValueError:
        return url
    query = urlencode(sorted(pair for pair in parse_qsl(parts.query, True) if not _TRACKING.fullmatch(pair[0])))
    # Some sites choose the page by a fragment that reads like a path.
    route = f"#{parts.fragment}" if parts.fragment.startswith(("/", "!")) else ""
    host = parts.netloc.lower().removeprefix("www.")
    return host + unquote(parts.path).rstrip("/") + (f"?{query}" if query else "") + route


def _storable(key: str) -> str:
    encoded = key.encode()
    return hashlib.sha256(encoded).hexdigest() if len(encoded) > _KEY_BYTES or "\0" in key else key
