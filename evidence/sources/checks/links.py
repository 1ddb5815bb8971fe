"""Whether a link still leads anywhere."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from enum import Enum
from http import HTTPStatus
from itertools import zip_longest
from typing import NamedTuple, TypeVar

from common import http
from evidence.identity import url_key
from evidence.sources.checks.missing_pages import why_missing

T = TypeVar("T")

AT_ONCE = 8
# Enough of a page to reach its headings.
READ_LIMIT = 500_000


class Health(Enum):
    ALIVE = "alive"
    GONE = "gone"
    # Dead only if it stays so.
    SILENT = "silent"
    SLOW = "slow"
    # The site is there but will not say, as when it turns programs away.
    UNKNOWN = "unknown"
    OUT_OF_BOUNDS = "out of bounds"


class Verdict(NamedTuple):
    health: Health
    cause: str = ""


_FAILURES = {http.SilenceError: Health.SILENT, http.SlowError: Health.SLOW, http.OutOfBoundsError: Health.OUT_OF_BOUNDS}


def try_link(client: http.Client, url: str, titles: Collection[str]) -> Verdict:
    try:
        answer = client.get(url, limit=READ_LIMIT, cut=True)
    except http.NoAnswerError as error:
        healths = (health for kind, health in _FAILURES.items() if isinstance(error, kind))
        return Verdict(next(healths, Health.UNKNOWN), str(error))
    if answer.ok:
        cause = why_missing(answer, titles)
        return Verdict(Health.GONE if cause else Health.ALIVE, cause)
    if answer.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        health = Health.GONE
    else:
        health = Health.SILENT if answer.is_fault else Health.UNKNOWN
    return Verdict(health, f"it answered with the status {answer.status}")


def try_links(
    client: http.Client, titles: Mapping[str, list[str]], *, tick: Callable[[], object]
) -> dict[str, Verdict]:
    """`titles` has what each link is cited as."""

    def visit(url: str) -> Verdict:
        verdict = try_link(client, url, titles[url])
        tick()
        return verdict

    in_turn = alternating_sites(titles, link_of=str)
    with ThreadPoolExecutor(AT_ONCE) as pool:
        return dict(zip(in_turn, pool.map(visit, in_turn), strict=True))


def alternating_sites(items: Iterable[T], *, link_of: Callable[[T], str]) -> list[T]:
    """The order in which several threads get on fastest, since a site takes one request at a time."""
    by_site = defaultdict(list)
    for item in items:
        by_site[url_key(link_of(item)).partition("/")[0]].append(item)
    return [item for each in zip_longest(*by_site.values()) for item in each if item is not None]
