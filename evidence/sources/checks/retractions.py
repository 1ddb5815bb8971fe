"""Asking Crossref and arXiv whether a work has been retracted, withdrawn or put in doubt."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from http import HTTPStatus
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode
from xml.etree import ElementTree

from django.conf import settings
from django.utils.text import Truncator
from tqdm import tqdm

from common.prose import tidy
from evidence.models import AlertKind
from evidence.sources.checks.services import NotToldError, Service, as_day, is_storable_link

# Crossref's types of update, gravest first.
_UPDATES = {
    AlertKind.RETRACTION: ("retraction", "partial_retraction", "withdrawal", "removal"),
    AlertKind.CONCERN: ("expression_of_concern",),
}
ARXIV_BATCH = 50
_ATOM, _ARXIV = "{http://www.w3.org/2005/Atom}", "{http://arxiv.org/schemas/atom}"
_VERSION = re.compile(r"https?://arxiv\.org/abs/([\w./-]{1,40})v([0-9]{1,4})")
_WITHDRAWN = re.compile(
    r"(?:^\W*|\b(?:this|the) (?:paper|article|manuscript|submission|preprint|work) (?:has been|is|is being|was) )"
    r"withdrawn\b(?! from)",
    re.IGNORECASE,
)


class Notice(NamedTuple):
    kind: AlertKind
    detail: str
    link: str
    dated: date | None


class Crossref(Service):
    def __init__(self) -> None:
        super().__init__("Crossref", settings.CROSSREF_URL, pause=0.5)
        self.unknown: list[str] = []

    def notice(self, readings: Sequence[str]) -> Notice | None:
        """On the first of these readings of a DOI that Crossref knows."""
        for doi in readings:
            match self.ask_json(f"/works/{quote(doi)}"):
                case None:
                    self.understood()
                case {"message": {"DOI": str()} as work} if isinstance(work.get("updated-by", []), list):
                    self.understood()
                    return _gravest([each for each in work.get("updated-by", []) if isinstance(each, dict)])
                case _:
                    raise self.failed()
        self.unknown.append(readings[0])
        return None


def _gravest(updates: list[dict[str, Any]]) -> Notice | None:
    for kind, types in _UPDATES.items():
        if notices := [_reported(kind, each) for each in updates if each.get("type") in types]:
            return max(notices, key=lambda notice: notice.dated or date.min)
    return None


def _reported(kind: AlertKind, update: dict[str, Any]) -> Notice:
    who = "Retraction Watch" if update.get("source") == "retraction-watch" else "the publisher"
    link = f"https://doi.org/{quote(update['DOI'])}" if isinstance(update.get("DOI"), str) else ""
    match update:
        case {"updated": {"date-parts": [[int(year), int(month), int(day)]]}}:
            dated = as_day(f"{year:04}{month:02}{day:02}")
        case _:
            dated = None
    what = f"{'an' if kind == AlertKind.CONCERN else 'a'} {update['type'].replace('_', ' ')}"
    return Notice(
        kind, f"Crossref reports {what}, on the word of {who}.", link if is_storable_link(link) else "", dated
    )


class Version(NamedTuple):
    """The latest of a paper."""

    number: int
    comment: str
    has_pdf: bool
    dated: date | None
    abstract: str
    # Its title, its authors and when it was first published.
    description: dict[str, Any]


class Arxiv(Service):
    def __init__(self) -> None:
        super().__init__("arXiv", settings.ARXIV_URL, pause=3)

    def notices(self, papers: Sequence[str]) -> dict[str, Notice | None]:
        """Of those that it told of."""
        versions: dict[str, Version] = {}
        for start in range(0, len(papers), ARXIV_BATCH):
            with suppress(NotToldError):
                versions |= self.versions(papers[start : start + ARXIV_BATCH])
        told = {}
        for paper in tqdm(papers, "Withdrawals", disable=None):
            with suppress(NotToldError):
                # arXiv sends an empty reply now and then, and one malformed id spoils a whole batch.
                if not (version := versions.get(paper) or self.versions([paper]).get(paper)):
                    raise self.failed(f"it gave nothing for {paper}")
                told[paper] = _withdrawal(paper, version) if self._is_withdrawn(paper, version) else None
        self.unanswered = len(papers) - len(told)
        return told

    def versions(self, papers: Sequence[str]) -> dict[str, Version]:
        query = urlencode({"id_list": ",".join(papers), "max_results": len(papers)})
        body = self.ask(f"/api/query?{query}", absent=HTTPStatus.BAD_REQUEST)
        try:
            versions = {} if body is None else dict(_entries(ElementTree.fromstring(body)))
        except (ElementTree.ParseError, LookupError, ValueError):
            raise self.failed() from None
        self.understood()
        return versions

    def _is_withdrawn(self, paper: str, version: Version) -> bool:
        """A withdrawal is a later version with no PDF. Its comment need not say so, but its page does."""
        if _WITHDRAWN.search(version.comment):
            return True
        if version.number == 1:
            return False
        return not version.has_pdf or b"This paper has been withdrawn by" in (self.ask(f"/abs/{paper}") or b"")


def _entries(feed: ElementTree.Element) -> Iterator[tuple[str, Version]]:
    for entry in feed.iterfind(f"{_ATOM}entry"):
        if named := _VERSION.fullmatch(entry.findtext(f"{_ATOM}id", "").strip()):
            yield named[1], _version(entry, int(named[2]))


def _version(entry: ElementTree.Element, number: int) -> Version:
    def text(tag: str) -> str:
        return " ".join(tidy(entry.findtext(tag, "")).split())

    authors = [name.text or "" for name in entry.iterfind(f"{_ATOM}author/{_ATOM}name")]
    return Version(
        number,
        comment=text(f"{_ARXIV}comment"),
        has_pdf=entry.find(f"{_ATOM}link[@title='pdf']") is not None,
        dated=as_day(text(f"{_ATOM}updated")[:10]),
        abstract=text(f"{_ATOM}summary"),
        description={"title": text(f"{_ATOM}title"), "published": text(f"{_ATOM}published")[:10], "authors": authors},
    )


def _withdrawal(paper: str, version: Version) -> Notice:
    reason = f" Its comment is “{Truncator(version.comment).chars(500)}”." if version.comment else ""
    link = f"https://arxiv.org/abs/{paper}v{version.number}"
    return Notice(AlertKind.RETRACTION, f"arXiv reports that the paper was withdrawn.{reason}", link, version.dated)
