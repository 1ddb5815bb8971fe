"""Telling when two spellings of an identifier or address mean the same document."""

import hashlib
import re
import unicodedata
from functools import lru_cache
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from django.core.exceptions import ValidationError

from common.slugs import MARKS

_ARXIV_ID = r"(\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?/\d{7})(?:v\d+)?(?!\d)"
_ARXIV_VERSION = re.compile(r"arxiv\S*?(?:\d{4}\.\d{4,5}|/\d{7})v(\d{1,4})(?!\d)", re.IGNORECASE)
_ARXIV = re.compile(rf"(?:arxiv[:.\s]\s*|arxiv\.org/(?:abs|pdf|html)/){_ARXIV_ID}")
_BARE_ARXIV = re.compile(rf"{_ARXIV_ID}(?: \[.*\])?")
_NUMBER_LIKE_ARXIV = re.compile(r"((?:0?[7-9]|[1-3][0-9])(?:0[1-9]|1[0-2]))\.([0-9]{3,5})")
_DOI = re.compile(r"(?:^|doi[:\s]\s*|doi\.org/)(10\.\d{4,9}/\S+)")
_DOI_PAGE = re.compile(r"/doi/(?:(?:abs|full|e?pdf)/)?(10\.\d{4,9}/[^\s?]+)")
_DOI_IN_TEXT = re.compile(r"\b10\.\d{4,9}/\S+?(?=[.,;]*(?:\s|$)|\?|;\s*(?:doi|arxiv))")
# Working papers that are cited by number have DOIs made of that number.
_SERIES = {
    "10.2139/ssrn.": re.compile(
        r"\bssrn(?:\.com/\S*?abstract(?:_?id)?=|[\s:#-]*(?:(?:working|paper|id|no)\W*)*)(\d{4,})"
    ),
    "10.3386/w": re.compile(r"\bnber(?:\.org/\S*?/w|[\s:#-]*(?:(?:working|paper|wp|no)\W*)*w?)(\d{1,5})\b"),
}
_WORDS = re.compile(rf"(?<!\w)-(?=\d)|\d+(?:[.,]\d+)*|(?:[^\W\d_]+[{MARKS}]*)+|[%+#$£€¥<>]")
_SUBTITLE = re.compile(r": | [|–—-] ")
_DOI_IN_LINK = re.compile(r"[/=](10\.\d{4,9}/[^\s?#&]+)")
_ENDING = re.compile(r"(?:v\d+)?(?:\.(?:full|abstract|pdf|html?))*$")
_FILE_NAME = re.compile(
    r"[^/]*\.(?:pdf|docx?|xlsx?|pptx?|csv|txt|rtf|od[pst]|html?|aspx?|php|png|jpe?g)", re.IGNORECASE
)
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
    """The identifier in one spelling; failing that, the one that an address at doi.org or arXiv names."""
    identifier = without_placeholder(identifier)
    text = " ".join(unquote(identifier or _plain_url(url).partition("?")[0]).casefold().split())
    if "doi.org/" in text:
        text = text.partition("?")[0]
    if arxiv := _ARXIV.search(text) or _BARE_ARXIV.fullmatch(text if identifier else ""):
        return f"arxiv:{arxiv[1]}"
    if doi := _DOI.search(text):
        return _storable(f"doi:{doi[1].rstrip('.,;')}")
    return _storable(text) if identifier else ""


def arxiv_ids(identifier: str, url: str) -> list[str]:
    """Each that the identifier or the link names, without its version."""
    keys = [*(identifier_key(name, "") for name in re.split("[;,]", identifier)), identifier_key("", url)]
    # arXiv answers for math.gt/0309136 as math/0309136.
    return [re.sub(r"\.[a-z]+/", "/", found[1]) for key in keys if (found := re.fullmatch(r"arxiv:(\S*\d)", key))]


def arxiv_version(text: str) -> int:
    """The 3 of `arXiv:2410.07095v3`, or of a link to it. 0 where none is named."""
    return int(found[1]) if (found := _ARXIV_VERSION.search(text)) else 0


def dois_named(identifier: str, url: str) -> list[str]:
    """Each in the identifier, and that of a working paper which either names by its number."""
    identifier, url = unquote(identifier).casefold(), unquote(url).casefold()
    papers = [prefix + number for prefix, series in _SERIES.items() for number in series.findall(f"{identifier} {url}")]
    return [*_DOI_IN_TEXT.findall(identifier), *papers]


def likely_key(link: str) -> str:
    """The DOI that a publisher's link seems to name. Good for finding a match, and never stored: it may run on."""
    found = _DOI_PAGE.search(link.casefold())
    return f"doi:{found[1]}" if found else ""


@lru_cache(maxsize=1024)
def words_key(text: str) -> str:
    """A title or headline without its case and punctuation. Numbers and signs stay, so 1.5% is not 15%."""
    return " ".join(_WORDS.findall(unicodedata.normalize("NFKC", text).casefold())) or text


def short_titles(title: str) -> list[str]:
    """The keys of a title as it may be given without its subtitle, or the name of its site."""
    return [words_key(title[: mark.start()]) for mark in _SUBTITLE.finditer(title)]


def check_arxiv_id(identifier: str) -> None:
    """Taken for a number, 2403.12340 becomes 2403.1234. Ids have had five digits after the point since 2015."""
    found = _NUMBER_LIKE_ARXIV.fullmatch(identifier)
    if found and identifier != (whole := whole_arxiv_id(identifier)):
        raise ValidationError(
            f"“{identifier}” looks like the arXiv id {whole} after a spreadsheet has taken it for a number. Write it "
            f"as arXiv:{whole}, if that is right."
        )


def whole_arxiv_id(number: str) -> str:
    """With the zeros that it lost as a number. Anything that cannot have been an arXiv id is left alone."""
    found = _NUMBER_LIKE_ARXIV.fullmatch(number)
    if not found:
        return number
    month = found[1].zfill(4)
    return f"{month}.{found[2].ljust(4 if month < '1501' else 5, '0')}"


def url_key(url: str) -> str:
    """The address without what does not choose the document: scheme, `www.`, fragment and tracking parameters."""
    return _storable(_plain_url(url))


def part_key(title: str) -> str:
    """What tells apart the documents that share an address or identifier."""
    return hashlib.sha256(words_key(title).encode()).hexdigest()


def with_scheme(url: str) -> str:
    """People write `arxiv.org/abs/2410.07095` and mean the web address. `report.pdf` is not one."""
    return f"https://{url}" if _STARTS_WITH_HOST.match(url) and not _FILE_NAME.fullmatch(url) else url


def link_in(text: str) -> str:
    """Sharing from a phone sends the headline along with the link. Any other text comes back as it is."""
    links: list[str] = re.findall(r"https?://[^\s<>“”\"]+", text)
    return links[0] if len(links) == 1 and text.endswith((links[0], f"{links[0]}>")) else text


def is_link(text: str) -> bool:
    return with_scheme(text).lower().startswith(("http://", "https://"))


def dois_in_link(url: str) -> list[str]:
    """Each DOI that a link may hold, longest first. None is certain: publishers add paths, versions and endings."""
    found = _DOI_IN_LINK.search(unquote(url).casefold())
    if not found:
        return []
    prefix, *steps = found[1].rstrip("/").split("/")
    readings = ["/".join([prefix, *steps[:count]]) for count in range(len(steps), 0, -1)]
    return list(dict.fromkeys(doi for each in readings for doi in (each, _ENDING.sub("", each))))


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
