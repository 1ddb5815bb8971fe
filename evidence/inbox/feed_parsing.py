"""RSS and Atom as plain values. This runs in a child process, since a small feed can be made to take hours."""

import html
import io
import re
from email.message import Message
from email.utils import parsedate
from html.parser import HTMLParser
from typing import Any, TypedDict
from xml.sax import SAXException

import feedparser

from common.child_process import UnreadableError

ENTRY_LIMIT = 5000
# Of a title or summary with its markup. Some feeds carry whole articles.
TEXT_LIMIT = 50_000
_ISO_DATE = re.compile(r"[0-9]{4}(?:-[0-9]{2}){0,2}(?![0-9/.])")
_TAG_NAME = re.compile(r"[\w:-]+")
_END = re.compile(r"</(?:\w+:)?(?:rss|feed|RDF)\s*>", re.IGNORECASE)


class Entry(TypedDict):
    id: str
    title: str
    link: str
    doi: str
    authors: list[str]
    date: str
    summary: str


class Feed(TypedDict):
    title: str
    entries: list[Entry]
    # The address of the next page, and how many results a search has in all.
    next: str
    total: int


def parse(body: bytes, address: str, content_type: str) -> Feed:
    header = Message()
    header["content-type"] = content_type
    # Only the charset is heeded. By its rules, a feed served as text/xml or text/html would be taken for ASCII.
    charset = header.get_content_charset()
    headers = {"content-location": address, "content-type": f"application/xml; charset={charset or ''}"}
    # As a stream: given bytes or text, feedparser would open the file or address that they name.
    parsed = feedparser.parse(
        io.BytesIO(body), response_headers=headers, sanitize_html=False, resolve_relative_uris=False
    )
    text = body.decode(parsed.get("encoding") or "utf-8", "replace")
    _require_whole_feed(parsed, text)
    total = str(parsed.feed.get("opensearch_totalresults", ""))
    return {
        "title": _text(parsed.feed.get("title_detail")),
        "entries": [_entry(each, text) for each in parsed.entries],
        "next": _link(parsed.feed, "next"),
        "total": int(total) if re.fullmatch("[0-9]{1,12}", total) else 0,
    }


def _require_whole_feed(parsed: Any, text: str) -> None:
    if not text.strip():
        raise UnreadableError("its answer is empty")
    if not parsed.get("version"):
        named = [each.get("href", "") for each in parsed.feed.get("links", ()) if each.get("type", "").endswith("+xml")]
        advice = f", but a page that names the feed {named[0][:300]}" if named and named[0].isprintable() else ""
        raise UnreadableError(f"it is not an RSS or Atom feed{advice}")
    # Many feeds have a stray & or the like, which is forgiven.
    if isinstance(parsed.get("bozo_exception"), SAXException) and not (parsed.entries and _END.search(text)):
        raise UnreadableError("it is malformed or cut short")
    if len(parsed.entries) > ENTRY_LIMIT:
        raise UnreadableError(f"it has over {ENTRY_LIMIT:,} items")


def _entry(entry: Any, whole_text: str) -> Entry:
    link, own_id = entry.get("feedburner_origlink") or _link(entry, "alternate"), entry.get("id", "")
    # With no link, feedparser takes any id for one, and makes an address of a mere number.
    if not link and entry.get("guidislink") and (own_id in whole_text or html.escape(own_id) in whole_text):
        link = own_id
    return {
        "id": own_id,
        "title": _text(entry.get("title_detail")),
        "link": link,
        "doi": entry.get("prism_doi") or entry.get("dc_identifier", ""),
        "authors": list(dict.fromkeys(each["name"] for each in entry.get("authors", ()) if each.get("name"))),
        "date": _day(entry, "published") or _day(entry, "updated"),
        "summary": _text(entry.get("summary_detail") or next(iter(entry.get("content", ())), None)),
    }


def _link(element: Any, relation: str) -> str:
    return next((each.get("href", "") for each in element.get("links", ()) if each.get("rel") == relation), "")


def _day(entry: Any, name: str) -> str:
    """As the publisher gives it. In UTC it may be the day before or after."""
    printed = dict(entry).get(name) or ""
    if iso := _ISO_DATE.match(printed):
        return iso[0]
    moment = parsedate(printed) or dict(entry).get(f"{name}_parsed")
    return f"{moment[0]:04}-{moment[1]:02}-{moment[2]:02}" if moment else ""


def _text(detail: Any) -> str:
    text = detail["value"][:TEXT_LIMIT] if detail else ""
    if detail and "html" in detail["type"]:
        reader = _VisibleText()
        reader.feed(text.replace("<![", "<!"))
        reader.close()
        text = "".join(reader.pieces)
    return " ".join(text.split())


class _VisibleText(HTMLParser):
    INLINE = frozenset(["a", "abbr", "b", "code", "em", "i", "span", "strong", "sub", "sup", "u"])

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.is_hidden = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        # RSS does not say whether it holds HTML, and an abstract may say “if a<b then c>d”.
        if not _TAG_NAME.fullmatch(tag) or (attrs[1:] and all(value is None for _, value in attrs)):
            self.handle_data(self.get_starttag_text() or "")
            return
        self.handle_endtag(tag)
        self.is_hidden = tag in ("script", "style")

    def handle_endtag(self, tag: str) -> None:
        self.pieces.append("" if tag in self.INLINE else " ")
        self.is_hidden = False

    def handle_data(self, data: str) -> None:
        self.pieces.append("" if self.is_hidden else data)
