"""Reading any RSS or Atom feed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from http import HTTPStatus
from typing import TYPE_CHECKING

from django.core.exceptions import ValidationError

from common import child_process, http
from evidence.importers.references import latex
from evidence.importers.references.names import names_in_cell
from evidence.importers.references.reference import FIELD_LIMIT, Reference
from evidence.inbox.pages import NotReadError, Page, ask, usable_leads
from evidence.models import Lead, Watch
from evidence.sources.lead_matching import mark_shared_links

if TYPE_CHECKING:
    from evidence.inbox.feed_parsing import Entry, Feed

PARSING_SECONDS = 15
PARSING_MEGABYTES = 512
PAGE_LIMIT = 5
# What a site says of its feed's state, and the header in which that is sent back.
_VALIDATORS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}
_ARXIV_ANNOUNCEMENT = re.compile(
    r"arXiv:(?:(?P<year>\d\d)(?P<month>\d\d)\.)?\S+ Announce Type: (?P<type>\S+) Abstract: "
)
_BETWEEN_NAMES = re.compile(r", (?![JS]r\b|III?\b)| ⓡ ")
_ARXIV_ERROR = re.compile(r"https?://arxiv\.org/api/errors")


def pages(watch: Watch, client: http.Client) -> Iterator[Page]:
    """The feed and, if it is paged, its earlier pages as far back as the last read."""
    conditions = {header: watch.bookmark[name] for name, header in _VALIDATORS.items() if name in watch.bookmark}
    answer = ask(client, watch.query, conditions)
    if answer.status == HTTPStatus.NOT_MODIFIED:
        yield Page([], watch.bookmark)
        return
    said = {name: answer.headers.get(name, "") for name in _VALIDATORS}
    bookmark = {name: value for name, value in said.items() if re.fullmatch("[ -~]{1,500}", value)}
    since = newest = watch.bookmark.get("newest", "")
    for number in range(1, PAGE_LIMIT + 1):
        feed = parsed(answer)
        leads = leads_in(feed)
        dates = [lead.published for lead in leads if lead.published]
        newest = max([newest, *dates])
        # An empty feed may be a fault of the moment, whose date must not hide what was missing from it.
        yield Page(leads, bookmark | {"newest": newest} if leads or number > 1 else watch.bookmark, feed["title"])
        if number == PAGE_LIMIT or feed["next"] in ("", *answer.trail) or any(date < since for date in dates):
            return
        answer = ask(client, feed["next"])


def parsed(answer: http.Answer) -> "Feed":
    try:
        feed: Feed = child_process.run(
            "evidence.inbox.feed_parsing:parse",
            *(answer.body, answer.trail[-1], answer.headers.get("content-type", "")),
            seconds=PARSING_SECONDS,
            megabytes=PARSING_MEGABYTES,
        )
    except child_process.UnreadableError as error:
        raise NotReadError(str(error)) from None
    if error_entry := next((each for each in feed["entries"] if _ARXIV_ERROR.match(each["id"])), None):
        raise NotReadError(f"arXiv answered with an error: {error_entry['summary'][:200]!r}")
    return feed


def leads_in(feed: "Feed") -> list[Lead]:
    leads = usable_leads(_reference(entry) for entry in feed["entries"])
    mark_shared_links(leads)
    return leads


def _reference(entry: "Entry") -> Reference:
    title, link, summary = entry["title"], entry["link"].strip().replace(" ", "%20"), entry["summary"]
    authors = [name for each in entry["authors"] for name in names_in_cell(each[:FIELD_LIMIT])]
    date = entry["date"]
    if announcement := _ARXIV_ANNOUNCEMENT.match(summary):
        summary, authors = summary[announcement.end() :], _arxiv_authors(", ".join(entry["authors"]))
        if announcement["type"] != "new":
            # The item is dated by its announcement. The paper's id begins with its own year and month.
            date = f"20{announcement['year']}-{announcement['month']}" if announcement["year"] else ""
    elif "nber.org/" in link and " -- by " in title:
        title, _, names = title.rpartition(" -- by ")
        authors = _BETWEEN_NAMES.split(names)
    return Reference(
        place="",
        title=title,
        publisher="",
        authors=authors,
        dates=[date],
        urls=[link] if link.lower().startswith(("http://", "https://")) and len(link) <= FIELD_LIMIT else [],
        doi=entry["doi"] if re.match(r"(?:doi:|https?://(?:dx\.)?doi\.org/)?10\.", entry["doi"]) else "",
        mentions=[entry["id"].replace("oai:arXiv.org:", "arXiv:")],
        abstract=summary,
    )


def _arxiv_authors(line: str) -> list[str]:
    """They come as their authors typed them: in TeX, with any affiliations in brackets."""
    line = re.sub(r" \([^()]*\)", "", line[:FIELD_LIMIT])
    with suppress(ValidationError):
        line, _ = latex.to_text(line)
    return _BETWEEN_NAMES.split(line)
