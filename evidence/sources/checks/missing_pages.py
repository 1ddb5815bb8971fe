"""Telling that a page is gone though its site answers 200."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from html.parser import HTMLParser
from typing import Any
from urllib.parse import unquote

from common.http import Answer
from evidence.identity import url_key, words_key

_THING = r"(?:web ?)?(?:page|article|story|post|content|file|document|resource|url)"
_SOUGHT = r"(?: (?:that )?you(?: re| are| were| ve| have)? (?:looking for|requested|asked for))?"
_CANNOT = r"(?:can ?not|can t|could ?not|couldn t)"
_SAYINGS = (
    rf"(?:(?:the|this|that) )?(?:requested )?{_THING}{_SOUGHT} "
    rf"(?:(?:was |is )?not found|{_CANNOT} be found|(?:does not|doesn t|no longer) exists?"
    r"|(?:is )?no longer available|has been (?:removed|deleted))",
    rf"we {_CANNOT} (?:seem to )?find (?:the|this|that) {_THING}{_SOUGHT}",
    "not found|seite nicht gefunden|page (?:introuvable|non trouvée)|página (?:no|não) encontrada|pagina non trovata",
    "pagina niet gevonden|страница не найдена|页面不存在|ページが見つかりません",
)
_PREAMBLE = r"(?:(?:error|http|404|410|o+ps|whoops|uh oh|(?:we re |we are )?sorry|but) )*"
# These are matched against `words_key`, which has no case or punctuation.
_SAYING = re.compile(rf"{_PREAMBLE}(?:{'|'.join(_SAYINGS)})(?: error| 404)*|(?:error )?404(?: error| page)?")
PARTS = re.compile(r"\s[-–—·•»:]+\s|\||[.!]\s|\n")
_HEADINGS = ("title", "h1", "h2")
_UNSEEN = ("script", "style", "template", "noscript", "svg")
# A page with less text than this holds no document, so any line of it may be its message.
SHORT = 1000
_FRONT = re.compile(r"(?:/[a-z]{2}(?:[-_][a-z]{2})?)?(?:/(?:index|home|homepage|default)(?:\.\w+)?)?", re.IGNORECASE)


class _Page(HTMLParser):
    def __init__(self, answer: Answer) -> None:
        super().__init__()
        self.headings: list[str] = []
        self.text = ""
        self.depths: defaultdict[str, int] = defaultdict(int)
        if re.match(r"$|text/(?:html|plain)|application/xhtml", answer.headers.get("content-type", "").lower()):
            # The parser asserts on some malformed declarations.
            with suppress(AssertionError):
                self.feed(answer.body.decode(errors="replace"))
                self.close()

    def handle_starttag(self, tag: str, attrs: Any) -> None:
        self.depths[tag] += 1
        if tag in _HEADINGS:
            self.headings.append("")
        if tag in (*_HEADINGS, "p", "div", "br", "li", "body"):
            self.text += "\n"

    def handle_endtag(self, tag: str) -> None:
        self.depths[tag] = max(self.depths[tag] - 1, 0)

    def handle_data(self, data: str) -> None:
        if not any(self.depths[tag] for tag in _UNSEEN):
            self.text += (words := re.sub(r"\s+", " ", data))
            if any(self.depths[tag] for tag in _HEADINGS):
                self.headings[-1] += words


def why_missing(answer: Answer, titles: Iterable[str]) -> str:
    page = _Page(answer)
    return why_gone(page.headings, page.text, answer.trail, titles)


def why_gone(headings: Sequence[str], text: str, trail: Sequence[str], titles: Iterable[str]) -> str:
    """Empty if the document seems to be there. A page that is headed by one of its `titles` always is."""
    if any(words_key(title) in words_key(heading) for title in titles for heading in headings[:2]):
        return ""
    if trail and _was_sent_to_the_front(trail):
        return "it redirects to its site’s front page"
    is_short = len(" ".join(text.split())) < SHORT
    for part in PARTS.split(text if is_short else "\n".join(headings)):
        if _SAYING.fullmatch(words_key(part)):
            return f"its page says “{part.strip(' .')[:100]}”"
    return ""


def _was_sent_to_the_front(trail: Sequence[str]) -> bool:
    """By the site itself: a short link or a DOI may well lead to a site that is the document."""
    *earlier, (site, is_front) = map(_place, trail)
    return is_front and any(f".{host}".endswith(f".{site}") and not front for host, front in earlier)


def _place(url: str) -> tuple[str, bool]:
    """Its host, and whether it is the front page. A query that holds a number or a path names another page."""
    address, _, query = url_key(url).partition("?")
    host, slash, path = address.partition("/")
    return host, bool(_FRONT.fullmatch(slash + path)) and not re.search(r"[0-9/]", unquote(query).replace("404", ""))
