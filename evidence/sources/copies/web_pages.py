"""The text of a web page: its article, as trafilatura finds it, and the rest. This runs only in a child process."""

import email.policy
import plistlib
import re
from collections import defaultdict
from copy import deepcopy
from typing import Any

import chardet
import trafilatura

from common.child_process import UnreadableError
from evidence.sources.copies.parsed import WebPage

# Fewer letters than this, outside links, are no document.
SHELL = 120
_MARKUP = re.compile(r"<(?:!doctype html|html|head|body|meta|title|p|div|article|table|h1)[\s>/]", re.IGNORECASE)
_UNSEEN = "//head | //script | //style | //template | //select | //noscript[not(.//p)] | //svg//title"
_BLOCKS = "address article aside blockquote br button caption dd details div dl dt figcaption figure footer form h1 h2"
_BLOCKS += " h3 h4 h5 h6 header hr label li main nav ol p pre section summary table text tr ul"
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def parse(data: bytes) -> WebPage:
    data = _unwrapped(data)
    encoding = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, prefer_superset=True)["encoding"]
    if encoding is None:
        raise UnreadableError("it is not a PDF, a web page or plain text")
    text = data.decode(encoding, "replace")
    # The declaration makes the parser take a fragment for a whole page.
    tree = trafilatura.load_html(f"<!DOCTYPE html>\n{text}") if _MARKUP.search(text) else None
    return WebPage(text, "", {}) if tree is None else _page(tree)


def _unwrapped(data: bytes) -> bytes:
    """Safari and Chrome can save a page and its pictures as one file."""
    if data.startswith(b"bplist00"):
        return bytes(plistlib.loads(data)["WebMainResource"]["WebResourceData"])
    if data.startswith((b"From:", b"MIME-Version:")):
        body = email.message_from_bytes(data, policy=email.policy.default).get_body(("html",))
        if body and isinstance(page := body.get_payload(decode=True), bytes):
            return page
    return data


def _page(tree: Any) -> WebPage:
    for mark in tree.xpath("//sup/descendant-or-self::*[text()]"):
        # Or footnote 2 would make 16 into 162.
        mark.text = (mark.text or "").translate(_RAISED)
    metas = defaultdict(list)
    for meta in tree.xpath("//meta[@content]"):
        metas[(meta.get("name") or meta.get("http-equiv") or "").lower()].append(meta.get("content").strip())
    said = {name: values[0] for name, values in metas.items()}
    seen = deepcopy(tree)
    for element in seen.xpath(_UNSEEN):
        element.drop_tree()
    article = _article(tree)
    in_article = set(map(_words, article))
    forward = re.fullmatch(r"\d\s*[;,]\s*url\s*=\s*['\"]?(.+?)['\"]?", said.get("refresh", ""), re.IGNORECASE)
    unlinked = "".join("".join(seen.xpath("//text()[not(ancestor::a or ancestor::noscript)]")).split())
    return WebPage(
        article="\n".join(article),
        rest="\n".join(line for line in _lines(seen) if _words(line) not in in_article),
        metadata=_metadata(tree, said, metas["citation_author"]),
        is_markup=True,
        headings=tuple(
            (each.tag, " ".join(each.text_content().split()))
            for each in tree.xpath("//title[not(ancestor::svg)] | (//h1 | //h2 | //h3)[not(ancestor::template)]")
        ),
        pdf_url=said.get("citation_pdf_url", ""),
        forwards_to=forward[1] if forward else "",
        is_scholarly=any(said.get(f"citation_{name}") for name in ("pdf_url", "doi", "journal_title", "arxiv_id")),
        asks_for_password=bool(tree.xpath("//input[@type='password']")),
        is_shell=len(unlinked) < SHELL and not re.search(r"[.?!%]$", "".join(article)) and bool(tree.xpath("//script")),
    )


def _article(tree: Any) -> list[str]:
    text = trafilatura.extract(tree, include_comments=False) or ""
    # It draws rules in tables, and marks a list's items with what would read as a minus sign.
    lines = (re.sub(r"^- ", "• ", line.strip()).strip("| ") for line in text.split("\n"))
    return [line for line in lines if _words(line)]


def _lines(tree: Any) -> list[str]:
    """As a browser would break them, with a table's row on one line."""
    blocks = set(_BLOCKS.split())
    for element in tree.iter():
        if element.tag in ("td", "th"):
            edges = "", " | "
        elif element.tag in blocks:
            edges = (" ", " ") if _is_in_a_small_cell(element) else ("\u2028", "\u2028")
        else:
            continue
        element.text, element.tail = edges[0] + (element.text or ""), edges[1] + (element.tail or "")
    lines = (" ".join(line.split()).strip("| ") for line in tree.text_content().split("\u2028"))
    return [line for line in lines if _words(line)]


def _is_in_a_small_cell(element: Any) -> bool:
    """Not one of a table that lays the page out."""
    cell = next(element.iterancestors("td", "th"), None)
    return cell is not None and element.tag != "tr" and len(cell) <= 2 and len(cell.text_content()) < 300


def _words(line: str) -> str:
    return " ".join(re.findall(r"\w+", line))


def _metadata(tree: Any, said: dict[str, str], authors: list[str]) -> dict[str, Any]:
    """What a publisher tells Google Scholar comes first. It has the journal, and a date no finer than is known."""

    def cited(*names: str) -> str:
        return next(filter(None, (said.get(f"citation_{name}") for name in names)), "")

    general = trafilatura.extract_metadata(tree, extensive=False)
    day = re.fullmatch(r"(\d{4})(?:[-/](\d\d?)(?:[-/](\d\d?))?)?", cited("publication_date", "date", "online_date"))
    doi, paper = cited("doi").removeprefix("doi:"), cited("arxiv_id")
    return {
        "title": cited("title") or general.title or "",
        "publisher": cited("journal_title", "technical_report_institution", "publisher") or general.sitename or "",
        "published": "-".join(part.zfill(2) for part in day.groups() if part) if day else general.date or "",
        "authors": authors or (general.author or "").split(";"),
        "identifier": f"arXiv:{paper}" if paper else f"doi:{doi}" if doi.startswith("10.") else "",
    }
