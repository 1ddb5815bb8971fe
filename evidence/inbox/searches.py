"""Reading a search of arXiv or OpenAlex, newest first, as far back as the last read."""

import re
from collections.abc import Iterator
from datetime import timedelta
from http import HTTPStatus
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import timezone

from common import http
from common.imports.files import parse_json
from evidence.dates import PartialDate
from evidence.importers.references.reference import Reference
from evidence.inbox import feeds
from evidence.inbox.pages import NotReadError, Page, ask, usable_leads
from evidence.models import Lead, Watch

PAGE_SIZE = 100
# In pages: how far back a new watch goes, and how far a later read will.
FIRST_READ = 5
PAGE_LIMIT = 20
# A paper is listed some time after its date, so each read goes this much further back than the newest that it had.
ARXIV_LAG = timedelta(days=7)
OPENALEX_LAG = timedelta(days=30)

_OFF = "the service is turned off on this site"
_NOT_UNDERSTOOD = {HTTPStatus.BAD_REQUEST.value: "it did not understand the search"}
_ARXIV_TERM = re.compile(r'[()]|(?:\w+:)?(?:"[^"]*"|\[[^]]*]|[^\s()"]+)')
_OPENALEX_FIELDS = "id,doi,title,publication_date,primary_location,authorships,abstract_inverted_index"

# Each page's leads, and whether another follows.
Results = Iterator[tuple[list[Lead], bool]]


def arxiv_pages(watch: Watch, client: http.Client) -> Iterator[Page]:
    return _back_to_last_read(watch, _arxiv_results(watch.query, client), ARXIV_LAG)


def openalex_pages(watch: Watch, client: http.Client) -> Iterator[Page]:
    results = _openalex_results(watch.query, client, _since(watch, OPENALEX_LAG))
    return _back_to_last_read(watch, results, OPENALEX_LAG)


def _since(watch: Watch, lag: timedelta) -> str:
    newest = watch.bookmark.get("newest", "")
    return (PartialDate(newest).start - lag).isoformat() if newest > "1000" else ""


def _back_to_last_read(watch: Watch, results: Results, lag: timedelta) -> Iterator[Page]:
    since, newest = _since(watch, lag), watch.bookmark.get("newest", "")
    for number, (leads, has_more) in enumerate(results, 1):
        dates = [lead.published for lead in leads if lead.published]
        newest = max([newest, *dates])
        is_last = not has_more or (any(date < since for date in dates) if since else number == FIRST_READ)
        is_too_wide = not is_last and number == PAGE_LIMIT
        trouble = f"only the newest {PAGE_LIMIT * PAGE_SIZE:,} of its recent results were read, so narrow the search"
        yield Page(leads, {"newest": newest}, trouble=trouble if is_too_wide else "")
        if is_last or is_too_wide:
            return


def arxiv_query(typed: str) -> str:
    """In arXiv's own syntax. People type plain words, and mean all of them."""
    # A field may be given once for a whole group, as in ti:(jobs OR wages), which is arXiv's to read.
    if re.search(r"\w:\(", typed):
        return typed
    terms: list[str] = []
    for term in _ARXIV_TERM.findall(typed):
        if term in ("NOT", "ANDNOT"):
            terms[-1:] = [*(each for each in terms[-1:] if each != "AND"), "ANDNOT"]
        elif term in ("AND", "OR", ")"):
            terms.append(term)
        else:
            follows_a_term = terms and terms[-1] not in ("AND", "OR", "ANDNOT", "(")
            is_plain = term != "(" and not re.match(r"\w+:", term)
            terms += [*(["AND"] if follows_a_term else []), f"all:{term}" if is_plain else term]
    return " ".join(terms)


def _arxiv_results(query: str, client: http.Client) -> Results:
    if not settings.ARXIV_URL:
        raise NotReadError(_OFF)
    asking = {"search_query": arxiv_query(query), "sortBy": "submittedDate", "sortOrder": "descending"}
    start = 0
    while True:
        url = f"{settings.ARXIV_URL}/api/query?{urlencode({**asking, 'start': start, 'max_results': PAGE_SIZE})}"
        # Now and then a page comes empty, and whole when it is asked for again.
        for _ in range(2):
            feed = feeds.parsed(ask(client, url, meanings=_NOT_UNDERSTOOD))
            if feed["entries"] or not (start or feed["total"]):
                break
        else:
            raise NotReadError("it gave an empty page where there are more results")
        start += len(feed["entries"])
        yield feeds.leads_in(feed), start < feed["total"]


def _openalex_results(query: str, client: http.Client, since: str) -> Results:
    if not settings.OPENALEX_URL:
        raise NotReadError(_OFF)
    # Some works are dated years ahead, and would always come first.
    dates = [*([f"from_publication_date:{since}"] if since else []), f"to_publication_date:{timezone.localdate()}"]
    asking = {"search": query, "filter": ",".join(dates), "sort": "publication_date:desc", "select": _OPENALEX_FIELDS}
    asking |= {"api_key": settings.OPENALEX_KEY} if settings.OPENALEX_KEY else {}
    refusal = "it refused the key in VOLO_OPENALEX_KEY" if settings.OPENALEX_KEY else "it needs VOLO_OPENALEX_KEY set"
    meanings = _NOT_UNDERSTOOD | dict.fromkeys([HTTPStatus.UNAUTHORIZED.value, HTTPStatus.FORBIDDEN.value], refusal)
    cursor = "*"
    while True:
        url = f"{settings.OPENALEX_URL}/works?{urlencode({**asking, 'per_page': PAGE_SIZE, 'cursor': cursor})}"
        try:
            reply = parse_json(ask(client, url, meanings=meanings).body.decode())
        except (ValidationError, ValueError):
            reply = None
        if not isinstance(works := _at(reply, "results"), list):
            raise NotReadError("its answer makes no sense")
        cursor = _text(reply, "meta", "next_cursor")
        if cursor and not works:
            raise NotReadError("it gave an empty page where there are more results")
        yield usable_leads(map(_work, works)), bool(cursor)


def _work(work: Any) -> Reference:
    authorships = listed if isinstance(listed := _at(work, "authorships"), list) else []
    return Reference(
        place="",
        title=_text(work, "title") or _text(work, "display_name"),
        publisher=_text(work, "primary_location", "source", "display_name"),
        authors=[_text(each, "author", "display_name") for each in authorships],
        dates=[_text(work, "publication_date")],
        urls=[_text(work, "primary_location", "landing_page_url"), _text(work, "doi"), _text(work, "id")],
        doi=_text(work, "doi"),
        abstract=_abstract(_at(work, "abstract_inverted_index")),
    )


def _abstract(index: Any) -> str:
    """OpenAlex gives each word with the places where it stands."""
    words = index.items() if isinstance(index, dict) else ()
    placed = [(at, word) for word, places in words if isinstance(places, list) for at in places if isinstance(at, int)]
    return " ".join(word[:100] for _, word in sorted(placed)[:5000])


def _at(value: Any, *path: str) -> Any:
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value


def _text(value: Any, *path: str) -> str:
    return found if isinstance(found := _at(value, *path), str) else ""
